import { useLayoutEffect, useRef } from 'preact/hooks';

/** From this length, to check and store a draft at every key would slow the typing. */
const LONG_TEXT = 30_000;
const PAUSE_MS = 300;

interface Typing<Value> {
  /** What was typed, and is not in the draft yet. */
  held: { current: Value | null };
  type(value: Value): void;
}

/** Passes on what is typed at once. If `json` is long, it waits for a pause, or for the person to go elsewhere. */
export function useTyping<Value>(json: string, onTyped: (value: Value) => void): Typing<Value> {
  const held = useRef<Value | null>(null);
  const timer = useRef<ReturnType<typeof setTimeout> | undefined>(undefined);
  const latest = useRef({ json, onTyped });
  latest.current = { json, onTyped };
  function pass(): void {
    const value = held.current;
    held.current = null;
    clearTimeout(timer.current);
    if (value !== null) latest.current.onTyped(value);
  }
  useLayoutEffect(() => {
    const mounted = new AbortController();
    for (const type of ['blur', 'pagehide', 'visibilitychange'])
      addEventListener(type, pass, { capture: true, signal: mounted.signal });
    return () => {
      mounted.abort();
      pass();
    };
  }, []);
  return {
    held,
    type(value) {
      held.current = value;
      clearTimeout(timer.current);
      if (latest.current.json.length < LONG_TEXT) pass();
      else timer.current = setTimeout(pass, PAUSE_MS);
    },
  };
}
