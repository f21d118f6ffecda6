/** Unpublished edits. The browser keeps each account's until they are published or discarded, and its tabs share them. */

import { useLayoutEffect, useState } from 'preact/hooks';
import * as z from 'zod';
import type { CallOptions } from '../../../api/client/methods.ts';
import { canonicalJson } from '../../../domain/core/hash.ts';
import { once } from '../../../domain/once.ts';
import { withoutDevice } from '../../../domain/streams.ts';
import { kept } from '../parts/kept.ts';
import { useLiveLoad, useLoad } from '../parts/loading.tsx';
import { useHouse } from './house.ts';

const draftsByPerson = once((person: string) =>
  kept('browser', `drafts of ${person}`, z.record(z.string(), z.unknown())),
);

/** By name. A paired device's are its person's, so that they outlast pairing it again. */
export const draftsOf = (subject: string) => draftsByPerson(withoutDevice(subject));

/** Something that is published in numbered revisions, and how its editor holds it. */
interface Draftable<Revision, Typed> {
  name: string;
  revision: z.ZodType<Revision>;
  typed: z.ZodType<Typed>;
  /** How the editor holds a revision that nobody has touched. */
  typedOf(revision: Revision): Typed;
  read(revision: number, call: CallOptions): Promise<Revision>;
}

interface Draft<Revision, Typed> {
  /** What was in force when the editing began. */
  base: Revision;
  /** Only the parts that were changed, so that the others follow a newer revision. */
  typed: Typed;
  /** What was last sent for publishing, the revision that it would become, and the one that it would replace. */
  sent?: { typed: Typed; as: Revision; over: Revision } | undefined;
}

const asJson = (value: unknown) => canonicalJson(JSON.parse(JSON.stringify([value])));

/** The parts of `typed` that are not as in `others`. */
const differing = <Typed extends object>(typed: Typed, others: Typed) =>
  Object.fromEntries(
    Object.entries(typed).filter(([part, value]) => asJson(value) !== asJson(Object(others)[part])),
  ) as Typed;

/** `inForce` is the number of the newest revision. `draftable.name` must not change while it is in use. */
export function useDraft<Revision extends { revision: number }, Typed extends object>(
  { name, revision, typed, typedOf, read }: Draftable<Revision, Typed>,
  inForce: number,
) {
  const drafts = draftsOf(useHouse().me.subject);
  const schema = z.object({
    base: revision,
    typed,
    sent: z.object({ typed, as: revision, over: revision }).optional(),
  });
  const stored = () => (schema.safeParse(drafts.read()?.[name]).data ?? null) as Draft<Revision, Typed> | null;
  const [draft, setDraft] = useState(stored);
  useLayoutEffect(() => {
    const followOtherTabs = () => setDraft((shown) => (asJson(shown) === asJson(stored()) ? shown : stored()));
    addEventListener('storage', followOtherTabs);
    return () => removeEventListener('storage', followOtherTabs);
  }, []);

  function write(next: Draft<Revision, Typed> | null): void {
    const { [name]: _, ...others } = drafts.read() ?? {};
    const isEmpty = !next || (Object.keys(next.typed).length === 0 && !next.sent);
    drafts.write(isEmpty ? others : { ...others, [name]: next });
    setDraft(isEmpty ? null : next);
  }

  /** If this revision is the one that was sent, only what was typed since stays in the draft. */
  function settle(published: Revision): void {
    const now = stored();
    if (now?.sent?.as.revision !== published.revision) return;
    const isOwn = asJson(revision.parse(published)) === asJson(now.sent.as);
    if (isOwn) write({ base: now.sent.as, typed: differing(now.typed, now.sent.typed) });
    else write({ base: now.base, typed: differing(now.typed, typedOf(now.sent.over)) });
  }

  // The answer may never reach this page, so the revision itself says whether the draft was published.
  const awaited = draft?.sent && draft.sent.as.revision <= inForce ? draft.sent.as.revision : undefined;
  useLiveLoad(async (call) => awaited && settle(await read(awaited, call)), [awaited]);

  // A part that someone else has published too is no change any more, and must not undo their next one.
  const isBehind = draft !== null && !draft.sent && draft.base.revision < inForce;
  useLoad(
    async (call) => {
      const newest = isBehind && typedOf(await read(inForce, call));
      const now = newest && stored();
      if (now && !now.sent) write({ ...now, typed: differing(now.typed, newest) });
    },
    [isBehind, inForce],
  );

  return {
    draft,
    /** `shown` is the revision in force. */
    change(parts: Typed, shown: Revision): void {
      const now = stored();
      const all = { ...now?.typed, ...parts };
      // While a publication is under way, going back to the old value is a change too.
      write({ base: shown, ...now, typed: now?.sent ? all : differing(all, typedOf(shown)) });
    },
    discard: () => write(null),
    /** `send` publishes the draft of this render as the revision `as`, in place of `shown`. */
    async publish<Answer>(shown: Revision, as: Revision, send: () => Promise<Answer>): Promise<Answer> {
      if (awaited)
        throw new Error('It is not known yet whether your last change was published. Try again in a moment.');
      const nothing = {} as Typed;
      write({ base: shown, typed: nothing, ...stored(), sent: { typed: draft?.typed ?? nothing, as, over: shown } });
      const answer = await send();
      settle(as);
      return answer;
    },
  };
}
