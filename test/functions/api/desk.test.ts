import { expect, test } from 'vitest';
import { everyItem } from '../../../api/client/client.ts';
import { summaryTables } from '../../../clients/summary-tables.ts';
import { verify } from '../../../domain/audit/verify.ts';
import { report } from '../../../domain/report/report.ts';
import { SAMPLES_ACTOR } from '../../../domain/streams.ts';
import { collect, fileOf, rebuild, testHouse } from '../../support/house.ts';
import { rulesWith } from '../../support/player.ts';

const all = (list, query) => collect(everyItem((cursor) => list({ ...query, cursor })));

/** Plays the one game of an open turn as a triple, and wins so many of its twelve flips. */
function finishWith(house, id, wins) {
  house.forceNextDraw([0, 0, 0]);
  house.forceNextDraw(Array.from({ length: 12 }, (_, flip) => Number(flip < wins)));
  return house.manager.spin({ id, game: 'prize' });
}

async function win(house, id, wins) {
  await house.manager.startTurn({ id, games: 1 });
  return finishWith(house, id, wins);
}

test('a turn wins the best prize that it reaches, under the rules that it began with', async () => {
  const house = await testHouse();
  const { manager } = house;
  const { id } = (await manager.addWalkIn({ name: 'Ann' })).player;
  await manager.startTurn({ id, games: 1 });
  const publish = (winsNeeded) => manager.publishRules({ revision: 0, rules: rulesWith({ prize: { winsNeeded } }) });
  await expect(publish([1, 2, null, 2, 5, 6])).rejects.toThrow('rules.prize.winsNeeded must rise');
  await expect(publish([1, 2, 3, 4, 5, 13])).rejects.toThrow('from 1 to 12');
  const { odds } = await publish([2, 3, null, 5, 9, null]);
  expect(odds.prize.turns[0].prizes.map(Boolean)).toEqual([true, true, false, true, true, false]);

  const names = [(await finishWith(house, id, 12)).prizeName];
  for (const wins of [1, 4, 12]) names.push((await win(house, id, wins)).prizeName);
  expect(names).toEqual(['Bicycle', undefined, 'Keychain', 'Headphones']);
  expect((await manager.listTurns({ id })).items.map(({ prize }) => prize)).toEqual([5, 2, null, 6]);
  expect((await verify(fileOf(await house.exported()))).faults).toEqual([]);
});

test('a substitute settles the prize that is owed, and takes the other from the shelf', async () => {
  const house = await testHouse();
  const { manager } = house;
  const { id } = (await manager.addWalkIn({ name: 'Ann' })).player;
  for (const prize of [5, 6]) await manager.restock({ prize, quantity: 2 });
  await win(house, id, 6);
  await expect(manager.redeemPrize({ id, prize: 6, instead: 6 })).rejects.toThrow('instead must be another prize');
  await expect(manager.redeemPrize({ id, prize: 5, instead: 6 })).rejects.toMatchObject({ code: 'nothing_to_redeem' });
  await manager.redeemPrize({ id, prize: 6, instead: 5 });
  await house.booked();
  expect((await manager.getPrizeTotals()).prizes.slice(4)).toMatchObject([
    { onHand: 1, owed: 0, stock: 1, awardedEver: 0 },
    { onHand: 2, owed: 0, stock: 2, awardedEver: 1 },
  ]);
  expect(await verify(fileOf(await house.exported()))).toMatchObject({ ok: true, bookings: 2 });
  expect(await rebuild(house, { check: true })).toMatchObject({ wrongSnapshots: [], faults: [] });
});

test("a voided turn wins nothing, and still counts among the day's turns", async () => {
  const house = await testHouse();
  const [ann, desk] = [house.as('ann'), house.as('al', 'attendant')];
  await house.manager.publishRules({ revision: 0, rules: rulesWith({ prize: { turnsPerDay: 1 } }) });
  const { id } = (await ann.enrol({ name: 'Ann' })).player;
  await ann.startTurn({ id, games: 5 });
  await ann.spin({ id, game: 'prize' });
  expect(await desk.voidTurn({ id, reason: 'Left' })).toMatchObject({
    events: [{ type: 'TurnVoided', reason: 'Left' }],
    player: { turn: null },
  });
  await expect(desk.voidTurn({ id, reason: 'Left' })).rejects.toMatchObject({ code: 'no_turn_in_progress' });
  await expect(ann.startTurn({ id, games: 5 })).rejects.toMatchObject({ code: 'daily_limit_reached' });
  expect((await verify(fileOf(await house.exported()))).faults).toEqual([]);
});

test('open turns and prizes owed are listed in a few calls, under the names that they were won by', async () => {
  const house = await testHouse();
  const { manager, wire } = house;
  const ids = [];
  for (let n = 0; n < 12; n++)
    ids.push((await manager.addWalkIn({ profile: { displayName: `Visitor ${n}` } })).player.id);
  for (const id of ids.slice(0, 8)) await manager.startTurn({ id, games: 1 });
  await manager.voidTurn({ id: ids[0], reason: 'Left' });
  await manager.removePlayer({ id: ids[1] });
  await finishWith(house, ids[2], 0);
  const winner = ids[8];
  for (const wins of [6, 6, 1]) await win(house, winner, wins);
  await manager.publishRules({
    revision: 0,
    rules: rulesWith({ prize: { names: ['a', 'b', 'c', 'd', 'e', 'Pencil'] } }),
  });
  await win(house, winner, 6);
  for (const prize of [6, 1]) await manager.redeemPrize({ id: winner, prize });
  await manager.removePlayer({ id: winner });
  await house.booked();

  const open = await all(manager.listOpenTurns, { limit: 2 });
  expect(open.map(({ playerId }) => playerId)).toEqual(ids.slice(3, 8).sort());
  expect(open[0]).toMatchObject({
    games: 1,
    startedBy: 'mia',
    profile: { displayName: expect.stringMatching(/^Visitor/) },
  });
  wire.calls.length = 0;
  expect((await manager.listOpenTurns()).items).toEqual(open);
  expect(wire.calls).toHaveLength(5);
  expect(await all(manager.listOwedPrizes)).toMatchObject([
    {
      playerId: winner,
      removed: true,
      profile: { displayName: 'Visitor 8' },
      prizes: [
        { prize: 6, prizeName: 'Bicycle', owed: 1 },
        { prize: 6, prizeName: 'Pencil', owed: 1 },
      ],
    },
  ]);
});

test('a void or a game that names a version is for the turn that was open then, and no other', async () => {
  const house = await testHouse();
  const { manager } = house;
  const { id, version: beforeAny } = (await manager.addWalkIn({ name: 'Ann' })).player;
  const { version } = (await manager.startTurn({ id, games: 3 })).player;
  const commands = [
    (version) => manager.voidTurn({ id, reason: 'Left', version }),
    (version) => manager.spin({ id, game: 'prize', version }),
  ];
  async function expectRefused(version, code) {
    for (const send of commands) await expect(send(version)).rejects.toMatchObject({ code });
  }
  await expectRefused(beforeAny, 'turn_changed');
  await expectRefused(version + 1, 'invalid_request');
  await manager.spin({ id, game: 'prize', version });
  await manager.spin({ id, game: 'prize', version });
  const voided = await manager.voidTurn({ id, reason: 'Left', version }, { key: 'void' });
  await expectRefused(version, 'turn_changed');
  await expectRefused(voided.player.version, 'no_turn_in_progress');

  await manager.startTurn({ id, games: 3 });
  await expectRefused(version, 'turn_changed');
  expect(await manager.voidTurn({ id, reason: 'Left', version }, { key: 'void' })).toEqual(voided);
  await expect(manager.spin({ id, game: 'classic', version })).rejects.toThrow('version is only for the prize game');
  expect((await manager.getPlayer({ id })).turn).toEqual({ games: 3, played: 0, points: 0 });
});

test("a player's report and the day's name each substitute as it was called when it was given", async () => {
  const house = await testHouse();
  const { manager } = house;
  const { id } = (await manager.addWalkIn({ name: 'Ann' })).player;
  await manager.restock({ prize: 6, quantity: 10 });
  for (let wins = 0; wins < 3; wins++) await win(house, id, 6);
  await manager.redeemPrize({ id, prize: 6, instead: 3 });
  house.clock.offsetMs += 1000;
  const names = ['Sticker', 'Keychain', 'Cup', 'T-shirt', 'Headphones', 'Pencil'];
  await manager.publishRules({ revision: 0, rules: rulesWith({ prize: { names } }) });
  await manager.redeemPrize({ id, prize: 6, instead: 6 });
  await house.booked();

  expect((await manager.getReport({ id })).substitutions).toMatchObject([
    { prize: 6, prizeName: 'Bicycle', instead: 6, insteadName: 'Pencil' },
    { prize: 6, prizeName: 'Bicycle', instead: 3, insteadName: 'Mug' },
  ]);
  expect((await manager.getPrizeTotals()).prizes[5]).toMatchObject({ onHand: 9, owed: 1, stock: 8 });
  const file = fileOf(await house.exported());
  expect((await verify(file)).faults).toEqual([]);
  const { rows, notes } = summaryTables((await report(file)).summary, 'UTC')[1];
  expect(rows).toContainEqual(['Mug', 0, 1, 0, 0, '', '']);
  expect(rows.slice(-2)).toEqual([
    ['Bicycle', 3, 0, 2, 1, '', ''],
    ['Pencil', 0, 1, 0, 0, 9, 8],
  ]);
  expect(notes).toContain(
    '"Bicycle" was renamed "Pencil", and they share one stock. Left is what remains after the 1 owed as "Bicycle" too.',
  );
});

test("a day's turns add up through removals and midnight, and a sample player is no visitor until they play", async () => {
  const house = await testHouse();
  const { manager } = house;
  const ids = [];
  for (const name of ['A', 'B', 'C', 'D', 'E', 'F'])
    ids.push((await house.as(SAMPLES_ACTOR, 'manager').addWalkIn({ name })).player.id);
  for (const id of ids.slice(0, 3)) await manager.startTurn({ id, games: 1 });
  house.clock.offsetMs += 1000;
  const from = (
    await manager.listCommits({ stream: (await manager.startTurn({ id: ids[3], games: 1 })).player.stream })
  ).items.at(-1).at;
  await finishWith(house, ids[0], 0);
  for (const id of [ids[1], ids[3], ids[4]]) await manager.removePlayer({ id });

  const file = fileOf(await house.exported());
  const ended = { turnsFinished: 1, turnsVoided: 2, turnsOpen: 1, visitorsAdded: 0 };
  const { summary } = await report(file);
  expect(summary).toMatchObject({ ...ended, visitors: 4, turnsCarriedOver: 0, turnsStarted: 4 });
  expect(summary.attendants).toMatchObject([{ actor: 'mia', turnsStarted: 4, turnsVoided: 2 }]);
  const later = (await report(file, { from })).summary;
  expect(later).toMatchObject({ ...ended, turnsCarriedOver: 3, turnsStarted: 1 });
  expect(summaryTables(later, 'UTC')[0].notes).toEqual(['Finished, voided and open include 3 turns started earlier.']);
});

test('the totals tell a shelf that was written off from one that was never counted', async () => {
  const house = await testHouse();
  const isWrittenOff = () => house.booked().then(async () => (await house.manager.getPrizeTotals()).writtenOff);
  await house.manager.resetPrizeTotals();
  expect(await isWrittenOff()).toBe(undefined);
  await house.manager.restock({ prize: 1, quantity: 4 });
  expect(await isWrittenOff()).toBe(undefined);
  await house.manager.restock({ prize: 1, quantity: -4 });
  expect(await isWrittenOff()).toBe(true);
});

test('erasures are listed newest first, and staff actions by a name in any case', async () => {
  const house = await testHouse();
  const ids = [];
  for (const actor of ['Mia', 'Mia (device K7QM)', 'Miao']) {
    const desk = house.as(actor, 'manager');
    ids.unshift((await desk.addWalkIn({ profile: { displayName: 'Guest' } })).player.id);
    expect((await desk.eraseProfile({ id: ids[0] })).player.profileErased).toBe(true);
    house.clock.offsetMs += 1000;
  }
  await house.booked();
  for (const limit of [1, 2, 3])
    expect((await all(house.manager.listErasures, { limit })).map(({ playerId }) => playerId)).toEqual(ids);
  const actions = await all(house.manager.listStaffActions, { actor: 'MIA' });
  expect(actions.map(({ actor }) => actor)).toEqual(['Mia (device K7QM)', 'Mia']);
});

test('rules that give two prizes one name come with a warning, once', async () => {
  const { manager } = await testHouse();
  const rules = rulesWith({ prize: { names: ['Mug', 'b', 'MUG', 'd', 'e', 'f'] } });
  const warning = 'Prizes 1 and 3 are both called "MUG", so the desk and the report cannot tell them apart.';
  expect((await manager.previewRules({ rules })).warnings).toEqual([warning]);
  expect((await manager.publishRules({ revision: 0, rules })).warnings).toContain(warning);
  expect((await manager.previewRules({ rules })).warnings).toEqual([]);
});
