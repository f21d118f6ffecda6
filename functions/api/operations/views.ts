/** The read models. No answer takes more calls as the house grows. */

import { dayOf, daysFrom } from '../../../domain/calendar.ts';
import { bytesOf } from '../../../domain/json.ts';
import { foldName } from '../../../domain/names.ts';
import { InvalidField, Refusal } from '../../../domain/refusals.ts';
import { playerIdOf, withoutDevice } from '../../../domain/streams.ts';
import { actionsByKind, idsOfKind } from '../../../domain/views/actions-by-kind.ts';
import { dailyTotals } from '../../../domain/views/daily-totals.ts';
import { ALL_TIME, LEADERBOARDS } from '../../../domain/views/leaderboards.ts';
import { playerNames } from '../../../domain/views/player-names.ts';
import { staffActions } from '../../../domain/views/staff-actions.ts';
import { ROW_ID } from '../../../domain/views/studio-view.ts';
import { suspensions } from '../../../domain/views/suspensions.ts';
import { EVERY_ID, idAfter } from '../../core/derived-table.ts';
import type { House } from '../../house/house.ts';
import { readLeaderboard } from '../../house/leaderboard.ts';
import { DEFAULT_LIMIT, readCursor, sortKey, writeCursor } from '../cursor.ts';
import { typesIn } from './journal.ts';
import type { Operations } from './operation.ts';

const MAX_DAYS = 366;

/** A filter may keep none of them, so a page can be empty and still have moved on. */
const MAX_ACTIONS_READ = 1000;

/** A compressed megabyte of the largest rows could pass an answer's 6 MB. */
const MAX_ROWS_PER_PAGE = 200;
const FULL_PAGE_BYTES = 2_000_000;

const noSuch = (what: string, known: readonly { name: string }[]) =>
  new Refusal('not_found', `There is no such ${what}. There are ${known.map(({ name }) => name).join(', ')}.`);

function viewNamed(name: string, { definition: { views } }: House) {
  return views.find((view) => view.name === name) ?? noSuch('view', views);
}

/** For answers that go to people who may not read `/status`. Ask first, so that the rows are at least as new as it says. */
async function incompleteness(views: { name: string }[], { projections }: House) {
  return (await projections.isIncomplete(views)) ? { incomplete: true as const } : null;
}

export const viewOperations = {
  async getDailyTotals({ from, to }, { house }) {
    const view = (await house.projections.views()).of(dailyTotals);
    const { timeZone } = view.context;
    const last = to ?? dayOf(house.runtime.nowMs(), timeZone);
    const first = from ?? last;
    const days = daysFrom(first, last, MAX_DAYS + 1);
    if (days.length === 0) return new InvalidField('from', `must not be after ${last}`);
    if (days.length > MAX_DAYS) return new InvalidField('from', `must be within ${MAX_DAYS} days of ${last}`);

    const rows = new Map((await view.all({ first, last })).map(({ id, value }) => [id, value]));
    return { timeZone, days: days.map((day) => ({ day, ...(rows.get(day) ?? dailyTotals.initialRow) })) };
  },

  async getLeaderboard({ board, day = ALL_TIME }, { house }) {
    const boards = LEADERBOARDS.filter((some) => house.definition.views.includes(some));
    const view = boards.find(({ name }) => name === board);
    if (!view) return noSuch('leaderboard', boards);
    const views = await house.projections.views();
    const joined = [views.of(view), views.of(playerNames), views.of(suspensions)];
    return { ...(await incompleteness(joined, house)), items: await readLeaderboard(views, view, day) };
  },

  async listStaffActions({ type, actor, cursor, limit = DEFAULT_LIMIT }, { house }) {
    const types = typesIn(type);
    if (types instanceof InvalidField) return types;
    const views = await house.projections.views();
    // The cursor is the id of the last row that was read. A range includes its ends, so that row comes again.
    const last = readCursor('staff actions', sortKey, cursor) ?? EVERY_ID.last;
    const toRead = types || actor !== undefined ? MAX_ACTIONS_READ : limit;
    const { rows, hasMore } = await views.of(staffActions).page({ ...EVERY_ID, last, descending: true }, toRead + 1);

    // A paired device is named for its person, as in "Ann (device K7QM)".
    const isActor = (some: string) =>
      actor === undefined || [some, withoutDevice(some)].map(foldName).includes(foldName(actor.toWellFormed()));
    const unread = rows.filter(({ id }) => id !== last);
    const found = unread.flatMap(({ id, value }) =>
      value && (types?.includes(value.event.type) ?? true) && isActor(value.actor) ? [{ id, value }] : [],
    );
    const shown = found.slice(0, limit);
    const names = await views.of(playerNames).getMany(shown.flatMap(({ value }) => playerIdOf(value.stream) ?? []));
    const profiles = await house.profiles.table.getMany(
      [...names].map(([id, { value }]) => ({ id, name: value.name })),
    );
    const items = shown.map(({ value }) => {
      const id = playerIdOf(value.stream) ?? '';
      return { ...value, playerName: names.get(id)?.value.name ?? null, profile: profiles.get(id) ?? null };
    });
    const lastRead = found.length > limit ? shown.at(-1) : hasMore ? rows.at(-1) : undefined;
    return { items, nextCursor: writeCursor('staff actions', lastRead?.id ?? null) };
  },

  async listErasures({ cursor, limit = DEFAULT_LIMIT }, { house }) {
    const ids = idsOfKind('erasure');
    // A range includes its ends, so the row of the cursor comes again.
    const last = readCursor('erasures', sortKey.startsWith(ids.first), cursor) ?? ids.last;
    const { rows, hasMore } = await (await house.projections.views())
      .of(actionsByKind)
      .page({ ...ids, last, descending: true }, limit + (cursor ? 1 : 0));
    const items = rows.flatMap(({ id, value }) =>
      value && id !== last ? { playerId: playerIdOf(value.stream) ?? '', at: value.at } : [],
    );
    return { items, nextCursor: writeCursor('erasures', (hasMore && rows.at(-1)?.id) || null) };
  },

  async listViewRows({ view: name, cursor, limit = DEFAULT_LIMIT }, { house }) {
    const view = viewNamed(name, house);
    if (view instanceof Refusal) return view;
    const after = readCursor(`rows of ${name}`, sortKey, cursor);
    const range = { ...EVERY_ID, ...(after && { first: idAfter(after) }) };
    const stored = (await house.projections.views()).of(view);
    const incomplete = await incompleteness([stored], house);
    const { rows, hasMore } = await stored.page(range, Math.min(limit, MAX_ROWS_PER_PAGE));
    const items = [];
    let bytes = 0;
    for (const { id, version, value } of rows) {
      if (bytes > FULL_PAGE_BYTES) break;
      items.push({ id, entries: version, value });
      bytes += bytesOf([value]);
    }
    const isCut = hasMore || items.length < rows.length;
    return { ...incomplete, items, nextCursor: writeCursor(`rows of ${name}`, (isCut && items.at(-1)?.id) || null) };
  },

  async getViewRow({ view: name, id }, { house }) {
    const view = viewNamed(name, house);
    if (view instanceof Refusal) return view;
    const stored = (await house.projections.views()).of(view);
    const incomplete = await incompleteness([stored], house);
    const found = ROW_ID.test(id) && (await stored.getMany([id])).get(id);
    if (found) return { ...incomplete, id, row: found.value };
    const why = incomplete ? 'It is still catching up with the history.' : 'It may trail play by a few seconds.';
    return new Refusal('not_found', `The view has no such row. ${why}`);
  },

  /** One step. The first leaves `generation` behind, and each folds a few more entries into the next. */
  async rebuildView({ view: name, generation }, { house, signal }) {
    const { projections } = house;
    const view = viewNamed(name, house);
    if (view instanceof Refusal) return view;
    const current = (await projections.views()).of(view).generation;
    if (generation > current) return new InvalidField('generation', `must not be above ${current}, the view's own`);
    if (generation === current) await projections.startAgain(view, generation);
    const { isCaughtUp, errors } = await projections.subscriptions.step([(await projections.views()).of(view)], signal);
    if (errors.length > 0) throw errors[0];
    return { isCaughtUp };
  },
} satisfies Partial<Operations>;
