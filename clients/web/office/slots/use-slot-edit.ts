import { useMemo } from 'preact/hooks';
import * as z from 'zod';
import type { SlotAnswer } from '../../../../api/answers/slot-shapes.ts';
import type { CallOptions } from '../../../../api/client/methods.ts';
import { canonicalJson } from '../../../../domain/core/hash.ts';
import { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import type { Problem } from '../../../../domain/games/slot/fields.ts';
import { useDraft } from '../../house/drafts.ts';
import { useHouse } from '../../house/house.ts';
import { useLast } from '../../parts/use-last.ts';
import { fieldsOf } from './form-fields.ts';
import type { JsonTools } from './json/use-tools.ts';
import type { Fields } from './json/values.ts';
import { changesBetween } from './slot-changes.ts';
import { definitionIn, draftOf, limitProblems, placed, SlotDraft, withJson } from './slot-draft.ts';
import { STARTER } from './starter.ts';
import { useOdds } from './use-odds.ts';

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

/** `stored` may be past limits that came after it, and can still be closed. */
function checked(document: Fields | null, stored?: SlotDefinition): ReturnType<typeof definitionIn> {
  if (!document) return { definition: null, problems: [] };
  if (stored && canonicalJson(stored) === canonicalJson(document)) return { definition: stored, problems: [] };
  const found = definitionIn(document);
  const problems = found.definition ? limitProblems(found.definition) : found.problems;
  return { definition: problems.length > 0 ? null : found.definition, problems };
}

export type SlotEdit = ReturnType<typeof useSlotEdit>;

/** An account's unpublished changes to a slot. `slot` is null for one that has never been published. */
export function useSlotEdit(game: string, slot: SlotAnswer | null, tools: JsonTools) {
  const { client } = useHouse();
  const { revision, open: isOpenNow, definition: published } = slot ?? UNPUBLISHED;
  const inForce = { revision, open: isOpenNow, definition: published };
  const editing = useSlotDraft(game, revision);
  const edit = editing.draft?.typed;
  const draft = edit?.form ?? draftOf(published);
  const source = useMemo(() => tools.sourceOf(draft.json), [draft.json]);
  const read = useMemo(() => checked(source.document, slot?.definition), [source, slot?.definition]);

  // A draft is often wrong for a moment, and the page would jump if the form or the odds went away each time.
  const document = useLast(source.document) ?? published;
  const shown = useLast(read.definition) ?? published;
  const fields = useMemo(() => fieldsOf(document), [document]);
  const odds = useOdds(shown, slot);
  const unfit = read.definition && odds.unfit;
  const { marks, byField } = useMemo(() => {
    const problems: Problem[] = unfit ? [[unfit.field.split('.'), unfit.message]] : read.problems;
    return placed(problems, draft, source, fields);
  }, [read, draft, unfit]);
  const definition = marks.length + byField.size === 0 ? read.definition : null;

  const open = edit?.open ?? isOpenNow;
  const isChanged = definition !== slot?.definition || open !== isOpenNow;
  const base = (isChanged && editing.draft?.base) || inForce;
  const change = (parts: Typed) => editing.change(parts, inForce);
  return {
    /** It changes with every edit. */
    edit,
    draft,
    source,
    /** Of the last JSON that could be read. */
    fields,
    open,
    marks,
    /** By the key of a field. */
    problems: byField,
    /** Null while there is a problem. Closing or reopening leaves the definition just as it was written. */
    definition,
    /** The last definition that made sense. */
    shown,
    odds,
    changes: (next: SlotDefinition) => changesBetween(inForce, { open, definition: next }),
    isChanged,
    /** What others have published since the edit began, or null if nothing. */
    theirChanges: base.revision < revision ? changesBetween(base, inForce) : null,
    changeOpen: (open: boolean) => change({ open }),
    changeDraft: (form: SlotDraft) => change({ form }),
    changeJson: (json: string) => change({ form: withJson(draft, fields, json, tools.sourceOf) }),
    discard: editing.discard,
    publish: (definition: SlotDefinition) =>
      editing.publish(inForce, { revision: revision + 1, open, definition }, () =>
        client.publishSlot({ game, revision, open, definition }),
      ),
  };
}
