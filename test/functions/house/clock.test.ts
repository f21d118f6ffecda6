import { describe, expect, test } from 'vitest';
import { verify } from '../../../domain/audit/verify.ts';
import { report } from '../../../domain/report/report.ts';
import { fileOf, rebuild, testHouse } from '../../support/house.ts';
import { rulesWith } from '../../support/player.ts';

const id = 'me';
const at = (day) => `2026-12-${day}T12:00:00.000Z`;
const NEXT_YEAR = '2027-12-21T12:00:00.000Z';

/** Versions 1 to 4: one on the 20th, and three dated a year ahead, of which the last was made on the 22nd. */
async function houseWhoseClockRanAhead() {
  const house = await testHouse();
  const ann = house.as('ann');
  house.clock.frozenAt = at(20);
  await house.manager.publishRules({
    revision: 0,
    rules: rulesWith({ dailyBonusCents: 5, prize: { turnsPerDay: 1 } }),
  });
  const { player } = await ann.enrol({ name: 'Ann' });
  house.clock.frozenAt = NEXT_YEAR;
  await ann.startTurn({ id, games: 1 });
  await house.manager.grantCredit({ id: player.id, amountCents: 5, reason: 'Luck' });
  house.clock.frozenAt = at(22);
  await house.manager.voidTurn({ id: player.id, reason: 'Left' });
  house.clock.frozenAt = at(24);
  return { house, ann, player, correct: () => house.manager.correctClock({ id: player.id, reason: 'Flat battery' }) };
}

const codeOf = (call) =>
  call.then(
    () => 'accepted',
    ({ code }) => code,
  );

test('a clock that is behind the history stops play, breaks and limits, and nothing else', async () => {
  const { house, ann, player } = await houseWhoseClockRanAhead();
  const bo = house.as('bo');
  await bo.enrol({ name: 'Bo' });
  const stored = house.items.length;
  // Another instance knows only Ann's own history.
  for (const who of [ann, bo, (await house.instance()).as('ann')]) {
    const calls = [
      who.spin({ id, game: 'classic' }),
      who.startTurn({ id, games: 1 }),
      who.addMoney({ id, amountCents: 1 }),
      who.claimBonus({ id }),
      who.startBreak({ id, days: 1 }),
      who.setLimits({ id, maxStakeCents: 1 }),
    ];
    expect(await Promise.all(calls.map(codeOf))).toEqual(Array(6).fill('clock_wrong'));
  }
  expect(house.items).toHaveLength(stored);
  const why = /says 2026-12-24 12:00 UTC, but its history already reaches 2027-12-21 12:00 UTC.*correct-clock/;
  await expect(ann.spin({ id, game: 'classic' })).rejects.toThrow(why);
  await expect(ann.getHealth()).rejects.toThrow(why);

  await ann.cashOut({ id });
  await house.manager.changeSuspension({ id: player.id, suspended: true, reason: 'Rude' });
  await house.manager.removePlayer({ id: player.id });
});

test('clocks may differ by five minutes', async () => {
  const house = await testHouse();
  house.clock.set('2026-12-20T12:05:00Z');
  await house.manager.enrol({ name: 'Mia' });
  function spinAt(time) {
    house.clock.set(time);
    return codeOf(house.manager.spin({ id, game: 'classic' }));
  }
  expect([await spinAt(at(20)), await spinAt('2026-12-20T11:59:59Z')]).toEqual(['accepted', 'clock_wrong']);
});

test('a correction, made on any instance, lets everyone in again', async () => {
  const { house, ann, player, correct } = await houseWhoseClockRanAhead();
  const { events } = await (await house.instance()).manager.correctClock({ id: player.id, reason: 'Flat battery' });
  expect(events).toMatchObject([{ type: 'ClockCorrected', from: NEXT_YEAR, to: at(24) }]);
  expect(await ann.getHealth()).toEqual({ status: 'ok' });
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

describe('a clock that was 40 days ahead', () => {
  /** Ann does `first` on the 1st. Then comes `meanwhile`, and an hour after the first, the clock is right again. */
  async function after(first, meanwhile) {
    const house = await testHouse();
    const ann = house.as('ann');
    house.clock.set(at('01'));
    const { player } = await ann.enrol({ name: 'Ann' });
    await first(ann);
    house.clock.advance(40 * 86_400_000);
    await meanwhile({ ann, manager: house.manager, player });
    house.clock.set('2026-12-01T13:00:00Z');
    const spin = () => codeOf(ann.spin({ id, game: 'classic' }));
    const [spinBefore, limitsBefore] = [await spin(), await ann.getLimits({ id })];
    await house.manager.correctClock({ id: player.id, reason: 'Wrong year' });
    expect((await verify(fileOf(await house.exported()))).faults).toEqual([]);
    return { house, spin, spinBefore, limitsBefore };
  }
  const grant = ({ manager, player }) => manager.grantCredit({ id: player.id, amountCents: 1, reason: 'Luck' });
  async function loosen(ann) {
    for (const maxStakeCents of [1, 500]) await ann.setLimits({ id, maxStakeCents });
  }

  test('shortens no break', async () => {
    const { house, spin, spinBefore, limitsBefore } = await after((ann) => ann.startBreak({ id, days: 30 }), grant);
    expect([spinBefore, limitsBefore.breakUntil, await spin()]).toEqual(['clock_wrong', at(31), 'on_break']);
    house.clock.set(at(31));
    expect(await spin()).toBe('accepted');
  });

  test("shortens no looser limit's wait", async () => {
    const { house, spin, spinBefore } = await after(loosen, grant);
    expect([spinBefore, await spin()]).toEqual(['clock_wrong', 'play_limit_reached']);
    house.clock.set(at('02'));
    expect(await spin()).toBe('accepted');
  });

  test.each([{ dailyLossCents: 9000 }, { maxStakeCents: 500 }, { maxStakeCents: null }])(
    'leaves no looser limit in force, though %o was set under it',
    async (limits) => {
      const { spin } = await after(loosen, ({ ann }) => ann.setLimits({ id, ...limits }));
      expect(await spin()).toBe('play_limit_reached');
    },
  );
});

test('a break is not taken under a clock that is a year behind, so it is never over at once', async () => {
  const house = await testHouse();
  house.clock.set(at('01'));
  await house.as('ann').enrol({ name: 'Ann' });
  house.clock.set('2025-12-20T12:00:00Z');
  await house.as('bo').enrol({ name: 'Bo' });
  const takeBreak = (name) => house.as(name).startBreak({ id, days: 7 });
  expect([await codeOf(takeBreak('ann')), await codeOf(takeBreak('bo'))]).toEqual(['clock_wrong', 'clock_wrong']);
  house.clock.set(at(20));
  expect((await takeBreak('bo')).events).toEqual([{ type: 'BreakStarted', until: at(27) }]);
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
