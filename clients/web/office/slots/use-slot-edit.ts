import { useMemo, useRef } from 'preact/hooks';
import * as z from 'zod';
import type { SlotAnswer } from '../../../../api/answers/slot-shapes.ts';
import { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { slotReturn, TooManyScatters } from '../../../../domain/games/slot/odds/sheet.ts';
import { useDraft } from '../../house/drafts.ts';
import { changesBetween } from './slot-changes.ts';
import { draftOf, readDraft, SlotDraft } from './slot-draft.ts';
import { STARTER } from './starter.ts';

/** What was not touched is left out, and so follows a newer revision: a draft does not reopen a slot closed since. */
const Edit = z.object({
  base: z.object({ revision: z.number(), open: z.boolean(), definition: SlotDefinition }),
  draft: SlotDraft.optional(),
  open: z.boolean().optional(),
});

const UNPUBLISHED = { revision: 0, open: true, definition: STARTER };

function readWithReturn(draft: SlotDraft) {
  const { definition, problems } = readDraft(draft);
  try {
    return { problems, valid: definition && { definition, slotReturn: slotReturn(definition) } };
  } catch (error) {
    if (!(error instanceof TooManyScatters)) throw error;
    return { problems: { symbols: `The scatters ${error.message}.` }, valid: null };
  }
}

/** An account's unpublished changes to a slot. `slot` is null for one that has never been published. */
export function useSlotEdit(game: string, slot: SlotAnswer | null) {
  const [edit, setEdit] = useDraft(`slot ${game}`, Edit);
  const { revision, open: isOpenNow, definition: published } = slot ?? UNPUBLISHED;
  const inForce = { revision, open: isOpenNow, definition: published };
  const draft = useMemo(() => edit?.draft ?? draftOf(published), [edit?.draft, published]);
  const { problems, valid } = useMemo(() => readWithReturn(draft), [draft]);
  // A field is often empty for a moment, and the page would jump if the odds went away each time.
  const lastValid = useRef(valid);
  lastValid.current = valid ?? lastValid.current ?? { definition: published, slotReturn: slotReturn(published) };

  const open = edit?.open ?? isOpenNow;
  const changes = valid ? changesBetween(inForce, { open, definition: valid.definition }) : [];
  const isDefinitionKept = valid !== null && changes.length === Number(open !== isOpenNow);
  const isChanged = !slot || !valid || changes.length > 0;
  const base = edit && isChanged ? edit.base : inForce;
  return {
    /** It changes with every edit. */
    edit,
    draft,
    open,
    problems,
    /** Null while a field has a problem. Closing or reopening leaves the definition just as it was written. */
    definition: isDefinitionKept ? published : (valid?.definition ?? null),
    isDefinitionKept,
    shown: lastValid.current,
    changes,
    isChanged,
    /** What others have published since the edit began, or null if nothing. */
    theirChanges: base.revision < revision ? changesBetween(base, inForce) : null,
    change: (next: { draft: SlotDraft } | { open: boolean }) => setEdit({ ...(isChanged && edit), base, ...next }),
    discard: () => setEdit(null),
  };
}
