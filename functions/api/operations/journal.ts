/** The journal, and the feed of commits in its order. */

import type { Commit } from '../../../domain/core/commit.ts';
import { count } from '../../../domain/core/fields.ts';
import { type AnyEvent, isKnownEventType } from '../../../domain/events.ts';
import { InvalidField } from '../../../domain/refusals.ts';
import { lengthUpTo } from '../../core/journal/journal.ts';
import type { SubscriptionPosition } from '../../core/journal/subscriptions.ts';
import { DEFAULT_LIMIT, readCursor, writeCursor } from '../cursor.ts';
import { type FeedPlace, readFeed } from '../feed.ts';
import { OTHER_HISTORY, readFeedCursor, writeFeedCursor } from '../feed-cursor.ts';
import type { Operations } from './operation.ts';

/** At up to 35 KB each as JSON, they stay well within an answer's 6 MB. */
const MAX_ENTRIES_PER_PAGE = 100;

/** The event types in a query's `type`, or what is wrong with it. */
export function typesIn(list: string | undefined): string[] | InvalidField | undefined {
  const types = list?.split(',').map((type) => type.trim());
  const unknown = types?.find((type) => !isKnownEventType(type));
  return unknown === undefined
    ? types
    : new InvalidField('type', `names ${JSON.stringify(unknown)}, which is no type of event`);
}

export const journalOperations = {
  async getFeed({ cursor, start, after, limit = DEFAULT_LIMIT, type, actor }, { house: { projections, log } }) {
    const types = typesIn(type);
    if (types instanceof InvalidField) return types;
    const keeps = ({ actor: by, events }: Commit<AnyEvent>) =>
      (actor === undefined || by === actor) && (!types || events.some((event) => types.includes(event.type)));

    if (start && after !== undefined) return new InvalidField('after', 'must be left out with start');
    if (start === 'now' && !cursor) {
      const newest = await projections.journal.newest();
      return { items: [], cursor: writeFeedCursor([lengthUpTo(newest), 0], newest), hasMore: false };
    }

    const from = readFeedCursor(cursor, projections.journal);
    const startsAfter = after !== undefined && !cursor;
    const query = { limit, keeps: types || actor !== undefined ? keeps : null };
    const place: FeedPlace = startsAfter ? [after + 1, 0] : from.place;
    const { next, lastRead, ...page } = await readFeed(projections.journal, log, place, query);
    if (startsAfter && !lastRead[0]) return new InvalidField('after', 'must be the index of an entry of the journal');
    if (!startsAfter && !(await from.fits(lastRead[0]))) return OTHER_HISTORY;
    return { ...page, cursor: writeFeedCursor(next, lastRead[1]) };
  },

  async listJournal({ after = -1, cursor, limit = DEFAULT_LIMIT }, { house }) {
    const index = readCursor('journal', count, cursor) ?? after + 1;
    const { rows, hasMore } = await house.projections.journal.read(index, Math.min(limit, MAX_ENTRIES_PER_PAGE));
    return {
      items: rows.map(({ index, at, commits }) => ({ index, at, commits })),
      nextCursor: writeCursor('journal', hasMore ? index + rows.length : null),
    };
  },

  async getStatus(_, { house: { projections, bookkeeper, playedGames, rules } }) {
    const { all: views } = await projections.views();
    // Positions first, so that none is ahead of the journal as it is read.
    const [book, ...positions] = await projections.subscriptions.positionsOf(
      [bookkeeper, ...views].map(({ name }) => name),
    );
    const newest = await projections.journal.newest();
    const entries = lengthUpTo(newest);
    const problems = await playedGames.problems((await rules.inForce()).rules);
    const progress = ({ length, at }: SubscriptionPosition = { length: 0, at: null }) => ({
      entries: length,
      behind: entries - length,
      at,
    });
    return {
      journal: { entries, at: newest?.at ?? null, lagMs: newest?.lagMs ?? null },
      ...(problems.length > 0 && { problems }),
      prizeBook: progress(book),
      views: views.map(({ view: { name, version }, context, generation }, at) => ({
        name,
        version,
        ...context,
        generation,
        ...progress(positions[at]),
      })),
    };
  },
} satisfies Partial<Operations>;
