import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';

export interface Load<Value> {
  found: { value: Value } | null;
  problem: string | null;
  /** Reads again, leaving what was found on show meanwhile. */
  reload(): void;
}

/** Reads whenever `about` changes. An answer to an earlier question is never shown for a later one. */
export function useLoad<Value>(
  read: () => Promise<Value>,
  about: (string | number | boolean | undefined)[],
): Load<Value> {
  const question = JSON.stringify(about);
  const [round, setRound] = useState(0);
  const [answer, setAnswer] = useState<{ question: string; found?: { value: Value }; problem?: string } | null>(null);
  useEffect(() => {
    let isWanted = true;
    read().then(
      (value) => isWanted && setAnswer({ question, found: { value } }),
      (error: Error) => isWanted && setAnswer({ question, problem: error.message }),
    );
    return () => {
      isWanted = false;
    };
  }, [question, round]);
  const { found = null, problem = null } = answer?.question === question ? answer : {};
  return { found, problem, reload: () => setRound((before) => before + 1) };
}

export function Loaded<Value>({ from, children }: { from: Load<Value>; children(value: Value): ComponentChildren }) {
  if (from.found) return <>{children(from.found.value)}</>;
  if (!from.problem) return <p class="hint loading">Loading…</p>;
  return (
    <p class="problem" role="alert">
      {from.problem}{' '}
      <button type="button" onClick={from.reload}>
        Try again
      </button>
    </p>
  );
}
