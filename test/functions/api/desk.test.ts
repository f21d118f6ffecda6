import { expect, test } from 'vitest';
import { everyItem } from '../../../api/client/client.ts';
import { verify } from '../../../domain/audit/verify.ts';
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
      profile: { displayName: 'Visitor 8' },
      prizes: [
        { prize: 6, prizeName: 'Bicycle', owed: 1 },
        { prize: 6, prizeName: 'Pencil', owed: 1 },
      ],
    },
  ]);
});
