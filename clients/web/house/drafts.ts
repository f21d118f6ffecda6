/** Unpublished edits. They outlive a reload and a look at another screen, and each account has its own. */
import { useState } from 'preact/hooks';
import * as z from 'zod';
import { kept } from '../parts/kept.ts';
import { useHouse } from './house.ts';

export const draftsOf = (subject: string) => kept('tab', `drafts of ${subject}`, z.record(z.string(), z.unknown()));

export function useDraft<Draft>(name: string, schema: z.ZodType<Draft>): [Draft | null, (draft: Draft | null) => void] {
  const drafts = draftsOf(useHouse().me.subject);
  const [draft, setDraft] = useState<Draft | null>(() => schema.safeParse(drafts.read()?.[name]).data ?? null);
  return [
    draft,
    (next) => {
      drafts.write({ ...drafts.read(), [name]: next });
      setDraft(next);
    },
  ];
}
