/**
 * The first of two readings. A draw is proved by a seed that is revealed later, under rules that come
 * last in the file, so these are gathered beforehand. That way no draw has to wait in memory.
 */

import { hex64 } from '../core/fields.ts';
import type { HouseDefinition } from '../house.ts';
import { listIn } from '../list-in.ts';
import { REVISION_0 } from '../rules/document.ts';
import { RulesPublished } from '../rules/events.ts';
import { SlotPublished } from '../slots/events.ts';
import { RULES_STREAM, slotIdOf } from '../streams.ts';
import { type Published, slotKey } from './published.ts';
import { type CommitLine, commitIn, type History, readHistory } from './read-history.ts';

export interface ClockCorrection {
  stream: string;
  version: number;
  actor: string;
  from: string;
  to: string;
}

export type FirstPass = Awaited<ReturnType<typeof firstPass>>;

/** A line with a backslash is never skipped, since escapes can hide a word. */
const WANTED = /SeedRotated|RulesPublished|SlotPublished|ClockCorrected|\\/;

/** Whatever is malformed is passed over here; the second reading names it. */
export async function firstPass(history: History, house: HouseDefinition, onJournalEntry?: (entry: unknown) => void) {
  const revisions = new Map([[0, REVISION_0]]);
  const slots: Published['slots'] = new Map();
  /** When each revision of the rules from 1 on was published. */
  const rulesPublishedAt: string[] = [];
  /** By stream, in the order that they were revealed. */
  const seeds = new Map<string, string[]>();
  /** By stream: each commit that corrected its clock. */
  const corrections = new Map<string, ClockCorrection[]>();
  let commits = 0;

  function onCommit(line: CommitLine): void {
    commits++;
    if (!WANTED.test(line.text)) return;
    const { stream, version, at, actor, events } = commitIn(line);
    for (const event of Array.isArray(events) ? events : []) {
      if (stream === RULES_STREAM && version === revisions.size) {
        const rules = RulesPublished.shape.rules.safeParse(event?.rules).data;
        if (rules) revisions.set(version, { revision: version, rules });
        if (rules) rulesPublishedAt.push(String(at));
      }
      const slot = slotIdOf(stream);
      // The first at each version, since the second reading judges nothing after a repeat.
      if (slot && typeof version === 'number' && !slots.has(slotKey(slot, version))) {
        const published = SlotPublished.safeParse(event).data;
        if (published) slots.set(slotKey(slot, version), { ...published, revision: version });
      }
      if (event?.type === 'ClockCorrected') {
        const [from, to] = [String(event.from), String(event.to)];
        listIn(corrections, stream).push({ stream, version: Number(version), actor: String(actor), from, to });
      }
      const seed = event?.type === 'SeedRotated' && hex64.safeParse(event.revealedServerSeed).data;
      if (seed) listIn(seeds, stream).push(seed);
    }
  }
  const ending = await readHistory(history, { onCommit, onJournalEntry });
  return { ...ending, commits, house, revisions, rulesPublishedAt, slots, seeds, corrections };
}
