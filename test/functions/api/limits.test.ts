import { describe, expect, test } from 'vitest';
import { verify } from '../../../domain/audit/verify.ts';
import { commitsOf, resealed } from '../../support/forgery.ts';
import { fileOf, rebuild, testHouse } from '../../support/house.ts';
import { rulesWith } from '../../support/player.ts';

const id = 'me';
const HOUR_MS = 3_600_000;
const LOSS = [0, 1, 2, 3, 4, 5, 6, 0, 1];
const TRIPLE = [0, 0, 0, 1, 2, 3, 4, 5, 6];

/** Ann has $50 in the machine and bets $1. */
async function annAt(now, settings = {}) {
  const house = await testHouse();
  house.clock.set(now);
  const publish = async (changes) =>
    house.manager.publishRules({ revision: (await house.manager.getGames()).revision, rules: rulesWith(changes) });
  await publish(settings);
  const ann = house.as('ann');
  const { player } = await ann.enrol({ name: 'Ann' });
  await ann.addMoney({ id, amountCents: 5000 });
  const spin = (more) => ann.spin({ id, game: 'bandit', ...more });
  const refusal = (call = spin) =>
    call().then(
      () => null,
      ({ code, retryAt }) => ({ code, ...(retryAt && { retryAt }) }),
    );
  async function expectSound() {
    expect((await verify(fileOf(await house.exported()))).faults).toEqual([]);
    expect(await rebuild(house, { check: true })).toMatchObject({ wrongSnapshots: [], faults: [] });
  }
  return { house, ann, player, publish, spin, refusal, expectSound };
}

const reached = (retryAt) => ({ code: 'play_limit_reached', ...(retryAt && { retryAt }) });

test('each tighter limit holds at once, and each looser one after its own 24 hours', async () => {
  const { house, ann, spin, refusal, expectSound } = await annAt('2026-12-25T10:00:00Z');
  await spin();
  const none = { maxStakeCents: null, dailyStakeCents: null, dailyLossCents: null };
  const today = { stakedCents: 0, lostCents: 0 };
  expect(await ann.getLimits({ id })).toEqual({
    inForce: none,
    pending: null,
    today,
    breakUntil: null,
    suspended: false,
  });

  await ann.setLimits({ id, maxStakeCents: 99, dailyStakeCents: 1000, dailyLossCents: 500 });
  expect(await refusal()).toEqual(reached());
  await ann.setLimits({ id, maxStakeCents: null, dailyStakeCents: 900, dailyLossCents: 500 });
  house.clock.advance(HOUR_MS);
  await ann.setLimits({ id, dailyLossCents: 600 });
  expect(await ann.getLimits({ id })).toMatchObject({
    inForce: { maxStakeCents: 99, dailyStakeCents: 900, dailyLossCents: 500 },
    pending: {
      ...{ maxStakeCents: null, dailyStakeCents: 900, dailyLossCents: 600 },
      from: { maxStakeCents: '2026-12-26T10:00:00.000Z', dailyLossCents: '2026-12-26T11:00:00.000Z' },
    },
    today,
  });
  house.clock.set('2026-12-26T09:59:59.999Z');
  expect(await refusal()).toEqual(reached());
  house.clock.advance(1);
  await spin();

  // Asking for the limit in force takes the looser one back, and no change clears the day's counts.
  await ann.setLimits({ id, dailyLossCents: 500 });
  house.clock.advance(2 * HOUR_MS);
  expect(await ann.getLimits({ id })).toMatchObject({
    inForce: { dailyLossCents: 500 },
    pending: null,
    today: { stakedCents: 100 },
  });
  await expectSound();
});

test("the stricter of the player's limit and the house's ceiling wins", async () => {
  const { ann, spin } = await annAt('2026-12-25T10:00:00Z', { maxStakeCents: 200 });
  await ann.changeBet({ id, amountCents: 201 });
  await ann.setLimits({ id, maxStakeCents: 500 });
  await expect(spin()).rejects.toThrow("over the house's limit of $2.00");
  await ann.setLimits({ id, maxStakeCents: 150 });
  await expect(spin()).rejects.toThrow('over your own limit of $1.50');
  await ann.changeBet({ id, amountCents: 150 });
  expect((await spin()).events[0].stakeCents).toBe(150);
});

test('a loss is stakes minus wins, and a spin is refused before its draw if losing it would pass the limit', async () => {
  const { house, ann, spin, refusal } = await annAt('2026-12-25T10:00:00Z');
  await ann.setLimits({ id, dailyLossCents: 150 });
  house.forceNextDraw(TRIPLE);
  await spin();
  expect((await ann.getLimits({ id })).today).toEqual({ stakedCents: 100, lostCents: -200 });
  for (let spins = 0; spins < 3; spins++) {
    house.forceNextDraw(LOSS);
    await spin();
  }
  const { nonce } = (await ann.getPlayer({ id })).fairness;
  expect(await refusal()).toEqual(reached('2026-12-26T00:00:00.000Z'));
  expect((await ann.getPlayer({ id })).fairness.nonce).toBe(nonce);
});

test('no batch, second tab or race stakes more than the limit, and a spin still takes one call', async () => {
  const { house, ann, spin, expectSound } = await annAt('2026-12-25T10:00:00Z');
  await ann.setLimits({ id, dailyStakeCents: 1250 });
  house.wire.calls.length = 0;
  await spin();
  expect(house.wire.calls.map(({ operation }) => operation)).toEqual(['PutItem']);
  const tabs = [ann, (await house.instance()).as('ann'), (await house.instance()).as('ann')];
  const tries = [...tabs, ...tabs].map((tab, at) => tab.spin({ id, game: at % 2 ? 'classic' : 'bandit', count: 5 }));
  expect((await Promise.allSettled(tries)).flatMap(({ value }) => value?.events ?? [])).toHaveLength(11);
  await expectSound();
});

test.each([
  ['an ordinary day', 'Europe/Paris', '2026-12-24T23:00:00Z', '2026-12-25T23:00:00.000Z'],
  ['a day of 23 hours', 'Europe/Paris', '2027-03-27T23:00:00Z', '2027-03-28T22:00:00.000Z'],
  ['a day of 25 hours', 'Europe/Paris', '2027-10-30T22:00:00Z', '2027-10-31T23:00:00.000Z'],
  ['a day whose midnight is skipped', 'America/Havana', '2027-03-13T05:00:00Z', '2027-03-14T05:00:00.000Z'],
])('the counts clear at the end of %s, and not before', async (_, timeZone, start, end) => {
  const { house, ann, spin, refusal, expectSound } = await annAt(start, { prize: { timeZone } });
  await ann.setLimits({ id, dailyStakeCents: 100 });
  await spin();
  house.clock.set(Date.parse(end) - 1);
  expect(await refusal()).toEqual(reached(end));
  house.clock.advance(1);
  expect((await ann.getLimits({ id })).today.stakedCents).toBe(0);
  expect([await refusal(), (await refusal()).code]).toEqual([null, 'play_limit_reached']);
  await expectSound();
});

test("after a change of the house's time zone, the counts wait for midnight in both zones", async () => {
  const { house, ann, publish, spin, refusal, expectSound } = await annAt('2026-12-25T10:00:00Z');
  await ann.setLimits({ id, dailyStakeCents: 200 });
  await spin();
  // It is the 26th in Auckland from 11:00 UTC.
  await publish({ prize: { timeZone: 'Pacific/Auckland' } });
  house.clock.set('2026-12-25T12:00:00Z');
  expect((await spin({ count: 9 })).events).toMatchObject([
    { type: 'Spun' },
    { type: 'LimitsZoneChanged', stakedCents: 200 },
  ]);
  house.clock.set('2026-12-26T00:00:00Z');
  expect(await refusal()).toEqual(reached('2026-12-26T11:00:00.000Z'));

  await publish({});
  await ann.setLimits({ id, dailyStakeCents: 200 });
  expect(await refusal()).toEqual(reached('2026-12-26T11:00:00.000Z'));
  house.clock.set('2026-12-26T11:00:00Z');
  expect((await spin({ count: 9 })).events).toMatchObject([{ type: 'Spun' }, { type: 'Spun' }]);
  await expectSound();
});

describe.each([
  [
    'on a break',
    { code: 'on_break', retryAt: '2026-12-28T10:00:00.000Z' },
    ({ ann }) => ann.startBreak({ id, days: 3 }),
  ],
  [
    'suspended',
    { code: 'suspended' },
    ({ house, player }) => house.manager.changeSuspension({ id: player.id, suspended: true, reason: 'Rude' }),
  ],
])('a player who is %s', (_, expected, stop) => {
  test('cannot play, add money or claim a bonus, and can do all the rest', async () => {
    const table = await annAt('2026-12-25T10:00:00Z', { dailyBonusCents: 100 });
    const { house, ann, player, refusal, expectSound } = table;
    await ann.startTurn({ id, games: 2 });
    await stop(table);
    for (const [name, fields] of [
      ['spin', { game: 'bandit' }],
      ['spin', { game: 'prize' }],
      ['startTurn', { games: 1 }],
      ['addMoney', { amountCents: 1 }],
      ['claimBonus', {}],
    ]) {
      expect(await refusal(() => ann[name]({ id, ...fields })), name).toEqual(expected);
    }
    await ann.rotateSeed({ id });
    expect((await ann.cashOut({ id })).player.walletCents).toBe(10_000);

    await house.manager.changeSuspension({ id: player.id, suspended: false, reason: 'Sorry' });
    expect(await refusal(() => ann.claimBonus({ id }))).toEqual(expected.code === 'on_break' ? expected : null);
    house.clock.set('2026-12-28T10:00:00Z');
    await ann.spin({ id, game: 'prize' });
    await expectSound();
  });
});

test('no shorter break, and no correction of the clock, ends a break or clears the counts', async () => {
  const { house, ann, player, spin, refusal, expectSound } = await annAt('2026-12-25T10:00:00Z');
  await ann.setLimits({ id, dailyStakeCents: 100 });
  await spin();
  await ann.setLimits({ id, dailyStakeCents: null });
  await ann.startBreak({ id, days: 30 });
  house.clock.advance(HOUR_MS);
  expect((await ann.startBreak({ id, days: 1 })).events).toEqual([
    { type: 'BreakStarted', until: '2027-01-24T10:00:00.000Z' },
  ]);
  const before = await ann.getLimits({ id });

  house.clock.set('2026-08-01T00:00:00Z');
  await house.manager.correctClock({ id: player.id, reason: 'Wrong clock' });
  house.clock.set('2026-12-25T11:01:00Z');
  expect(await ann.getLimits({ id })).toEqual(before);
  expect(await refusal()).toEqual({ code: 'on_break', retryAt: '2027-01-24T10:00:00.000Z' });
  await expectSound();
});

describe('verify proves that the house honoured', () => {
  const limit = (changes) => (commits) => Object.assign(commits.LimitsSet.events[0], changes);
  const inPlaceOfLimits = (event) => (commits) => Object.assign(commits.LimitsSet, { events: [event] });
  test.each([
    ['a limit on the stake', limit({ maxStakeCents: 99 }), 'play_limit_reached'],
    ["a limit on the day's stakes", limit({ dailyStakeCents: 199 }), 'play_limit_reached'],
    ["a limit on the day's loss", limit({ dailyLossCents: 199 }), 'play_limit_reached'],
    ['a limit in the middle of a batch', limit({ dailyStakeCents: 399 }), 'events: expected'],
    [
      'its own ceiling',
      (commits) => Object.assign(commits.RulesPublished.events[0].rules, { maxStakeCents: 99 }),
      'play_limit_reached',
    ],
    ['a break', inPlaceOfLimits({ type: 'BreakStarted', until: '2026-12-26T10:00:00.000Z' }), 'on_break'],
    ['a suspension', inPlaceOfLimits({ type: 'SuspensionChanged', suspended: true, reason: 'Rude' }), 'suspended'],
  ])('%s', async (_, forge, cause) => {
    const { house, ann, player, spin } = await annAt('2026-12-25T10:00:00Z', { maxStakeCents: 1000 });
    await ann.setLimits({ id, maxStakeCents: 100, dailyStakeCents: 400, dailyLossCents: 400 });
    for (const count of [1, 1, 2]) {
      house.forceNextDraw(LOSS);
      await spin({ count });
    }
    const commits = commitsOf(await house.exported());
    expect((await verify(fileOf(resealed(commits)))).faults).toEqual([]);
    forge(Object.fromEntries(commits.map((commit) => [commit.events[0].type, commit])));
    expect((await verify(fileOf(resealed(commits)))).faults).toMatchObject([
      { stream: player.stream, message: expect.stringContaining(cause) },
    ]);
  });

  test('a ceiling, even against a spin that names the rules from before it', async () => {
    const { house, publish, spin } = await annAt('2026-12-25T10:00:00Z');
    house.clock.advance(HOUR_MS);
    await spin();
    await publish({ maxStakeCents: 99 });
    const commits = commitsOf(await house.exported());
    const faultsIfPublishedAt = async (at) =>
      (await verify(fileOf(resealed(commits.with(-1, { ...commits.at(-1), at }))))).faults;
    expect(await faultsIfPublishedAt('2026-12-25T10:59:56.000Z')).toEqual([]);
    expect(await faultsIfPublishedAt('2026-12-25T10:30:00.000Z')).toMatchObject([
      { version: 3, message: expect.stringContaining('revision 2') },
    ]);
  });

  test('the wait for a looser limit, and that only the player set it', async () => {
    const { house, ann, spin } = await annAt('2026-12-25T10:00:00Z');
    for (const maxStakeCents of [50, null]) await ann.setLimits({ id, maxStakeCents });
    house.clock.advance(24 * HOUR_MS);
    await spin();
    const faultAfter = async (type, changes) => {
      const commits = commitsOf(await house.exported());
      Object.assign(
        commits.findLast(({ events }) => events[0].type === type),
        changes,
      );
      return (await verify(fileOf(resealed(commits)))).faults[0].message;
    };
    expect(await faultAfter('Spun', { at: '2026-12-26T09:59:59.999Z' })).toContain('play_limit_reached');
    expect(await faultAfter('LimitsSet', { actor: 'mia' })).toContain('actor');
  });
});

test('a refusal carries its amounts, and a time only if waiting would help', async () => {
  const house = await testHouse();
  const ann = house.as('ann');
  const { id } = (await ann.enrol({ name: 'Ann' })).player;
  const refusal = (request) =>
    request.then(expect.fail, ({ amounts, retryAt }) => ({ ...amounts, mayWait: Boolean(retryAt) }));
  const spinAt = (amountCents) =>
    refusal(ann.changeBet({ id, amountCents }).then(() => ann.spin({ id, game: 'bandit' })));

  expect(await spinAt(100)).toEqual({ amountCents: 100, purse: 'machine', balanceCents: 0, mayWait: false });
  const tooMuch = { amountCents: 10_001, purse: 'wallet', balanceCents: 10_000, mayWait: false };
  expect(await refusal(ann.addMoney({ id, amountCents: 10_001 }))).toEqual(tooMuch);
  expect(await refusal(house.manager.chargeCredit({ id, amountCents: 10_001, reason: 'A hat' }))).toEqual(tooMuch);

  await house.manager.publishRules({ revision: 0, rules: rulesWith({ maxStakeCents: 900 }) });
  expect(await spinAt(901)).toEqual({ amountCents: 901, limit: 'houseMaxStakeCents', limitCents: 900, mayWait: false });
  await ann.setLimits({ id, maxStakeCents: 800, dailyStakeCents: 350, dailyLossCents: 300 });
  house.forceNextDraw([1, 2, 3, 1, 2, 3, 1, 2, 3]);
  await ann.spin({ id, game: 'classic' });
  expect(await spinAt(801)).toEqual({ amountCents: 801, limit: 'maxStakeCents', limitCents: 800, mayWait: false });
  const daily = { usedCents: 100, limit: 'dailyLossCents', limitCents: 300 };
  expect(await spinAt(201)).toEqual({ ...daily, amountCents: 201, mayWait: true });
  // The day's stakes refuse this one first, but no day has room for its loss.
  expect(await spinAt(301)).toEqual({ ...daily, amountCents: 301, mayWait: false });
});
