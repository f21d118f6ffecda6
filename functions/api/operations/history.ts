/** The lists of streams and commits. */
import * as z from 'zod';
import type { Answer, Input } from '../../../api/routes.ts';
import { millisecondsAround } from '../../../domain/calendar.ts';
import { count } from '../../../domain/core/fields.ts';
import type { AnyEvent } from '../../../domain/events.ts';
import { isSlotId } from '../../../domain/games/names.ts';
import { Refusal } from '../../../domain/refusals.ts';
import { kindOf, PRIZES_STREAM, playerIdOf, RULES_STREAM, slotIdOf } from '../../../domain/streams.ts';
import { LAST_VERSION, type Place, type VersionRange } from '../../core/log-table.ts';
import type { House } from '../../house/house.ts';
import { versionAt } from '../../house/version-at.ts';
import { DEFAULT_LIMIT, foreignCursor, place, readCursor, writeCursor } from '../cursor.ts';
import type { Operations } from './operation.ts';

/** Each listed stream is confirmed with a read of its first commit. */
const MAX_STREAMS_PER_PAGE = 100;

/** Enough for all that a booth's visitor does. */
const FIRST_COMMITS = 50;
const STREAMS_AT_ONCE = 10;
const WHOLE_STREAM = { first: 1, last: LAST_VERSION, descending: false };

/** With one more stream's megabyte on top, and at three bytes a character, an answer stays under Lambda's 6 MB. */
const FULL_PAGE_CHARACTERS = 1_000_000;

const Range = z.strictObject({ first: count, last: count, descending: z.boolean() });

const NO_SUCH_STREAM = new Refusal(
  'not_found',
  'There is no such stream. The streams are player-<id>, slot-<id>, prizes and rules.',
);

async function rangeOf(
  { stream, order, after = 0, from, to }: Input<'listCommits'>,
  house: House,
): Promise<VersionRange> {
  const beforeFrom = from === undefined ? 0 : await versionAt(house, stream, millisecondsAround(from).ceilMs - 1);
  const last = to === undefined ? LAST_VERSION : await versionAt(house, stream, millisecondsAround(to).floorMs);
  return { first: Math.max(after, beforeFrom) + 1, last, descending: order === 'desc' };
}

const listOf = (stream: string) => `commits of ${stream}`;

async function commitPage(
  { log }: House,
  stream: string,
  range: VersionRange,
  limit: number,
): Promise<Answer<'listCommits'>> {
  const { rows, hasMore } = await log.commits<AnyEvent>(stream, range, limit);
  const version = rows.at(-1)?.version;
  if (version === undefined || !hasMore) return { items: rows, nextCursor: null };
  const rest = range.descending ? { ...range, last: version - 1 } : { ...range, first: version + 1 };
  return { items: rows, nextCursor: writeCursor(listOf(stream), rest) };
}

async function streamsWithCommits(house: House, after: Place | null, limit: number): Promise<Answer<'listStreams'>> {
  const { places, next } = await house.log.placesIn('streams', after, limit);
  const items: Answer<'listStreams'>['items'] = [];
  let characters = 0;
  for (let start = 0; start < places.length; start += STREAMS_AT_ONCE) {
    const group = places.slice(start, start + STREAMS_AT_ONCE);
    const pages = await Promise.all(group.map(({ stream }) => commitPage(house, stream, WHOLE_STREAM, FIRST_COMMITS)));
    for (const [at, place] of group.entries()) {
      const commits = pages[at];
      if (commits?.items.length) items.push({ stream: place.stream, commits });
      characters += JSON.stringify(commits).length;
      if (characters > FULL_PAGE_CHARACTERS) return { items, nextCursor: writeCursor('streams', place) };
    }
  }
  return { items, nextCursor: writeCursor('streams', next) };
}

export const historyOperations = {
  async listStreams({ withCommits, cursor, limit = DEFAULT_LIMIT }, { house }) {
    const after = readCursor('streams', place, cursor);
    if (withCommits) return streamsWithCommits(house, after, Math.min(limit, MAX_STREAMS_PER_PAGE));
    const { items, next } = await house.log.list('streams', after, Math.min(limit, MAX_STREAMS_PER_PAGE));
    return { items: items.map(({ stream }) => ({ stream })), nextCursor: writeCursor('streams', next) };
  },

  /** A page is one DynamoDB page, so at most 1 MB: well inside the 6 MB that Lambda may answer with. */
  async listCommits(input, { house }) {
    const { stream, order, cursor, limit = DEFAULT_LIMIT } = input;
    const id = playerIdOf(stream);
    const slot = slotIdOf(stream);
    const isStream = kindOf(id ?? '') || isSlotId(slot ?? '') || stream === PRIZES_STREAM || stream === RULES_STREAM;
    if (!isStream) return NO_SUCH_STREAM;

    const range = readCursor(listOf(stream), Range, cursor) ?? (await rangeOf(input, house));
    if (order && range.descending !== (order === 'desc')) throw foreignCursor();

    const page = await commitPage(house, stream, range, limit);
    if (page.items.length === 0 && id && !(await house.players.read(id))) return NO_SUCH_STREAM;
    if (page.items.length === 0 && slot && !(await house.slots.inForce(stream))) return NO_SUCH_STREAM;
    return page;
  },
} satisfies Partial<Operations>;
