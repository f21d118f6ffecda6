import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { everyItem } from '../../../api/client/client.ts';
import { REVISION_0 } from '../../../domain/rules/document.ts';
import { openHouse } from '../../../functions/house/house.ts';
import { collect, startHouse, testHouse, winPrize } from '../../support/house.ts';

const minute = (n) => new Date(Date.UTC(2026, 11, 25, 12, n)).toISOString();

describe('a stream with commits at minutes 1, 2, 2, 2, 5 and 6', () => {
  let house;
  let ann;
  let stream;

  beforeAll(async () => {
    house = await startHouse();
    ann = house.as('ann');
    house.clock.frozenAt = minute(1);
    stream = (await ann.enrol({ name: 'Ann' })).player.stream;
    for (const at of [2, 2, 2, 5, 6]) {
      house.clock.frozenAt = minute(at);
      await ann.addMoney({ id: 'me', amountCents: 1 });
    }
  });
  afterAll(() => house.stop());

  test.each([
    [{}, '123456'],
    [{ order: 'desc' }, '654321'],
    [{ after: 4 }, '56'],
    [{ after: 6 }, ''],
    [{ after: Number.MAX_SAFE_INTEGER }, ''],
    [{ after: 2, order: 'desc' }, '6543'],
    [{ from: minute(2) }, '23456'],
    [{ to: minute(2) }, '1234'],
    [{ from: minute(3), to: minute(5) }, '5'],
    [{ from: minute(2), to: minute(5), after: 2, order: 'desc' }, '543'],
    [{ from: '2026-12-25T13:05:00+01:00' }, '56'],
    [{ from: '2026-12-25T12:02:00.000001Z' }, '56'],
    [{ from: '2026-12-25T12:02:00.000000Z' }, '23456'],
    [{ to: '2026-12-25T12:01:59.999999Z' }, '1'],
    [{ to: minute(0) }, ''],
    [{ from: minute(6), to: minute(1) }, ''],
  ])('%j lists the versions %j, at any size of page', async (query, versions) => {
    for (const limit of [1, 2, 1000]) {
      const commits = await collect(everyItem((cursor) => ann.listCommits({ stream, ...query, limit, cursor })));
      expect(commits.map((commit) => commit.version).join('')).toBe(versions);
    }
  });

  test('a page that ends the list says so', async () => {
    expect((await ann.listCommits({ stream, limit: 6 })).nextCursor).toBeNull();
  });

  test('shows the player as of a version or a time', async () => {
    const asOf = (query) =>
      ann.getPlayer({ id: 'me', ...query }).then(
        ({ machineCents }) => machineCents,
        ({ code }) => code,
      );
    expect(await Promise.all([1, 3, 6, 7].map((version) => asOf({ version })))).toEqual([0, 2, 5, 'not_found']);
    expect(await Promise.all([0, 1, 2, 4, 5, 60].map((n) => asOf({ at: minute(n) })))).toEqual([
      'not_found',
      0,
      3,
      3,
      4,
      5,
    ]);
  });

  test("the house's streams are empty until written, and other names are not found", async () => {
    expect(await house.manager.listCommits({ stream: 'rules' })).toEqual({ items: [], nextCursor: null });
    for (const missing of ['nope', 'player-nope', `player-w${'0'.repeat(24)}`]) {
      await expect(house.manager.listCommits({ stream: missing })).rejects.toMatchObject({ status: 404 });
    }
  });

  test('a cursor works only in the list that gave it', async () => {
    const { nextCursor: cursor } = await ann.listCommits({ stream, limit: 1 });
    const foreign = { status: 400, errors: [{ path: 'cursor' }] };
    await expect(ann.listCommits({ stream: 'rules', cursor })).rejects.toMatchObject(foreign);
    await expect(ann.listCommits({ stream, cursor, order: 'desc' })).rejects.toMatchObject(foreign);
    await expect(ann.listTurns({ id: 'me', cursor })).rejects.toMatchObject(foreign);
  });
});

test('a history of several megabytes is read whole, a megabyte at a time', async () => {
  const house = await testHouse();
  const { player } = await house.manager.addWalkIn({ name: 'Ann' });
  const { players } = openHouse(house.settings);
  const grant = { type: 'GrantCredit', amountCents: 1, reason: '\u0001'.repeat(200) };
  for (let n = 0; n < 1300; n++)
    await players.send(player.id, { actor: 'mia', origin: 'generated', key: `${n}`, fingerprint: '' }, grant);

  const pages = [];
  const read = async (cursor) =>
    pages[pages.push(await house.manager.listCommits({ stream: player.stream, limit: 1000, cursor })) - 1];
  const commits = await collect(everyItem(read));
  expect(commits.map((commit) => commit.version)).toEqual(Array.from({ length: 1301 }, (_, index) => index + 1));
  expect(pages.length).toBeGreaterThanOrEqual(3);
});

test("the list of streams has removed players and the house's, and reads first commits only", async () => {
  const house = await testHouse();
  const { manager } = house;
  const players = await Promise.all(
    ['Ann', 'Bo', 'Cy'].map(async (name) => (await manager.addWalkIn({ name })).player),
  );
  await winPrize(manager, players[0].id);
  await manager.removePlayer({ id: players[1].id });
  await house.booked();

  house.wire.calls.length = 0;
  const listed = await collect(everyItem((cursor) => manager.listStreams({ cursor, limit: 3 })));
  expect(listed.map(({ stream }) => stream)).toEqual([...players.map(({ stream }) => stream).sort(), 'prizes']);
  expect(new Set(house.wire.calls.map((call) => call.IndexName ?? call.Key.version.N))).toEqual(
    new Set(['byList', '1']),
  );
});

test('a report and the finished turns agree with the events, and read no spins', async () => {
  const house = await testHouse();
  const ann = house.as('ann');
  const { stream } = (await ann.enrol({ name: 'Ann' })).player;
  await ann.addMoney({ id: 'me', amountCents: 1000 });
  for (const games of [4, 1, 6, 2, 3]) {
    await ann.startTurn({ id: 'me', games });
    for (const game of ['bandit', 'classic', ...Array(games).fill('prize')]) await ann.spin({ id: 'me', game });
  }
  const commits = await house.commits(stream);
  const events = commits.flatMap((commit) => commit.events);
  const sum = (game, field) =>
    events.filter((event) => event.game === game).reduce((total, event) => total + event[field], 0);
  const money = (game) => ({ spins: 5, stakedCents: 500, wonCents: sum(game, 'winCents') });

  house.wire.calls.length = 0;
  const { games, prizes } = await ann.getReport({ id: 'me' });
  expect(house.wire.calls).toHaveLength(1);
  expect(games).toEqual({
    bandit: money('bandit'),
    classic: money('classic'),
    prize: { spins: 16, turns: 5, points: sum('prize', 'points') },
    slots: { spins: 0, stakedCents: 0, wonCents: 0 },
  });
  expect(prizes).toEqual(
    [1, 2, 3, 4, 5, 6].map((prize) => ({
      prize,
      awarded: events.filter((event) => event.prize === prize).length,
      redeemed: 0,
    })),
  );

  const turns = await collect(everyItem((cursor) => ann.listTurns({ id: 'me', cursor, limit: 2 })));
  expect(house.wire.calls.filter((call) => call.operation === 'GetItem')).toHaveLength(5);
  const finished = commits.filter((commit) => commit.events[1]?.type === 'TurnFinished').reverse();
  expect(turns).toEqual(
    finished.map(({ version, at, events: [, { games, points, average, flips, wins }, award] }) => ({
      version,
      at,
      games,
      points,
      average,
      flips,
      wins,
      prizeName: award ? REVISION_0.rules.prize.names[award.prize - 1] : null,
      prize: award?.prize ?? null,
    })),
  );
});
