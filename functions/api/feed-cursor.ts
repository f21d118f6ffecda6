/**
 * A place in the feed means something only in the journal that it came from. After a restore, the same place may lie
 * among other commits. So a cursor also has the start of the journal's Merkle root, as of the last entry that it read.
 */
import * as z from 'zod';
import { count } from '../../domain/core/fields.ts';
import { sha256Hex } from '../../domain/core/hash.ts';
import { rootOf } from '../../domain/core/merkle-tree.ts';
import { Refusal } from '../../domain/refusals.ts';
import { unlessThrown } from '../../domain/unless-thrown.ts';
import type { Journal, StoredJournalEntry } from '../core/journal/journal.ts';
import { decodeCursor, readCursor, writeCursor } from './cursor.ts';
import { entriesRead, type FeedPlace } from './feed.ts';

const LIST = 'feed';

const ROOT_DIGITS = 24;

const Position = z.tuple([count, count, z.string()]);

/** A stored cursor of format 2 has no root. Its list names the journal's table instead. */
const Rootless = z.tuple([z.string().regex(/^feed [0-9a-f]{8}$/), z.tuple([count, count])]);

export const OTHER_HISTORY = new Refusal(
  'cursor_invalid',
  'This cursor is from a history that the house no longer has, as after a restore, or from another house. Commits that you read may be gone. Read the feed again from its start, and tell the ones that you have seen by their hash.',
);

const rootAt = (entry: StoredJournalEntry | null | undefined) =>
  entry ? rootOf(entry.edge).slice(0, ROOT_DIGITS) : '';

/** `lastRead` is the entry that the place is within, or else the one before it. */
export function writeFeedCursor(place: FeedPlace, lastRead: StoredJournalEntry | null | undefined): string {
  return writeCursor(LIST, [...place, rootAt(lastRead)]) as string;
}

/** No cursor is the start. `fits` says whether it came from this journal, given the last entry that it has read. */
export function readFeedCursor(cursor: string | undefined, journal: Journal) {
  const rootless = Rootless.safeParse(unlessThrown(SyntaxError, () => decodeCursor(cursor ?? ''))).data;
  const [index, offset, root] = rootless?.[1] ?? readCursor(LIST, Position, cursor) ?? [0, 0, ''];
  const place: FeedPlace = [index, offset];
  async function fits(lastRead: StoredJournalEntry | undefined): Promise<boolean> {
    if (entriesRead(place) > 0 && !lastRead) return false;
    if (!rootless) return root === rootAt(lastRead);
    const isSameTable = rootless[0] === `feed ${sha256Hex(journal.name).slice(0, 8)}`;
    return isSameTable && (await journal.restores()).every(({ entries }) => entriesRead(place) <= entries);
  }
  return { place, fits };
}
