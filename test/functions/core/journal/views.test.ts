import { describe, expect, onTestFinished, test } from 'vitest';
import { checkViews } from '../../../../api/client/check-views.ts';
import { everyItem } from '../../../../api/client/client.ts';
import { foldView } from '../../../../domain/core/view.ts';
import { defineHouse } from '../../../../domain/house.ts';
import { ALL_TIME, biggestWin, ranksOf } from '../../../../domain/views/leaderboards.ts';
import { playerNames } from '../../../../domain/views/player-names.ts';
import { createApiHandler } from '../../../../functions/api/handler.ts';
import { openHouse } from '../../../../functions/house/house.ts';
import { projectorAndSubscriber } from '../../../../infra/local/background/projector-and-subscriber.ts';
import { insertRecord } from '../../../../infra/local/background/stream-feed.ts';
import { startHouse } from '../../../../testing/start-house.ts';
import { collect, testHouse, wholeFeed, winPrize } from '../../../support/house.ts';
import { rulesWith } from '../../../support/player.ts';
import { FORTUNE, publishSlot, spinUntil, winFortunes } from '../../../support/slots.ts';
import { alterViewRow } from '../../../support/tampering.ts';

const sum = (items, field) => items.reduce((total, item) => total + (item[field] ?? 0), 0);

/** Three players, on the evening of the 24th and the morning of the 26th. */
async function playedHouse() {
  const house = await testHouse();
  const { manager } = house;
  house.clock.frozenAt = '2026-12-24T23:30:00Z';
  await publishSlot(house, 'constructor');
  const ids = [];
  for (const name of ['Ann', 'Bo', 'Cy']) ids.push((await manager.addWalkIn({ name })).player.id);
  for (const time of ['2026-12-24T23:30:00Z', '2026-12-26T09:00:00Z']) {
    house.clock.frozenAt = time;
    for (const id of ids) {
      house.clock.offsetMs += 1000;
      for (const game of ['classic', 'constructor']) await manager.spin({ id, game, count: 8 });
      await manager.redeemPrize({ id, prize: (await winPrize(manager, id)).prize });
    }
    await house.booked();
  }
  const { items: commits } = await wholeFeed(manager);
  const events = commits.flatMap(({ stream, at, events }) => events.map((event) => ({ ...event, stream, at })));
  return { house, manager, ids, events };
}

async function callsOf({ wire }, read) {
  wire.calls.length = 0;
  await read();
  return wire.calls.length;
}

test('daily totals are the sums of the events, for every day asked for, in the time zone of the rules', async () => {
  const { house, manager, events } = await playedHouse();
  const totalsOf = (day, utcDay) => {
    const of = (type) => events.filter((event) => event.type === type && event.at.startsWith(utcDay));
    const byPrize = (type) =>
      [1, 2, 3, 4, 5, 6].map((prize) => of(type).filter((event) => event.prize === prize).length);
    const games = [...new Set(of('Spun').map(({ game }) => game))].map((game) => {
      const spins = of('Spun').filter((event) => event.game === game);
      return [game, { spins: spins.length, stakedCents: sum(spins, 'stakeCents'), wonCents: sum(spins, 'winCents') }];
    });
    const counts = { playersAdded: of('PlayerAdded').length, turns: of('TurnFinished').length };
    return {
      day,
      ...counts,
      games: Object.fromEntries(games),
      awarded: byPrize('PrizeAwarded'),
      redeemed: byPrize('PrizeRedeemed'),
    };
  };
  const [d24, d25, d26] = ['2026-12-24', '2026-12-25', '2026-12-26'];
  const read = () => manager.getDailyTotals({ from: d24, to: d26 });
  expect(await read()).toEqual({ timeZone: 'UTC', days: [d24, d25, d26].map((day) => totalsOf(day, day)) });
  expect((await read()).days[0].games.constructor).toMatchObject({ spins: 24, stakedCents: 288 });
  expect((await manager.getDailyTotals()).days).toEqual([totalsOf(d26, d26)]);
  expect(await callsOf(house, read)).toBe(3);

  await manager.publishRules({ revision: 0, rules: rulesWith({ prize: { timeZone: 'Europe/Paris' } }) });
  expect((await manager.listStaffActions()).items.length).toBeGreaterThan(6);
  await house.booked();
  expect(await read()).toEqual({
    timeZone: 'Europe/Paris',
    days: [totalsOf(d24, d25), totalsOf(d25, d24), totalsOf(d26, d26)],
  });
  for (const span of [{ from: d26, to: d24 }, { from: '2020-01-01' }, { from: '2026-02-30' }]) {
    await expect(manager.getDailyTotals(span)).rejects.toMatchObject({ status: 400, errors: [{ path: 'from' }] });
  }
});

test('a view that is being folded again says so, even to a player, and one that trails by a moment does not', async () => {
  const house = await testHouse({ feed: false });
  const [{ manager, clock }, ann] = [house, house.as('ann')];
  const deliver = () => house.projector({ Records: house.items.splice(0).map(insertRecord) });
  const row = { view: 'biggest-win', id: `${ALL_TIME}/${(await ann.enrol({ name: 'Ann' })).player.id}` };
  const read = () => Promise.all([ann.getLeaderboard({ board: row.view }), manager.listViewRows({ view: row.view })]);
  await spinUntil(ann, { id: 'me', game: 'classic' }, ({ winCents }) => winCents > 0);
  await deliver();

  await manager.publishRules({ revision: 0, rules: rulesWith({ prize: { timeZone: 'Europe/Paris' } }) });
  expect(await read()).toEqual([{ items: [] }, { items: [], nextCursor: null }]);
  clock.advance(61_000);
  expect(await read()).toMatchObject([{ items: [], incomplete: true }, { incomplete: true }]);
  await expect(manager.getViewRow(row)).rejects.toThrow('still catching up');

  await deliver();
  clock.advance(61_000);
  const answers = [...(await read()), await manager.getViewRow(row)];
  expect(answers[0].items).toMatchObject([{ name: 'Ann' }]);
  expect(answers.filter((answer) => 'incomplete' in answer)).toEqual([]);

  // A board also needs the players' names.
  await openHouse(house.settings).projections.startAgain(playerNames, 0);
  expect(await ann.getLeaderboard({ board: row.view })).toEqual({ items: [], incomplete: true });
});

describe('a leaderboard', () => {
  test.each([
    ['biggest-win', 'winCents'],
    ['best-turn', 'average'],
  ])(
    '%s has each player once, with their best, of all time or of a day, and nobody who was removed',
    async (board, field) => {
      const { house, manager, ids, events } = await playedHouse();
      const best = (day = '') => {
        const scores = events.filter((event) => event[field] > 0 && event.at.startsWith(day));
        scores.sort((a, b) => b[field] - a[field] || a.at.localeCompare(b.at));
        return scores
          .filter((score) => scores.find(({ stream }) => stream === score.stream) === score)
          .map(({ stream, at, [field]: value }) => ({
            playerId: stream.slice(7),
            name: ['Ann', 'Bo', 'Cy'][ids.indexOf(stream.slice(7))],
            value,
            at,
          }));
      };
      const read = async (day) => (await house.as('anyone').getLeaderboard({ board, day })).items;
      expect(best()).toHaveLength(3);
      for (const day of [undefined, '2026-12-24', '2026-12-25', '2026-12-26'])
        expect(await read(day)).toEqual(best(day));
      expect(await callsOf(house, read)).toBe(7);

      await manager.removePlayer({ id: ids[1] });
      await house.booked();
      for (const day of [undefined, '2026-12-24'])
        expect(await read(day)).toEqual(best(day).filter(({ name }) => name !== 'Bo'));
      await expect(manager.getLeaderboard({ board: 'richest' })).rejects.toThrow(/biggest-win, best-turn/);
    },
  );

  test('is the same in any order of commits, with the earlier first on a tie', () => {
    const commits = Array.from({ length: 900 }, (_, n) => ({
      stream: `player-${n % 300}`,
      at: new Date(n).toISOString(),
      events: [{ type: 'Spun', stakeCents: 1, winCents: 1 + ((n * 7) % 11) }],
    }));
    function boardOf(some) {
      const ranks = [...foldView(biggestWin, some)].filter(([id]) => id.startsWith(ranksOf(ALL_TIME)));
      const scores = ranks.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, score]) => score);
      return scores.filter((score) => scores.find(({ playerId }) => playerId === score.playerId) === score);
    }
    const board = boardOf(commits);
    expect(boardOf(commits.toReversed())).toEqual(board);
    expect(board).toHaveLength(300);
    expect(board.slice(0, 2)).toMatchObject([
      { playerId: '3', value: 11 },
      { playerId: '14', value: 11 },
    ]);
  });

  test('is right after any number of removals, and leaves a player off for as long as they are suspended', async () => {
    const house = await startHouse({ now: '2026-12-25T10:00:00Z' });
    onTestFinished(house.stop);
    const manager = house.client('mia', 'manager');
    async function winner(name, betCents) {
      const { id } = (await manager.addWalkIn({ name })).player;
      await manager.addMoney({ id, amountCents: betCents });
      await manager.changeBet({ id, amountCents: betCents });
      house.forceNextDraw([6, 2, 0, 5, 2, 2, 1, 3, 4]);
      await manager.spin({ id, game: 'bandit' });
      return id;
    }
    const [early, removed] = [await winner('Early', 3), []];
    for (let n = 0; n < 210; n++) removed.push(await winner(`Winner ${n}`, 100 + n));
    async function expectNames(names) {
      await house.settled();
      for (const day of [undefined, '2026-12-25']) {
        const { items } = await manager.getLeaderboard({ board: 'biggest-win', day });
        expect(items.map(({ name }) => name)).toEqual(names);
      }
    }
    await expectNames(Array.from({ length: 100 }, (_, n) => `Winner ${209 - n}`));

    await Promise.all(removed.map((id) => manager.removePlayer({ id })));
    await winner('Late', 2);
    await expectNames(['Early', 'Late']);
    await manager.changeSuspension({ id: early, suspended: true, reason: 'Rude' });
    await expectNames(['Late']);
    await manager.changeSuspension({ id: early, suspended: false, reason: 'Sorry' });
    await expectNames(['Early', 'Late']);
    expect((await checkViews(manager)).flatMap(({ wrongRows }) => wrongRows)).toEqual([]);
  });
});

test("a day's totals past 2^53 cents are given exactly", async () => {
  const house = await testHouse();
  await winFortunes(house, house.manager);
  await house.booked();
  const [{ games }] = (await house.manager.getDailyTotals()).days;
  expect(games.fortune.exact).toEqual({
    stakedCents: String(3 * FORTUNE.stakeCents),
    wonCents: String(3n * FORTUNE.winCents),
  });
  expect(BigInt(games.fortune.wonCents)).not.toBe(3n * FORTUNE.winCents);
});

test('what staff did is listed newest first, by type and actor, with the names of players', async () => {
  const house = await testHouse();
  const [{ manager }, max] = [house, house.as('max', 'manager')];
  const { id } = (await manager.addWalkIn({ name: 'Ann' })).player;
  for (const act of [
    () => manager.grantCredit({ id, amountCents: 500, reason: 'Luck' }),
    () => manager.spin({ id, game: 'classic' }),
    () => max.restock({ prize: 2, quantity: 3 }),
    () => publishSlot(house),
    () => max.removePlayer({ id }),
  ]) {
    house.clock.offsetMs += 1000;
    await act();
  }
  await house.booked();
  const list = (query) => collect(everyItem((cursor) => manager.listStaffActions({ ...query, cursor, limit: 1 })));
  expect(await list()).toMatchObject([
    { actor: 'max', playerName: 'Ann', event: { type: 'PlayerRemoved' } },
    { stream: 'slot-harbour', playerName: null, event: { type: 'SlotPublished', name: 'Small Harbour' } },
    { event: { type: 'PrizesRestocked', quantity: 3 } },
    { actor: 'mia', playerName: 'Ann', event: { type: 'CreditGranted', amountCents: 500 } },
  ]);
  expect(await list({ actor: 'mia' })).toHaveLength(2);
  expect(await list({ actor: 'max', type: 'PrizesRestocked,CreditGranted' })).toMatchObject([{ stream: 'prizes' }]);
});

test('a view that is added to a house with a history gets the fold of all of it', async () => {
  const { house, ids, events } = await playedHouse();
  const view = {
    name: 'events-by-type',
    version: 1,
    initialRow: {},
    rowsOf: ({ stream }) => [stream],
    evolve(before, commit) {
      const counts = { ...before };
      for (const { type } of commit.events) counts[type] = (counts[type] ?? 0) + 1;
      return counts;
    },
  };
  const definition = defineHouse({ views: [view] });
  const { manager } = await house.instance((settings) => createApiHandler({ ...settings, definition }));
  await manager.cashOut({ id: ids[0] });
  await house.booked();
  await projectorAndSubscriber({ ...house.settings, definition })({});

  const { items } = await manager.listViewRows({ view: 'events-by-type' });
  const total = (type) =>
    sum(
      items.map(({ value }) => value),
      type,
    );
  expect([total('Spun'), total('PlayerAdded'), total('CashedOut')]).toEqual([
    events.filter(({ type }) => type === 'Spun').length,
    3,
    1,
  ]);
  expect((await checkViews(manager, definition.views)).at(-1)).toEqual({
    name: 'events-by-type',
    generation: 0,
    wrongRows: [],
  });
});

test('a check finds rows that are wrong or made up, and none while play goes on', async () => {
  const { house, manager, ids } = await playedHouse();
  const wrongRows = async (client) =>
    (await checkViews(client)).flatMap(({ name, wrongRows }) => wrongRows.map((id) => `${name} ${id}`));
  async function listViewRows(input) {
    await manager.spin({ id: ids[0], game: 'classic', count: 3 });
    await house.booked();
    return manager.listViewRows(input);
  }
  expect(await wrongRows({ ...manager, listViewRows })).toEqual([]);

  const [rank] = (await manager.listViewRows({ view: 'biggest-win' })).items.filter(({ id }) =>
    id.startsWith('ranks/'),
  );
  await alterViewRow(house, 'biggest-win', rank.id, { ...rank.value, value: 1e9 });
  await alterViewRow(house, 'player-names', 'nobody', { name: 'Nobody', removed: false });
  expect(await wrongRows(manager)).toEqual(['player-names nobody', `biggest-win ${rank.id}`]);
});
