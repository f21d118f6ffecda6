import type * as z from 'zod';

export interface Kept<Value> {
  read(): Value | null;
  write(value: Value | null): void;
}

/**
 * One value that outlives a reload: in this tab alone, or in the whole browser. What cannot be read counts
 * as nothing, and where storage is full or forbidden the value lasts as long as the page.
 */
export function kept<Value>(scope: 'tab' | 'browser', name: string, schema: z.ZodType<Value>): Kept<Value> {
  const key = `reel-ledger ${name}`;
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
