/** Reads the whole house's commits in the journal's order, from any place in it. */

import type { Commit } from '../../domain/core/commit.ts';
import { type CommitRange, commitsIn, sizeOf } from '../../domain/core/journal.ts';
import type { AnyEvent } from '../../domain/events.ts';
import type { Journal, StoredJournalEntry } from '../core/journal/journal.ts';
import type { LogTable } from '../core/log-table.ts';
import { commitFrom, type StoredCommit } from '../core/stored-item.ts';

/** An entry's index, and how many of its commits have been read. */
export type FeedPlace = [index: number, offset: number];

interface FeedQuery {
  limit: number;
  keeps: ((commit: Commit<AnyEvent>) => boolean) | null;
}

/** A filter may keep none of them, so a page can be empty and still have moved on. */
const MAX_COMMITS_READ = 500;
const MAX_ENTRIES_READ = 100;

/** Lambda's 6 MB counts the answer with its quotation marks escaped, and in bytes. */
const MAX_PAGE_CHARACTERS = 1_500_000;

/** The entries that a reader at this place has read, or begun to. */
export const entriesRead = ([index, offset]: FeedPlace) => (offset > 0 ? index + 1 : index);

interface FeedPage {
  items: Commit<AnyEvent>[];
  next: FeedPlace;
  hasMore: boolean;
  /** The last entry that a reader has read at the page's start, and at its end, if the journal has it. */
  lastRead: [atStart: StoredJournalEntry | undefined, atEnd: StoredJournalEntry | undefined];
}

export async function readFeed(
  journal: Journal,
  log: LogTable,
  from: FeedPlace,
  { limit, keeps }: FeedQuery,
): Promise<FeedPage> {
  const wanted = keeps ? MAX_COMMITS_READ : Math.min(limit, MAX_COMMITS_READ);
  const most = Math.min(wanted, MAX_ENTRIES_READ);
  // From the last entry that was read, so that an empty poll is still one call. That entry may end a page by itself.
  const first = await journal.read(Math.max(0, entriesRead(from) - 1), most + 1);
  const isShort = first.hasMore && first.rows.every(({ index }) => index < from[0]);
  const { rows, hasMore } = isShort ? await journal.read(from[0], most) : first;
  const entries = rows.filter(({ index }) => index >= from[0]);

  // The ranges to load, and the place that follows each of their commits.
  const ranges: Omit<CommitRange, 'hash'>[] = [];
  const places: FeedPlace[] = [];
  for (const { index, commits } of entries) {
    const size = commitsIn({ commits });
    let offset = 0;
    for (const range of commits) {
      const skipped = index === from[0] ? Math.max(0, from[1] - offset) : 0;
      const taken = Math.min(sizeOf(range) - skipped, wanted - places.length);
      if (taken > 0)
        ranges.push({ stream: range.stream, from: range.from + skipped, to: range.from + skipped + taken - 1 });
      for (let read = offset + skipped + 1; read <= offset + skipped + taken; read++) {
        places.push(read === size ? [index + 1, 0] : [index, read]);
      }
      offset += sizeOf(range);
    }
  }

  const items: Commit<AnyEvent>[] = [];
  let [next, characters] = [from, 0];
  for (const [at, item] of (await log.itemsIn(ranges)).entries()) {
    if (items.length === limit || characters > MAX_PAGE_CHARACTERS) break;
    next = places[at] as FeedPlace;
    const commit = item && readable(item);
    if (!item || !commit || keeps?.(commit) === false) continue;
    items.push(commit);
    characters += item.commit.length;
  }
  const lastReadAt = (place: FeedPlace) =>
    [...first.rows, ...rows].find(({ index }) => index === entriesRead(place) - 1);
  const lastRead: FeedPage['lastRead'] = [lastReadAt(from), lastReadAt(next)];
  return { items, next, lastRead, hasMore: hasMore || (places.length > 0 && next[0] < from[0] + entries.length) };
}

/** A damaged commit goes out as it is stored, with its hash to show it. One that is no commit at all is passed over. */
function readable(item: StoredCommit): Commit<AnyEvent> | null {
  try {
    const commit = commitFrom<AnyEvent>(item);
    return commit.events.every(({ type }) => type) ? commit : null;
  } catch {
    return null;
  }
}
