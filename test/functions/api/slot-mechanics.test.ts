// Today's mechanics through the API: bought rounds, what is refused, and the largest rounds.
import { describe, expect, test } from 'vitest';
import { revealSeeds } from '../../../api/client/export.ts';
import { verify } from '../../../domain/audit/verify.ts';
import { report } from '../../../domain/report/report.ts';
import { fileOf, testHouse } from '../../support/house.ts';
import { rulesWith } from '../../support/player.ts';
import { HARBOUR, ORCHARD, publishSlot } from '../../support/slots.ts';

const [id, game] = ['me', 'orchard'];

async function houseWith(definition) {
  const house = await testHouse();
  const ann = house.as('ann');
  const { player } = await ann.enrol({ name: 'Ann' });
  const { odds } = await publishSlot(house, game, definition);
  return { house, ann, player, odds };
}

describe('a bought round', () => {
  test('stakes its own cost, is answered again from its commit, and is reported beside its own return', async () => {
    const { house, ann, odds } = await houseWith(ORCHARD);
    const played = await ann.spin({ id, game, buy: 'bonus', coinCents: 5, stakeCents: 200 }, { key: 'k' });
    expect(played.events).toMatchObject([{ buy: 'bonus', coinCents: 5, stakeCents: 200 }]);
    expect(played.rounds[0].windows[0]).toMatchObject({ freeSpinsLeft: 3, steps: { 0: { type: 'land' } } });
    const again = (await house.instance()).as('ann');
    expect(await again.spin({ id, game, buy: 'bonus', coinCents: 5, stakeCents: 200 }, { key: 'k' })).toEqual(played);
    await expect(ann.spin({ id, game, coinCents: 5, stakeCents: 200 }, { key: 'k' })).rejects.toMatchObject({
      status: 422,
    });
    await ann.spin({ id, game, buy: 'bonus', count: 50 });
    expect((await ann.getReport({ id })).games.slots).toMatchObject({ spins: 51, stakedCents: 2200 });

    const { rtpPercent, marginPercent } = odds;
    expect((await ann.listSlots()).items).toMatchObject([{ rtpPercent, marginPercent }]);
    await revealSeeds(house.manager);
    const exported = fileOf(await house.exported());
    expect(await verify(exported)).toMatchObject({ ok: true, draws: { proved: 51 } });
    const { bonus } = odds.buys;
    expect((await report(exported)).returns).toMatchObject([
      {
        exact: expect.closeTo(bonus.rtpPercent / 100, 9),
        exactMargin: expect.closeTo(bonus.marginPercent / 100, 9),
        agrees: true,
      },
    ]);
  });

  test("counts against the player's limits, the house's ceiling and the wallet", async () => {
    const { house, ann, player } = await houseWith(ORCHARD);
    const codeOf = (input) =>
      ann.spin({ id, game, ...input }).then(
        () => 'played',
        ({ code }) => code,
      );
    const bothOf = async (input = {}) => [await codeOf({ ...input, buy: 'bonus' }), await codeOf(input)];
    expect(await bothOf({ stakeCents: 12 })).toEqual(['stake_changed', 'played']);
    await house.manager.publishRules({ revision: 0, rules: rulesWith({ maxStakeCents: 100 }) });
    expect(await bothOf({ coinCents: 5 })).toEqual(['play_limit_reached', 'played']);

    const none = { maxStakeCents: null, dailyStakeCents: null, dailyLossCents: null };
    for (const limit of Object.keys(none)) {
      const other = house.as(limit);
      await other.enrol({ name: limit });
      await other.setLimits({ id, ...none, [limit]: 39 });
      await expect(other.spin({ id, game, buy: 'bonus' })).rejects.toMatchObject({ code: 'play_limit_reached' });
      await other.spin({ id, game });
    }
    const { walletCents } = await ann.getPlayer({ id });
    await house.manager.chargeCredit({ id: player.id, amountCents: walletCents - 39, reason: 'A hat' });
    expect(await bothOf()).toEqual(['insufficient_funds', 'played']);
  });

  test('must be one that the slot offers', async () => {
    const { house, ann } = await houseWith(ORCHARD);
    await publishSlot(house);
    for (const input of [
      { game, buy: 'constructor' },
      { game, buy: '' },
      { game: 'harbour', buy: 'bonus' },
      { game: 'classic', buy: 'bonus' },
    ]) {
      await expect(ann.spin({ id, ...input })).rejects.toMatchObject({ status: 400, errors: [{ path: 'buy' }] });
    }
  });
});

const filled = (length, value) => Array(length).fill(value);
const ENDLESS = {
  name: 'Endless',
  rows: 8,
  symbols: [{ id: 'A' }, { id: 'B' }],
  groups: { ALL: ['A', 'B'] },
  reels: filled(8, ['A']),
  lines: 'anywhere',
  costCoins: 1,
  coinCents: [1],
  pays: { A: { 1: 1 } },
  scatters: { ALL: { freeSpins: { 1: 100 } } },
  freeSpins: { most: 1000 },
};

test('a bad definition is refused with its field named, and nothing is stored', async () => {
  const house = await testHouse();
  const hold = { symbol: 'B', coins: 1, trigger: 1, respins: 3, chance: [1, 9] };
  const ways = { lines: 'ways', pays: {}, reels: HARBOUR.reels.with(0, ['A', 'B']) };
  const tall = [[[2, 1]], 3, 3];
  for (const [changes, path, message] of [
    [{ tumble: {}, wild: { symbol: 'W', expands: true } }, 'wild.expands', /tumble/],
    [{ freeSpins: { tumble: {}, wild: [{ symbol: 'W', sticky: true }] } }, 'freeSpins.wild.0.sticky', /tumble/],
    [{ tumble: {}, freeSpins: { special: 'A' } }, 'freeSpins.special', /tumble/],
    [{ ...ways, freeSpins: { special: 'A' } }, 'freeSpins.special', /pay lines/],
    [{ ...ways, rows: tall, wild: { symbol: 'W', sticky: true } }, 'wild.sticky', /drawn heights/],
    [{ ...ways, direction: 'both' }, 'direction', /pay lines/],
    [{ ...ways, mystery: { symbol: 'A', becomes: 'W' } }, 'reels.0', /can become a wild/],
    [{ ...ways, freeSpins: { wild: { symbol: 'B' } } }, 'reels.0', /wild in a ways game/],
    [{ ...ways, buys: { b: { costCoins: 1, reels: HARBOUR.reels } } }, 'buys.b.reels.0', /wild in a ways game/],
    [{ ...ways, groups: { G: ['A'] }, pays: { G: { 3: 1 } } }, 'pays.G', /only on pay lines/],
    [{ rows: tall.with(0, [[3, 1]]) }, 'rows', /not be drawn/],
    [{ rows: [3, 3, 3, 3] }, 'rows', /each of the 3 reels/],
    [{ rows: [3, 9, 3] }, 'rows.1', /1 to 8/],
    [{ freeSpins: { rows: 2 } }, 'lines.2', /from 0 to 1 .*, since the free spins use it too/],
    [{ booster: { symbol: 'W', multiplier: 2 } }, 'booster.symbol', /wild has already/],
    [
      { holdAndWin: hold, freeSpins: { mystery: { symbol: 'B', becomes: 'A' } } },
      'freeSpins.mystery.symbol',
      /holdAndWin/,
    ],
    [{ mystery: { symbol: 'A', becomes: [['A', 1]] } }, 'mystery.becomes', /itself/],
    [{ mystery: { symbol: 'A', becomes: [['Q', 1]] } }, 'mystery.becomes.0.0', /not in symbols/],
    [{ holdAndWin: { ...hold, chance: [3, 2] } }, 'holdAndWin.chance', /no greater/],
    [{ wild: { symbol: 'W', multiplier: [[2, 0]] } }, 'wild.multiplier.0.1', /1 to 1000000/],
    [{ wild: { symbol: 'W', multiplier: 1001 } }, 'wild.multiplier', /1 to 1000/],
    [{ wild: { symbol: 'W', expand: true } }, 'wild.expand', /not a known field/],
    [{ wild: { symbol: 'W', except: ['Q'] } }, 'wild.except.0', /not in symbols/],
    [{ multiplier: filled(65, [1, 1]) }, 'multiplier', /1 to 64/],
    [{ groups: { A: ['B'] } }, 'groups.A', /no symbol has/],
    [{ freeSpins: { pays: null } }, 'freeSpins.pays', /JSON/],
    [{ buys: { 'a b': { costCoins: 1 } } }, 'buys.a b', /letters/],
    [{ coinCents: [101], buys: { b: { costCoins: 1_000_000 } } }, 'buys.b.costCoins', /cost more/],
    [{ theme: { backdrop: 'https://example.com/a.png' } }, 'theme.backdrop', /a file such as assets/],
    [{ theme: { backdrop: 'assets/../a.png' } }, 'theme.backdrop', /a file such as assets/],
    [{ theme: { sounds: { win: 'assets/a.js' } } }, 'theme.sounds.win', /mp3/],
    [{ theme: { colors: { trim: 'red; display: none' } } }, 'theme.colors.trim', /a colour/],
    [{ theme: { jackpots: [{ name: 'Grand', coins: 9 }] } }, 'theme.jackpots.0.coins', /holdAndWin.coins/],
    [{ meta: 'x'.repeat(8191) }, 'meta', /8 KB/],
    [
      { multiplier: 1000, freeSpins: { most: 1000 }, pays: { A: { 3: 1e6 } }, coinCents: [5000] },
      'maxWinCoins',
      /is required/,
    ],
    [
      { maxWinCoins: 1e15, pays: { A: { 3: 1e6 } }, multiplier: 1000, tumble: { step: 1000, carries: true } },
      'maxWinCoins',
      /at most 360287970189639,/,
    ],
    [{ ...ENDLESS, wild: undefined, holdAndWin: { ...hold, respins: 100 } }, 'holdAndWin', /fewer respins/],
    [{ ...ENDLESS, wild: undefined, lines: filled(100, filled(8, 0)), tumble: {} }, 'freeSpins.most', /too long/],
  ]) {
    await expect(publishSlot(house, game, { ...HARBOUR, ...changes }), path).rejects.toMatchObject({
      status: 400,
      errors: [{ path: `definition.${path}`, message: expect.stringMatching(message) }],
    });
  }
  expect(house.wire.calls.filter(({ operation }) => operation === 'PutItem')).toEqual([]);
});

test('players play on while the odds of a preview are worked out', async () => {
  const { house, ann } = await houseWith(HARBOUR);
  let isDone = false;
  const preview = house.manager.previewSlot({ definition: { ...ENDLESS, scatters: {} } }).finally(() => {
    isDone = true;
  });
  for (let spins = 0; spins < 5; spins++) await ann.spin({ id, game });
  expect(isDone).toBe(false);
  expect((await preview).odds).toMatchObject({ method: 'simulated', rtpPercent: expect.closeTo(100, 9) });
});
