import { useMemo, useRef, useState } from 'preact/hooks';
import { problemOf } from './loading.tsx';
import { pause } from './pause.ts';
import { REPEAT_MS } from './presses.ts';

type Work = () => Promise<string | undefined> | string | undefined;

export interface Action {
  isRunning: boolean;
  /** For `aria-disabled`: the work is under way, or a second press would still be dropped as a repeat. */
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

/** A failure that may turn out not to be one. If `correction` ever settles, it is told in the failure's place. */
export class UnsureFailure extends Error {
  constructor(
    message: string,
    readonly correction: Promise<string>,
  ) {
    super(message);
  }
}

const QUIET = { isRunning: false, said: null, problem: null };

/** `about` is what the outcome speaks of, such as a player's version. When that changes, the outcome is withdrawn. */
export function useAction(about: unknown[] = []): Action {
  const [state, setState] = useState<Pick<Action, 'isRunning' | 'said' | 'problem'>>(QUIET);
  const [corrected, setCorrected] = useState<{ failure: typeof state; said: string } | null>(null);
  const [recentPresses, setRecentPresses] = useState(0);
  // State shows only at the next render, and a second click can come sooner.
  const isRunning = useRef(false);
  const aboutNow = JSON.stringify(about);
  const aboutThen = useMemo(() => aboutNow, [state]);

  async function run(work: Work): Promise<void> {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ ...QUIET, isRunning: true });
    setRecentPresses((count) => count + 1);
    void pause(REPEAT_MS).then(() => setRecentPresses((count) => count - 1));
    try {
      setState({ ...QUIET, said: (await work()) ?? null });
    } catch (error) {
      const failure = { ...QUIET, problem: problemOf(error as Error) };
      setState(failure);
      if (error instanceof UnsureFailure) void error.correction.then((said) => setCorrected({ failure, said }));
    }
    isRunning.current = false;
  }

  const outcome = corrected?.failure === state ? { ...QUIET, said: corrected.said } : state;
  return {
    ...(state.isRunning || aboutNow === aboutThen ? outcome : QUIET),
    isBusy: state.isRunning || recentPresses > 0,
    run,
    on: (work) => (event) => {
      event.preventDefault();
      void run(work);
    },
    say: (said) => setState({ ...QUIET, isRunning: true, said }),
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
