import { expect } from 'vitest';
import { rebuild, winPrize } from '../../support/house.ts';
import { HARBOUR, publishSlot } from '../../support/slots.ts';

/** Calls every route, and each way of reading that reaches the tables differently. */
export async function useEveryRoute(ann, mia) {
  const id = 'me';
  await ann.enrol({ name: 'Ann' });
  await ann.addMoney({ id, amountCents: 5000 });
  await ann.changeBet({ id, amountCents: 25 });
  for (const game of ['bandit', 'bandit', 'classic']) await ann.spin({ id, game });
  // The second is a replay.
  for (const key of ['twice', 'twice']) await ann.spin({ id, game: 'bandit' }, { key });
  await mia.previewSlot({ definition: HARBOUR });
  await publishSlot({ manager: mia });
  await ann.listSlots();
  await ann.spin({ id, game: 'harbour', count: 5 });
  const { prize, player } = await winPrize(ann, id);
  await ann.cashOut({ id });
  await ann.rotateSeed({ id, clientSeed: 'mine' });
  await mia.restock({ prize, quantity: 3 }, { key: 'delivery' });
  for (const key of ['handed', 'handed']) await mia.redeemPrize({ id: player.id, prize }, { key });
  await mia.grantCredit({ id: player.id, amountCents: 100, reason: 'Birthday' });
  await mia.removePlayer({ id: (await mia.addWalkIn({ name: 'Bo' })).player.id });
  await mia.resetPrizeTotals();
  const cy = { id: (await mia.addWalkIn({ profile: { displayName: 'Cy' } })).player.id };
  await mia.setProfile({ ...cy, displayName: 'Cyrus' });
  await mia.chargeCredit({ ...cy, amountCents: 1, reason: 'A hat' });
  await mia.setLimits({ ...cy, maxStakeCents: 1 });
  await expect(mia.claimBonus(cy)).rejects.toMatchObject({ code: 'game_closed' });
  await mia.startTurn({ ...cy, games: 1 });
  await mia.voidTurn({ ...cy, reason: 'Gone' });
  await mia.startBreak({ ...cy, days: 1 });
  await mia.changeSuspension({ ...cy, suspended: true, reason: 'Test' });
  for (const call of [mia.getLimits, mia.getProfile, mia.eraseProfile]) await call(cy);
  for (const read of [mia.listOpenTurns, mia.listOwedPrizes, mia.listErasures]) await read();
  await mia.listPlayers({ search: 'bo', removed: true });
  await expect(mia.correctClock({ id: player.id, reason: 'Test' })).rejects.toMatchObject({
    code: 'nothing_to_correct',
  });
  const { revision, rules } = await mia.getGames();
  await mia.previewRules({ rules });
  await mia.publishRules({ revision, rules: { ...rules, startingCents: 500 } });

  const now = new Date().toISOString();
  for (const asOf of [{}, { version: 2 }, { at: now }]) await ann.getPlayer({ id, ...asOf });
  for (const span of [{ order: 'desc' }, { to: now }]) await ann.listCommits({ stream: player.stream, ...span });
  for (const read of [ann.getMe, mia.listPlayers, mia.listStreams, mia.getPrizeTotals, ann.getHealth, ann.getOpenApi]) {
    await read();
  }
  await ann.getKeys();
  await ann.getCheckpoint();
  await ann.getConsistencyProof({ from: 0, to: 0 });
  await ann.getReport({ id });
  for (const read of [mia.getFeed, mia.listJournal, mia.getDailyTotals, mia.listStaffActions, mia.getStatus])
    await read();
  await ann.getLeaderboard({ board: 'biggest-win' });
  await mia.listViewRows({ view: 'best-turn' });
  await expect(mia.getViewRow({ view: 'best-turn', id: 'no/such' })).rejects.toThrow('no such row');
  await mia.rebuildView({ view: 'best-turn', generation: 0 });
  await ann.listTurns({ id });
  await rebuild({ manager: mia });
  return prize;
}
