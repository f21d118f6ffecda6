import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { CallOptions } from '../../../api/client/methods.ts';
import { messageOf } from './refusals.ts';
import { Time } from './time.tsx';
import { useLast } from './use-last.ts';

/** After this long without an answer, the person is told. */
export const SLOW_MS = 3000;

/** How often a live read is repeated while the page is in sight, and how long each may take. */
const LIVE_EVERY_MS = 5000;
const LIVE_TIMEOUT_MS = 10_000;

const NO_ANSWER = 'The house is not answering.';

/** The browser's own words for a request that timed out name no cause. */
export const problemOf = (error: Error) => (error.name === 'TimeoutError' ? NO_ANSWER : messageOf(error));

export interface Load<Value> {
  /** The last answer, which stays while a later read is under way or has failed. */
  found: { value: Value; at: string } | null;
  problem: string | null;
  reload(): void;
}

/** Pass `options` on to the client, so that a read which is no longer wanted stops. */
type Read<Value> = (options: CallOptions) => Promise<Value>;
type About = (string | number | boolean | undefined)[];

/** Reads whenever `about` changes. What was read for an earlier `about` is never shown for a later one. */
export function useLoad<Value>(read: Read<Value>, about: About): Load<Value> {
  const question = JSON.stringify(about);
  const [round, setRound] = useState(0);
  const [answer, setAnswer] = useState<({ question: string } & Omit<Load<Value>, 'reload'>) | null>(null);
  useEffect(() => {
    const wanted = new AbortController();
    const { signal } = wanted;
    const fail = (problem: string) =>
      setAnswer((before) => ({ question, found: before?.question === question ? before.found : null, problem }));
    const slow = setTimeout(fail, SLOW_MS, NO_ANSWER);
    read({ signal })
      .finally(() => clearTimeout(slow))
      .then(
        (value) =>
          signal.aborted || setAnswer({ question, found: { value, at: new Date().toISOString() }, problem: null }),
        (error: Error) => signal.aborted || fail(problemOf(error)),
      );
    return () => {
      clearTimeout(slow);
      wanted.abort();
    };
  }, [question, round]);
  const { found = null, problem = null } = answer?.question === question ? answer : {};
  return { found, problem, reload: () => setRound((before) => before + 1) };
}

/**
 * `useLoad` for what others can change. It reads again every few seconds, and when the person comes back.
 * With `isCostly`, it reads again only when they come back.
 */
export function useLiveLoad<Value>(
  read: Read<Value>,
  about: About,
  { isCostly = false, everyMs = LIVE_EVERY_MS } = {},
): Load<Value> {
  const startedAtMs = useRef<number | null>(null);
  const load = useLoad(async (options) => {
    startedAtMs.current = performance.now();
    return read(options).finally(() => {
      if (!options.signal?.aborted) startedAtMs.current = null;
    });
  }, about);
  useEffect(() => {
    function readAgain(): void {
      const isUnderWay = startedAtMs.current !== null && performance.now() - startedAtMs.current < LIVE_TIMEOUT_MS;
      if (!document.hidden && !isUnderWay) load.reload();
    }
    const mounted = new AbortController();
    for (const type of ['focus', 'online', 'visibilitychange']) addEventListener(type, readAgain, mounted);
    const timer = isCostly ? undefined : setInterval(readAgain, everyMs);
    return () => {
      mounted.abort();
      clearInterval(timer);
    };
  }, [isCostly, everyMs]);
  return load;
}

/** Keeps the previous answer on show while a new `about` loads, so that the page does not blink or jump. */
export function useLastFound<Value>(load: Load<Value>): Load<Value> {
  return { ...load, found: useLast(load.found) };
}

export function Loaded<Value>({ from, children }: { from: Load<Value>; children(value: Value): ComponentChildren }) {
  return (
    <>
      <LoadProblem of={from} />
      {from.found ? children(from.found.value) : !from.problem && <p class="hint loading">Loading…</p>}
    </>
  );
}

/** Says that a read has failed, and how old the answer on show is. */
export function LoadProblem({ of: { found, problem, reload } }: { of: Load<unknown> }) {
  if (!problem) return null;
  return (
    <p class="problem stale" role="alert">
      <span>
        {problem}{' '}
        {found && (
          <>
            What you see is from <Time at={found.at} />, and may be out of date.
          </>
        )}
      </span>
      <button type="button" onClick={reload}>
        Try again
      </button>
    </p>
  );
}
