import { useMemo, useRef, useState } from 'preact/hooks';
import { problemOf } from './loading.tsx';
import { pause } from './pause.ts';
import { REPEAT_MS } from './presses.ts';

/** A sentence that it returns or throws is told to the person. So is what it says of its progress. */
export type Work = (say: (progress: string) => void) => unknown;

export interface Action {
  isRunning: boolean;
  /** For `aria-disabled`: the work is under way, or a second press would still be dropped as a repeat. */
  isBusy: boolean;
  said: string | null;
  problem: string | null;
  /** Does nothing while earlier work is under way. */
  run(work: Work): Promise<void>;
  /** `run`, as the handler of a click or of a form. */
  on(work: Work): (event: Event) => void;
  /** The props of a button that runs the work, and shows as busy meanwhile. */
  button(work: Work): { type: 'button'; 'aria-disabled': boolean; onClick(event: Event): void };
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

  const say = (said: string) => setState({ ...QUIET, isRunning: true, said });
  async function run(work: Work): Promise<void> {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ ...QUIET, isRunning: true });
    setRecentPresses((count) => count + 1);
    void pause(REPEAT_MS).then(() => setRecentPresses((count) => count - 1));
    try {
      const said = await work(say);
      setState({ ...QUIET, said: typeof said === 'string' ? said : null });
    } catch (error) {
      const failure = { ...QUIET, problem: problemOf(error as Error) };
      setState(failure);
      if (error instanceof UnsureFailure) void error.correction.then((said) => setCorrected({ failure, said }));
    }
    isRunning.current = false;
  }
  const on = (work: Work) => (event: Event) => {
    event.preventDefault();
    void run(work);
  };

  const outcome = corrected?.failure === state ? { ...QUIET, said: corrected.said } : state;
  const isBusy = state.isRunning || recentPresses > 0;
  return {
    ...(state.isRunning || aboutNow === aboutThen ? outcome : QUIET),
    isBusy,
    run,
    on,
    button: (work) => ({ type: 'button', 'aria-disabled': isBusy, onClick: on(work) }),
    say,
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
