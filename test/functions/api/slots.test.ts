import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { revealSeeds } from '../../../api/client/export.ts';
import { verify } from '../../../domain/audit/verify.ts';
import { slotOdds } from '../../../domain/games/slot/odds/sheet.ts';
import { report } from '../../../domain/report/report.ts';
import { DerivedTable } from '../../../functions/core/derived-table.ts';
import { commitsOf } from '../../support/forgery.ts';
import { failWhen, fileOf, rebuild, reconcile, testHouse } from '../../support/house.ts';
import { HARBOUR, largeSlot, publishSlot, spinUntil } from '../../support/slots.ts';
import { alterItem } from '../../support/tampering.ts';

const [id, game] = ['me', 'harbour'];
const sum = (items, field) => items.reduce((total, item) => total + item[field], 0);

async function houseWithHarbour() {
  const house = await testHouse();
  house.clock.frozenAt = '2026-12-25T12:00:00Z';
  const ann = house.as('ann');
  const { player } = await ann.enrol({ name: 'Ann' });
  await publishSlot(house);
  return { house, ann, player };
}

describe('publishing', () => {
  test('lists a slot, keeps its earlier revisions, and will not undo another manager unawares', async () => {
    const { house, ann } = await houseWithHarbour();
    const dearer = { ...HARBOUR, costCoins: 24 };
    expect(await publishSlot(house, game, dearer, false)).toMatchObject({
      revision: 2,
      events: [{ type: 'SlotPublished', revision: 2, open: false, definition: dearer }],
      receipt: { stream: 'slot-harbour', version: 2 },
    });
    expect((await ann.listSlots()).items).toEqual([
      { id: game, revision: 2, name: 'Small Harbour', open: false, rtpPercent: expect.closeTo(40.016233766, 8) },
    ]);
    expect(await ann.getSlot({ game, revision: 1 })).toEqual({
      id: game,
      revision: 1,
      open: true,
      definition: HARBOUR,
      odds: slotOdds(HARBOUR),
    });
    await expect(ann.spin({ id, game })).rejects.toMatchObject({ code: 'game_closed' });
    const stale = { game, revision: 1, open: true, definition: HARBOUR };
    await expect(house.manager.publishSlot(stale)).rejects.toMatchObject({ code: 'rules_changed' });
    for (const missing of [{ game: 'poker' }, { game: 'Not one' }, { game, revision: 3 }, { game, revision: 0 }]) {
      await expect(ann.getSlot(missing)).rejects.toMatchObject({ status: 404 });
    }
  });

  const ways = { lines: 'ways', pays: { A: { 3: 1 } }, reels: HARBOUR.reels.with(0, ['A']) };
  test.each([
    [{ reels: HARBOUR.reels.with(1, ['A', 'X']) }, 'reels.1.1', /reel 2, stop 2.*"X"/],
    [{ reels: HARBOUR.reels.slice(1) }, 'reels', /3 to 8 reels/],
    [{ reels: HARBOUR.reels.with(2, []) }, 'reels.2', /1 to 1000 stops/],
    [
      {
        lines: [
          [0, 0, 0],
          [0, 3, 0],
        ],
      },
      'lines.1',
      /line 2.*from 0 to 2/,
    ],
    [{ lines: [[0, 0]] }, 'lines.0', /each of the 3 reels/],
    [{ lines: 'all' }, 'lines', /"ways"/],
    [{ pays: { X: { 3: 1 } } }, 'pays.X', /not in symbols/],
    [{ pays: { A: { 4: 1 } } }, 'pays.A.4', /from 1 to 3/],
    [{ pays: { A: { 3: 1.5 } } }, 'pays.A.3', /whole number/],
    [{ pays: { S: { 3: 1 } } }, 'pays.S', /scatter/],
    [{ wild: { symbol: 'X' } }, 'wild.symbol', /not in symbols/],
    [{ scatters: { X: {} } }, 'scatters.X', /not in symbols/],
    [{ symbols: [...HARBOUR.symbols, { id: 'A' }] }, 'symbols.4.id', /repeats/],
    [{ symbols: [...HARBOUR.symbols, { id: '__proto__' }] }, 'symbols.4.id', /symbol id/],
    [{ symbols: HARBOUR.symbols.with(2, { id: 'A', picture: '../x' }) }, 'symbols.2.picture', /emoji/],
    [{ freeSpins: { reels: [...HARBOUR.reels, ['A']] } }, 'freeSpins.reels', /3 strips/],
    [{ ...ways, reels: HARBOUR.reels }, 'reels.0', /wild in a ways game/],
    [{ ...ways, freeSpins: { reels: HARBOUR.reels } }, 'freeSpins.reels.0', /wild in a ways game/],
    [{ ...ways, pays: { W: { 3: 1 } } }, 'pays.W', /no pays/],
    [{ coinCents: [1, 10_000_000] }, 'coinCents.1', /cost more/],
    [{ jackpot: 1 }, 'jackpot', /not a known field/],
  ])('refuses %j, names %s, and stores nothing', async (changes, path, message) => {
    const house = await testHouse();
    await expect(publishSlot(house, game, { ...HARBOUR, ...changes })).rejects.toMatchObject({
      status: 400,
      errors: [{ path: `definition.${path}`, message: expect.stringMatching(message) }],
    });
    expect(house.wire.calls.filter(({ operation }) => operation === 'PutItem')).toEqual([]);
  });

  test('refuses a reserved or malformed id, and scatters that have no exact return', async () => {
    const house = await testHouse();
    for (const name of ['bandit', 'previews', 'A', 'x'.repeat(33)]) {
      await expect(publishSlot(house, name)).rejects.toMatchObject({ status: 400, errors: [{ path: 'game' }] });
    }
    await expect(publishSlot(house, game, largeSlot({ scatters: 30 }))).rejects.toMatchObject({
      errors: [{ path: 'definition.scatters' }],
    });
    expect(house.items).toEqual([]);
  });

  test('takes a definition of up to 240 KB, and 200 slots', async () => {
    const house = await testHouse();
    const json = Buffer.from(JSON.stringify({ definition: HARBOUR }));
    const padded = (bytes) =>
      house.manager.send('POST', '/slots/previews', Buffer.alloc(bytes, ' ').fill(json, 0, json.length));
    expect([(await padded(245_760)).status, (await padded(245_761)).status]).toEqual([200, 413]);
    await listSlots(house, 199);
    await publishSlot(house, 'constructor');
    await expect(publishSlot(house, 'one-more')).rejects.toMatchObject({ code: 'limit_reached' });
    expect((await publishSlot(house, 'constructor')).revision).toBe(2);
    expect((await house.manager.listSlots()).items).toHaveLength(200);
  });

  const listSlots = (house, count) =>
    Promise.all(
      Array.from({ length: count }, (_, n) =>
        house.db.put({
          TableName: 'derived',
          Item: { collection: 'slots', id: `s${n}`, version: 1, data: `{"id":"s${n}"}` },
        }),
      ),
    );

  test('side by side on several instances fills the house, and never passes its limit', async () => {
    const house = await testHouse();
    await listSlots(house, 197);
    const instances = [house, await house.instance(), await house.instance()];
    const publish = (n) =>
      instances[n % 3].manager.publishSlot({ game: `new-${n}`, revision: 0, open: true, definition: HARBOUR });
    const results = await Promise.allSettled(Array.from({ length: 9 }, (_, n) => publish(n)));
    expect(results.flatMap(({ reason }) => reason?.code ?? [])).toEqual(Array(6).fill('limit_reached'));
    expect(house.items).toHaveLength(3);
  });

  test('that died before its commit keeps the last place for its retry, and for a quarter of an hour at most', async () => {
    const house = await testHouse();
    await listSlots(house, 198);
    for (const game of ['retried', 'forgotten'])
      await failWhen(
        house.wire,
        (call) => call.Item?.commit,
        () => publishSlot(house, game),
      );
    await expect(publishSlot(house, 'other')).rejects.toMatchObject({ code: 'limit_reached' });
    await failWhen(
      house.wire,
      (call) => call.Item?.collection?.S === 'slots',
      () => publishSlot(house, 'retried'),
    );
    house.clock.advance(15 * 60_000);
    await publishSlot(house, 'other');
    // The one that is in the log still has its place, though the list lacks it.
    await expect(publishSlot(house, 'one-more')).rejects.toMatchObject({ code: 'limit_reached' });
  });

  test('in a house that is past the limit already lists every slot', async () => {
    const house = await testHouse();
    await listSlots(house, 205);
    expect(await house.manager.listSlots()).toMatchObject({ items: { length: 205 }, nextCursor: null });
  });

  test('that died before it listed the slot is finished by its retry, or by reconciling', async () => {
    const house = await testHouse();
    const publish = (name) =>
      house.manager.publishSlot({ game: name, revision: 0, open: true, definition: HARBOUR }, { key: 'k' });
    for (const name of ['one', 'two'])
      await failWhen(
        house.wire,
        (call) => call.Item?.collection?.S === 'slots',
        () => publish(name),
      );
    await publish('one');
    expect(await reconcile(house)).toEqual({ repaired: 1, conflicts: [] });
    expect((await house.manager.listSlots()).items.map((slot) => slot.id)).toEqual(['one', 'two']);
  });
});

test('odds are worked out once for a definition, and no other instance works them out again', async () => {
  const { house } = await houseWithHarbour();
  const definition = { ...HARBOUR, costCoins: 13 };
  house.wire.calls.length = 0;
  await house.manager.previewSlot({ definition });
  const { odds } = await publishSlot(house, game, definition);
  await publishSlot(house, game, definition, false);
  // An instance looks in the table only for odds that it does not hold.
  const [lookup, stored, ...more] = house.wire.calls.filter((call) => JSON.stringify(call).includes('"slot-odds"'));
  expect([lookup.operation, stored.operation, more]).toEqual(['GetItem', 'PutItem', []]);
  const stranger = (await house.instance()).as('nobody');
  expect(JSON.stringify((await stranger.getSlot({ game })).odds)).toBe(JSON.stringify(odds));

  // A figure that working them out would never give.
  const derived = new DerivedTable(house.storage.derived);
  for (const { id, version, value } of await derived.all('slot-odds')) {
    await house.storage.derived.delete({ collection: 'slot-odds', id });
    const forged = { ...JSON.parse(gunzipSync(Buffer.from(value, 'base64'))), rtpPercent: -1 };
    await derived.putIfNewer('slot-odds', { id, version, value: gzipSync(JSON.stringify(forged)).toString('base64') });
  }
  const later = (await house.instance()).as('nobody');
  for (const revision of [1, 2, 3, undefined])
    expect((await later.getSlot({ game, revision })).odds.rtpPercent).toBe(-1);
});

describe('a round', () => {
  test('is one commit, with every window in its answer, and is replayed under its own revision', async () => {
    const { house, ann } = await houseWithHarbour();
    const played = await spinUntil(
      ann,
      { id, game, coinCents: 5 },
      ({ freeStops, winCents }) => freeStops.length > 0 && winCents > 30,
    );
    const [[spun], [{ wins, windows }]] = [played.events, played.rounds];
    expect(spun).toMatchObject({
      type: 'Spun',
      game,
      rules: 0,
      revision: 1,
      coinCents: 5,
      stakeCents: 60,
      reels: windows[0].reels,
    });
    expect(windows.map(({ stops }) => stops)).toEqual([spun.stops, ...spun.freeStops]);
    expect([sum(windows, 'winCents'), sum(wins, 'winCents'), played.wins]).toEqual([
      spun.winCents,
      spun.winCents,
      wins,
    ]);

    const { key } = (await house.commits(played.receipt.stream)).at(-1);
    await publishSlot(house, game, { ...HARBOUR, pays: {}, coinCents: [2] }, false);
    expect(await (await house.instance()).as('ann').spin({ id, game, coinCents: 5 }, { key })).toEqual(played);
  });

  test('takes the smallest coin by default, and refuses an unknown game or coin by name', async () => {
    const { house, ann } = await houseWithHarbour();
    await publishSlot(house, game, { ...HARBOUR, coinCents: [25, 2, 5] });
    expect((await ann.spin({ id, game, stakeCents: 24 })).events[0].coinCents).toBe(2);
    for (const [input, path] of [
      [{ game: 'poker' }, 'game'],
      [{ game, coinCents: 1 }, 'coinCents'],
      [{ game: 'classic', coinCents: 1 }, 'coinCents'],
    ]) {
      await expect(ann.spin({ id, ...input })).rejects.toMatchObject({
        status: 400,
        code: 'invalid_request',
        errors: [{ path }],
      });
    }
    await expect(ann.spin({ id, game, stakeCents: 12 })).rejects.toMatchObject({ code: 'stake_changed' });
  });

  test('is one call, meets a new revision within 5 seconds, and never goes back to an earlier one', async () => {
    const { house, ann } = await houseWithHarbour();
    const [second, third] = [await house.instance(), await house.instance()];
    const revisionOn = async (instance, who = 'ann') => (await instance.as(who).spin({ id, game })).events[0].revision;
    await house.as('bo').enrol({ name: 'Bo' });
    expect([await revisionOn(second), await revisionOn(third, 'bo')]).toEqual([1, 1]);
    await publishSlot(house);
    expect([await revisionOn(house), await revisionOn(second), await revisionOn(third, 'bo')]).toEqual([2, 2, 1]);
    house.clock.offsetMs = 4999;
    expect(await revisionOn(third, 'bo')).toBe(2);

    await ann.spin({ id, game });
    house.wire.calls.length = 0;
    await ann.spin({ id, game });
    expect(house.wire.calls.map(({ operation }) => operation)).toEqual(['PutItem']);
  });

  test("is totalled, exported with its slot, proved, and reported beside the slot's exact return", async () => {
    const { house, ann, player } = await houseWithHarbour();
    await publishSlot(house, 'constructor', { ...HARBOUR, costCoins: 10 });
    await publishSlot(house, 'unplayed');
    const spins = [];
    for (const name of [game, 'constructor', game])
      spins.push(...(await ann.spin({ id, game: name, count: 100 })).events);
    const totals = { spins: 300, stakedCents: 3400, wonCents: sum(spins, 'winCents') };
    expect((await ann.getReport({ id })).games.slots).toEqual(totals);
    expect(house.logs.findLast((line) => line.slot)).toMatchObject({
      game: 'slots',
      slot: game,
      spins: 100,
      stakeCents: 1200,
    });

    await revealSeeds(house.manager);
    const [own, whole] = [await house.exported({ player: player.id }), await house.exported()];
    expect(new Set(commitsOf(own).map(({ stream }) => stream))).toEqual(
      new Set([player.stream, 'slot-harbour', 'slot-constructor']),
    );
    expect(await verify(fileOf(own))).toMatchObject({ ok: true, player: player.id, draws: { proved: 300 } });
    expect(await verify(fileOf(whole), { against: fileOf(own) })).toMatchObject({ ok: true, streams: 4 });
    const { returns, statements } = await report(fileOf(own));
    expect(statements).toMatchObject([{ stakedCents: 3400, wonCents: totals.wonCents }]);
    expect(returns).toMatchObject([
      { game, plays: 200, exact: expect.closeTo(0.800324675, 8), agrees: true },
      { game: 'constructor', plays: 100, exact: expect.closeTo(0.96038961, 8), agrees: true },
    ]);
    expect(returns[0].high - returns[0].observed).toBeLessThan(1.1);

    await alterItem(house, 'slot-harbour', 1, () => ({ snapshot: Buffer.from('rubbish') }));
    expect(await rebuild(house)).toMatchObject({
      wrongSnapshots: [{ stream: 'slot-harbour', repaired: true }],
      faults: [],
    });
  });
});
