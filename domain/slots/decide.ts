import type { SlotRevision } from '../games/slot/game.ts';
import { bytesOf } from '../json.ts';
import { type Decision, Refusal } from '../refusals.ts';
import type { SlotPublished } from './events.ts';

export const MAX_SLOTS = 200;

/** These keep a slot's stream under the 10 GB that DynamoDB allows it. */
const MAX_REVISIONS = { large: 25_000, small: 50_000 };
const SMALL_BYTES = 130 * 1024;

/** The wanted slot's `revision` is the one that it replaces, so that one manager cannot undo another's change unawares. */
export function publishSlot(
  { revision: replaces, open, definition }: SlotRevision,
  current: SlotRevision | null,
): Decision<SlotPublished> {
  const revision = current?.revision ?? 0;
  if (replaces !== revision) {
    const where = current ? `is at revision ${revision}` : 'is new, so it replaces revision 0';
    return new Refusal('rules_changed', `This slot ${where}, not ${replaces}. Read it again, then publish.`);
  }
  const most = MAX_REVISIONS[bytesOf(definition) > SMALL_BYTES ? 'large' : 'small'];
  if (revision >= most) return new Refusal('limit_reached', `This slot has reached its limit of ${most} revisions.`);
  return [{ type: 'SlotPublished', revision: revision + 1, open, definition }];
}
