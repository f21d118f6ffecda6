import { useRef } from 'preact/hooks';

/** The newest value that was not null. */
export function useLast<Value>(value: Value | null): Value | null {
  const last = useRef(value);
  last.current = value ?? last.current;
  return last.current;
}
