import { expect, test } from 'vitest';
import { verify } from '../../../domain/audit/verify.ts';
import { report } from '../../../domain/report/report.ts';
import { commitsOf, resealed } from '../../support/forgery.ts';
import { fileOf, testHouse } from '../../support/house.ts';
import { rulesWith } from '../../support/player.ts';

const id = 'me';

async function houseWithBonus() {
  const house = await testHouse();
  house.clock.set('2026-12-25T22:59:59.999Z');
  const ann = house.as('ann');
  const { player } = await ann.enrol({ name: 'Ann' });
  await expect(ann.claimBonus({ id })).rejects.toMatchObject({ code: 'game_closed' });
  await house.manager.publishRules({
    revision: 0,
    rules: rulesWith({ dailyBonusCents: 250, prize: { timeZone: 'Europe/Paris' } }),
  });
  return { house, ann, player };
}

test("a bonus is claimed once in the house's day, however many ask at once", async () => {
  const { house, ann } = await houseWithBonus();
  const other = (await house.instance()).as('ann');
  const tries = await Promise.allSettled([ann, other, ann, other].map((client) => client.claimBonus({ id })));
  expect(tries.flatMap(({ value }) => value?.events ?? [])).toEqual([
    { type: 'BonusClaimed', amountCents: 250, rules: 1 },
  ]);
  await expect(ann.claimBonus({ id })).rejects.toMatchObject({
    code: 'daily_limit_reached',
    retryAt: '2026-12-25T23:00:00.000Z',
  });

  house.clock.advance(1);
  expect((await ann.claimBonus({ id })).player).toMatchObject({
    walletCents: 10_500,
    lastBonusAt: '2026-12-25T23:00:00.000Z',
  });
  const commits = commitsOf(await house.exported());
  const second = commits.findLast(({ events }) => events[0].type === 'BonusClaimed');
  second.at = '2026-12-25T22:59:59.999Z';
  expect((await verify(fileOf(resealed(commits)))).faults).toMatchObject([
    { version: 3, message: expect.stringContaining('daily_limit_reached') },
  ]);
});

test('a charge takes only from the wallet, counts once, and is in the statement with the bonus', async () => {
  const { house, ann, player } = await houseWithBonus();
  const shop = house.as('shop', 'service');
  await ann.claimBonus({ id });
  await ann.addMoney({ id, amountCents: 10_000 });
  const charge = (amountCents, key) => shop.chargeCredit({ id: player.id, amountCents, reason: 'A hat' }, { key });
  await expect(charge(251, 'a')).rejects.toMatchObject({ code: 'insufficient_funds' });
  for (const key of ['b', 'b'])
    expect((await charge(250, key)).player).toMatchObject({ walletCents: 0, machineCents: 10_000 });

  const text = await house.exported();
  expect(await verify(fileOf(text))).toMatchObject({ ok: true });
  expect((await report(fileOf(text))).statements).toMatchObject([
    { startingCents: 10_000, bonusCents: 250, chargedCents: 250, closingCents: 10_000 },
  ]);
  const commits = commitsOf(text);
  commits.find(({ actor }) => actor === 'shop').events[0].amountCents++;
  expect((await verify(fileOf(resealed(commits)))).faults).toMatchObject([
    { message: expect.stringContaining('insufficient_funds') },
  ]);
});
