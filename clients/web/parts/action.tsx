import { useRef, useState } from 'preact/hooks';

type Work = () => Promise<string | undefined> | string | undefined;

export interface Action {
  isBusy: boolean;
  said: string | null;
  problem: string | null;
  /** Does nothing while earlier work is under way. What the work returns or throws is told to the person. */
  run(work: Work): Promise<void>;
  /** `run`, as the handler of a click or of a form. */
  on(work: Work): (event: Event) => void;
  /** Tells how the work is getting on. */
  say(sentence: string): void;
}

const QUIET = { isBusy: false, said: null, problem: null };

export function useAction(): Action {
  const [state, setState] = useState<Pick<Action, 'isBusy' | 'said' | 'problem'>>(QUIET);
  // State shows only at the next render, and a second click can come sooner.
  const isRunning = useRef(false);

  async function run(work: Work): Promise<void> {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ ...QUIET, isBusy: true });
    try {
      setState({ ...QUIET, said: (await work()) ?? null });
    } catch (error) {
      setState({ ...QUIET, problem: (error as Error).message });
    }
    isRunning.current = false;
  }

  return {
    ...state,
    run,
    on: (work) => (event) => {
      event.preventDefault();
      void run(work);
    },
    say: (said) => setState({ ...QUIET, isBusy: true, said }),
  };
}

/** Always in the page, as a screen reader announces only changes to a region that it already knows. */
export function Outcome({ of: { said, problem } }: { of: Action }) {
  return (
    <div class="outcome" role="status">
      {said && <p class="said">{said}</p>}
      {problem && <p class="problem">{problem}</p>}
    </div>
  );
}
