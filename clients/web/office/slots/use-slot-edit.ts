import { useMemo, useRef } from 'preact/hooks';
import * as z from 'zod';
import type { SlotAnswer } from '../../../../api/answers/slot-shapes.ts';
import type { CallOptions } from '../../../../api/client/methods.ts';
import { compile } from '../../../../domain/games/slot/compile.ts';
import { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { checkLimits, UnfitSlot } from '../../../../domain/games/slot/limits.ts';
import { exactReturns } from '../../../../domain/games/slot/odds/exact/rounds.ts';
import type { Contribution, SlotReturn } from '../../../../domain/games/slot/odds/figures.ts';
import { useDraft } from '../../house/drafts.ts';
import { useHouse } from '../../house/house.ts';
import { changesBetween } from './slot-changes.ts';
import { draftOf, type Problems, problemAt, readDraft, SlotDraft } from './slot-draft.ts';
import { STARTER } from './starter.ts';

const Revision = z.object({ revision: z.number(), open: z.boolean(), definition: SlotDefinition });
type Revision = z.infer<typeof Revision>;

/** Two parts, so that an edit of the definition does not reopen a slot that was closed since. */
const Typed = z.object({ form: SlotDraft.optional(), open: z.boolean().optional() });
type Typed = z.infer<typeof Typed>;

const typedOf = ({ definition, open }: Revision) => ({ form: draftOf(definition), open });

/** `inForce` is the number of the slot's newest revision. */
export function useSlotDraft(game: string, inForce: number) {
  const { client } = useHouse();
  const read = (revision: number, call: CallOptions) => client.getSlot({ game, revision }, call);
  return useDraft<Revision, Typed>({ name: `slot ${game}`, revision: Revision, typed: Typed, typedOf, read }, inForce);
}

const UNPUBLISHED = { revision: 0, open: true, definition: STARTER };

/** A definition that makes sense, with its return if that is exact and is not the published one. */
export interface Valid {
  definition: SlotDefinition;
  exact?: (SlotReturn & { contributions: Contribution[] }) | undefined;
}

/** `stored` has its odds already, and may be past limits that came after it. It can still be closed. */
function readWithReturn(draft: SlotDraft, stored?: SlotDefinition): { problems: Problems; valid: Valid | null } {
  const { definition, problems } = readDraft(draft);
  if (!definition) return { problems, valid: null };
  if (stored && changesBetween({ open: true, definition: stored }, { open: true, definition }).length === 0)
    return { problems, valid: { definition: stored } };
  try {
    checkLimits(definition);
    const slot = compile(definition);
    return { problems, valid: { definition, exact: exactReturns(slot, [slot.ordinary]).get(slot.ordinary) } };
  } catch (error) {
    if (!(error instanceof UnfitSlot)) throw error;
    const isOfScatters = error.field === 'scatters';
    const [field, problem] = isOfScatters
      ? ['symbols', `The scatters ${error.message}.`]
      : problemAt(draft, error.field, error.message);
    return { problems: { [field]: problem }, valid: null };
  }
}

/** An account's unpublished changes to a slot. `slot` is null for one that has never been published. */
export function useSlotEdit(game: string, slot: SlotAnswer | null) {
  const { client } = useHouse();
  const { revision, open: isOpenNow, definition: published } = slot ?? UNPUBLISHED;
  const inForce = { revision, open: isOpenNow, definition: published };
  const editing = useSlotDraft(game, revision);
  const edit = editing.draft?.typed;
  const draft = useMemo(() => edit?.form ?? draftOf(published), [edit?.form, published]);
  const { problems, valid } = useMemo(() => readWithReturn(draft, slot?.definition), [draft, slot?.definition]);
  // A field is often empty for a moment, and the page would jump if the odds went away each time.
  const lastValid = useRef(valid);
  lastValid.current = valid ?? lastValid.current ?? { definition: published };

  const open = edit?.open ?? isOpenNow;
  const changes = valid ? changesBetween(inForce, { open, definition: valid.definition }) : [];
  const isChanged = !slot || !valid || changes.length > 0;
  const base = (isChanged && editing.draft?.base) || inForce;
  return {
    /** It changes with every edit. */
    edit,
    draft,
    open,
    problems,
    /** Null while a field has a problem. Closing or reopening leaves the definition just as it was written. */
    definition: valid?.definition ?? null,
    shown: lastValid.current,
    changes,
    isChanged,
    /** What others have published since the edit began, or null if nothing. */
    theirChanges: base.revision < revision ? changesBetween(base, inForce) : null,
    change: (parts: Typed) => editing.change(parts, inForce),
    discard: editing.discard,
    publish: (definition: SlotDefinition) =>
      editing.publish(inForce, { revision: revision + 1, open, definition }, () =>
        client.publishSlot({ game, revision, open, definition }),
      ),
  };
}
