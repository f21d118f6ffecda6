/** What the whole browser keeps, and every tab shows as soon as any of them changes it. */

import { useLayoutEffect, useState } from 'preact/hooks';
import type * as z from 'zod';
import { kept } from '../parts/kept.ts';

/** The browser's own `storage` event reaches only the other tabs. */
const CHANGED_HERE = 'reel-ledger-storage';

export function shared<Value>(name: string, schema: z.ZodType<Value>) {
  const { read, write } = kept('browser', name, schema);
  function change(value: Value | null): void {
    write(value);
    dispatchEvent(new Event(CHANGED_HERE));
  }
  return { read, write: change };
}

export function useShared<Value>({ read }: { read(): Value }): Value {
  const [value, setValue] = useState(read);
  useLayoutEffect(() => {
    const mounted = new AbortController();
    for (const type of [CHANGED_HERE, 'storage']) addEventListener(type, () => setValue(read()), mounted);
    return () => mounted.abort();
  }, []);
  return value;
}
