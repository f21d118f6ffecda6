import { expect, test } from 'vitest';
import { verify } from '../../../domain/audit/verify.ts';
import { report } from '../../../domain/report/report.ts';
import { fileOf, rebuild, testHouse } from '../../support/house.ts';
import { rulesWith } from '../../support/player.ts';

const id = 'me';
const at = (day) => `2026-12-${day}T12:00:00.000Z`;
const NEXT_YEAR = '2027-12-21T12:00:00.000Z';

/** Versions 1 to 4: one on the 20th, and three dated a year ahead, of which the last two were made on the 22nd. */
async function houseWhoseClockRanAhead() {
  const house = await testHouse();
  const ann = house.as('ann');
  house.clock.frozenAt = at(20);
  await house.manager.publishRules({ revision: 0, rules: rulesWith({ prize: { turnsPerDay: 1 } }) });
  const { player } = await ann.enrol({ name: 'Ann' });
  house.clock.frozenAt = NEXT_YEAR;
  await house.manager.grantCredit({ id: player.id, amountCents: 5, reason: 'Luck' });
  house.clock.frozenAt = at(22);
  await ann.startTurn({ id, games: 1 });
  await ann.spin({ id, game: 'prize' });
  house.clock.frozenAt = at(24);
  return { house, ann, player, correct: () => house.manager.correctClock({ id: player.id, reason: 'Flat battery' }) };
}

test('the refusal of a turn names the wrong clock, and a correction lets the player in again', async () => {
  const { house, ann, player, correct } = await houseWhoseClockRanAhead();
  await expect(ann.startTurn({ id, games: 1 })).rejects.toMatchObject({
    code: 'daily_limit_reached',
    message: expect.stringMatching(/dated 2027-12-21, which is in the future.*correct-clock/),
  });
  expect((await correct()).events).toMatchObject([{ type: 'ClockCorrected', from: NEXT_YEAR, to: at(24) }]);
  await expect(correct()).rejects.toMatchObject({ code: 'nothing_to_correct' });

  await ann.startTurn({ id, games: 1 });
  await ann.spin({ id, game: 'prize' });
  await expect(ann.startTurn({ id, games: 1 })).rejects.toThrow(/next day starts at midnight/);
  expect((await house.commits(player.stream)).at(-1).at).toBe(at(24));
  await house.booked();
  expect(await rebuild(house)).toMatchObject({ wrongSnapshots: [], faults: [] });
  expect(await verify(fileOf(await house.exported()), { now: at(25) })).toMatchObject({
    faults: [],
    clockCorrections: [{ stream: player.stream, version: 5, actor: 'mia', from: NEXT_YEAR, to: at(24) }],
    datedAhead: [{ stream: player.stream, version: 2, at: NEXT_YEAR, commits: 3, corrected: true }],
  });
});

test('reads by time, and reports, take such commits as made when their clock was corrected', async () => {
  const { house, ann, player, correct } = await houseWhoseClockRanAhead();
  await correct();
  house.clock.frozenAt = NEXT_YEAR;
  await ann.cashOut({ id });
  house.clock.frozenAt = at(26);
  await correct();
  house.clock.frozenAt = at(28);
  await ann.cashOut({ id });

  const versionOn = async (day) => (await ann.getPlayer({ id, at: at(day) })).version;
  expect(await Promise.all([20, 23, 24, 25, 26, 27, 28].map(versionOn))).toEqual([1, 1, 5, 5, 7, 7, 8]);
  const { items } = await ann.listCommits({ stream: player.stream, from: at(25), to: at(27) });
  expect(items.map(({ version }) => version)).toEqual([6, 7]);
  const { grants, statements } = await report(fileOf(await house.exported()), { from: at(23), before: at(25) });
  expect([grants, statements]).toMatchObject([[{ at: at(24) }], [{ openingCents: 10_000, closingCents: 10_005 }]]);
});
