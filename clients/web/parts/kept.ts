import { useMemo, useState } from 'preact/hooks';
import type * as z from 'zod';

const PREFIX = 'reel-ledger ';

interface Kept<Value> {
  read(): Value | null;
  write(value: Value | null): void;
}

/**
 * One value that outlives a reload: in this tab alone, or in the whole browser. What cannot be read counts
 * as nothing, and where storage is full or forbidden the value lasts as long as the page.
 */
export function kept<Value>(scope: 'tab' | 'browser', name: string, schema: z.ZodType<Value>): Kept<Value> {
  const key = PREFIX + name;
  const storage = () => (scope === 'tab' ? sessionStorage : localStorage);
  let unstored: { value: Value | null } | null = null;
  return {
    read() {
      if (unstored) return unstored.value;
      try {
        return schema.parse(JSON.parse(storage().getItem(key) ?? ''));
      } catch {
        return null;
      }
    },
    write(value) {
      try {
        if (value === null) storage().removeItem(key);
        else storage().setItem(key, JSON.stringify(value));
        unstored = null;
      } catch {
        unstored = { value };
      }
    },
  };
}

/** The names of all that the whole browser keeps. */
export function keptNames(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  } catch {
    // Storage is forbidden.
    return [];
  }
}

/** State that outlives a reload and a change of screen, in this tab. `name` must not change while it is in use. */
export function useKept<Value>(name: string, schema: z.ZodType<Value>): [Value | null, (value: Value | null) => void] {
  const store = useMemo(() => kept('tab', name, schema), []);
  const [value, setValue] = useState(store.read);
  return [
    value,
    (next) => {
      store.write(next);
      setValue(next);
    },
  ];
}
