import { expect, test } from 'vitest';
import { compile, offersOf } from '../../../../domain/games/slot/compile.ts';
import { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { UnfitSlot } from '../../../../domain/games/slot/limits.ts';
import { slotOdds } from '../../../../domain/games/slot/odds/sheet.ts';
import { CannotWalk } from '../../../../domain/games/slot/odds/walked.ts';
import { Play } from '../../../../domain/games/slot/play.ts';
import { forgetWhatCarries, playSpin } from '../../../../domain/games/slot/round.ts';
import { unreachablePrizes } from '../../../../domain/games/slot/unreachable.ts';
import { once } from '../../../../domain/once.ts';
import { mechanicsOf, randomSlots } from '../../../support/random-slots.ts';
import { HARBOUR, largeSlot, ORCHARD, slotReturn } from '../../../support/slots.ts';

/** Plays a spin with every stop and every drawn value, and gives each result with its chance, and each win with its own. */
function everySpin(slot, spin) {
  let [path, depth, chance] = [[], 0, 1];
  function choose(weights) {
    path[depth] ??= { index: 0, of: weights.length };
    const { index } = path[depth++];
    chance *= weights[index] / weights.reduce((sum, weight) => sum + weight);
    return index;
  }
  const [wins, shares] = [[], new Map()];
  const watcher = {
    win: (_, by, table, count, coins) =>
      wins.push({
        key: `${(by === 'scatter' ? spin.scatters : spin.pays.tables)[table].id} ${count} ${by === 'scatter'}`,
        coins,
      }),
    step(_, type, multiplier) {
      if (type === 'booster' || type === 'multiplier') for (const win of wins) win.coins *= multiplier;
    },
    settled() {},
  };
  const play = new Play(slot.reels, { stop: (n) => choose(Array(n).fill(1)) }, watcher);
  play.draw = ({ pairs }) => pairs[choose(pairs.map(([, weight]) => weight))][0];
  const results = new Map();
  do {
    [depth, chance] = [0, 1];
    forgetWhatCarries(play);
    playSpin(play, spin);
    const { coins, freeSpinsWon: freeSpins } = play;
    results.set(`${coins} ${freeSpins}`, {
      coins,
      freeSpins,
      chance: chance + (results.get(`${coins} ${freeSpins}`)?.chance ?? 0),
    });
    for (const { key, coins } of wins.splice(0)) shares.set(key, (shares.get(key) ?? 0) + coins * chance);
    path = path.slice(0, path.findLastIndex(({ index, of }) => index + 1 < of) + 1);
    if (path.length > 0) path.at(-1).index++;
  } while (path.length > 0);
  return Object.assign([...results.values()], { shares });
}

/** The mean and mean square of a round's coins, and its mean free spins, by following every spin to the end. */
function roundByRecursion(paid, free, given, most) {
  const known = new Map();
  function from(spins, played, left) {
    const sum = { mean: 0, square: 0, spins: 0 };
    for (const { coins, freeSpins, chance } of spins) {
      const key = `${played} ${left + freeSpins}`;
      if (!known.has(key)) {
        const goesOn = left + freeSpins > 0 && played < most;
        const rest = goesOn ? from(free, played + 1, left + freeSpins - 1) : { mean: 0, square: 0, spins: -1 };
        known.set(key, { ...rest, spins: rest.spins + 1 });
      }
      const rest = known.get(key);
      sum.mean += (coins + rest.mean) * chance;
      sum.square += (coins ** 2 + 2 * coins * rest.mean + rest.square) * chance;
      sum.spins += rest.spins * chance;
    }
    return sum;
  }
  return from(paid, 0, given);
}

const near = (value, scale = value) => expect.closeTo(value, 9 - Math.log10(Math.max(1, scale)));
const sum = (items, part) => items.reduce((total, item) => total + part(item), 0);
const QUICK = { effort: 0.001 };

test.each([
  ['plain', 150, 4, 150],
  ['exact', 150, 10, 1],
  ['walked', 60, 14, 60],
])(
  'for any small game of the %s kind, every exact figure equals that of trying every draw',
  (kind, count, mechanics, leastDistributions) => {
    const games = randomSlots(kind, count);
    let distributions = 0;
    for (const definition of games) {
      const [slot, sheet] = [compile(definition), slotOdds(definition, { ...QUICK, walk: true })];
      const spinsOf = once((spin) => everySpin(slot, spin));
      const free = spinsOf(slot.free);
      for (const [buy, { paid: spin, freeSpins: given, costCoins }] of offersOf(slot)) {
        const [odds, paid] = [buy ? sheet.buys[buy] : sheet, spinsOf(spin)];
        const round = roundByRecursion(paid, free, given, slot.mostFreeSpins);
        const [triggering, of] = odds.triggerChance.split('/').map(Number);
        expect({ ...odds, triggerChance: triggering / of }).toMatchObject({
          method: 'exact',
          marginPercent: null,
          rtpPercent: near((100 * round.mean) / costCoins),
          meanFreeSpins: near(round.spins),
          triggerChance: near(sum(paid, ({ freeSpins, chance }) => (freeSpins + given > 0 ? chance : 0))),
        });
        const { value, margin } = odds.round.standardDeviation;
        if (margin === null)
          expect((value * costCoins) ** 2).toEqual(near(round.square - round.mean ** 2, round.square));
      }
      const paid = spinsOf(slot.ordinary.paid);
      for (const { symbol, count, scatter, basePercent } of Array.isArray(definition.lines) ||
      definition.lines === 'ways'
        ? sheet.contributions
        : []) {
        expect(basePercent).toEqual(
          near((100 * (paid.shares.get(`${symbol} ${count} ${scatter}`) ?? 0)) / definition.costCoins),
        );
      }
      for (const [odds, spins] of [[sheet.base, paid], ...(sheet.free ? [[sheet.free, free]] : [])]) {
        const stakes = ({ coins }) => coins / definition.costCoins;
        expect(odds.rtpPercent).toEqual(near(sum(spins, (spin) => 100 * stakes(spin) * spin.chance)));
        for (const { pays, chance } of odds.distribution ?? []) {
          expect(chance).toEqual(near(sum(spins, (spin) => (stakes(spin) === pays ? spin.chance : 0))));
        }
        distributions += Number(odds.distribution !== null);
      }
    }
    expect(new Set(games.flatMap(mechanicsOf)).size).toBe(mechanics);
    expect(distributions).toBeGreaterThanOrEqual(leastDistributions);
  },
);

test('the small harbour has the figures that were worked out for it, and the engine pays each entry its share', () => {
  const odds = slotOdds(HARBOUR);
  expect(odds).toMatchObject({ base: { rtp: '29/56' }, rtpPercent: expect.closeTo(80.032467532, 8), warning: null });
  const simulated = slotOdds({ ...HARBOUR, maxWinCoins: 1e9 }, { effort: 0.05 });
  expect(simulated.contributions.map(({ symbol, count, scatter }) => [symbol, count, scatter])).toEqual(
    odds.contributions.map(({ symbol, count, scatter }) => [symbol, count, scatter]),
  );
  for (const [index, { rtpPercent, marginPercent }] of simulated.contributions.entries()) {
    expect(Math.abs(rtpPercent - odds.contributions[index].rtpPercent)).toBeLessThan(2 * marginPercent);
  }
  expect(slotOdds({ ...HARBOUR, costCoins: 6 }).warning).toMatch(/Small Harbour returns 160.06%.*loses money/);
  expect(slotOdds({ ...HARBOUR, buys: { cheap: { costCoins: 6 } } }).warning).toMatch(/^On average the buy cheap of/);
});

test('about 95% of many seeds have the exact figure within their margin', () => {
  const game = { ...HARBOUR, tumble: { multipliers: [1, 3] }, freeSpins: { multiplier: 5, most: 10 } };
  const exact = slotOdds(game, { ...QUICK, walk: true });
  const held = { return: 0, deviation: 0, hitRate: 0 };
  for (let seed = 0; seed < 300; seed++) {
    const { method, rtpPercent, marginPercent, round } = slotOdds(
      { ...game, coinCents: [seed + 1] },
      { effort: 0.002 },
    );
    expect(method).toBe('simulated');
    const holds = ({ value, margin }, figure) => Number(Math.abs(value - figure) <= margin);
    held.return += holds({ value: rtpPercent, margin: marginPercent }, exact.rtpPercent);
    held.deviation += holds(round.standardDeviation, exact.standardDeviation);
    // Here a spin that wins free spins wins coins too.
    held.hitRate += holds(round.hitRatePercent, exact.base.winChancePercent);
  }
  for (const count of Object.values(held)) expect(count / 300).toSatisfy((share) => share > 0.91 && share < 0.985);
});

test('the parts of a simulated return add up to it, and follow from what affects play alone', () => {
  const odds = slotOdds(ORCHARD, { effort: 0.02 });
  const whole = near(odds.rtpPercent);
  const shareOf = (name) => odds.round.features.find(({ feature }) => feature === name).rtpPercent.value;
  expect(sum(odds.contributions, (row) => row.rtpPercent)).toEqual(whole);
  expect(sum(odds.round.bands, (band) => band.rtpPercent.value)).toEqual(whole);
  expect(odds.base.rtpPercent + shareOf('freeSpins')).toEqual(whole);
  expect(odds.free.rtpPercent * odds.meanFreeSpins).toEqual(near(shareOf('freeSpins')));
  expect(sum(odds.round.bands, (band) => band.chancePercent.value)).toEqual(near(odds.round.hitRatePercent.value));
  expect(odds.round.features.map(({ feature }) => feature)).toEqual(['freeSpins', 'tumble', 'booster', 'holdAndWin']);
  expect(odds.buys.bonus).toMatchObject({ method: 'simulated', meanFreeSpins: expect.toSatisfy((spins) => spins > 3) });
  expect(odds.buys.bonus.round.maxWinPercent.value).toBeGreaterThan(odds.round.maxWinPercent.value);
  const symbols = ORCHARD.symbols.map(({ id }) => ({ id, name: 'New', picture: 'bell' }));
  const reordered = Object.fromEntries(Object.entries({ ...ORCHARD, symbols, meta: [1], theme: {} }).reverse());
  expect(slotOdds(reordered, { effort: 0.02 })).toEqual(odds);
});

test("a feature's share is what it adds", () => {
  // Every round is the same: 101 windows of 2 coins, the second of them doubled, all times 3, and 7 held.
  const { round, rtpPercent, marginPercent } = slotOdds(
    {
      ...ORCHARD,
      rows: 1,
      reels: [['A'], ['X'], ['O']],
      costCoins: 100,
      pays: { A: { 1: 2 } },
      tumble: { multipliers: [1, 2, 1], step: 0 },
      booster: { symbol: 'X', multiplier: 3 },
      holdAndWin: { symbol: 'O', coins: 7, trigger: 1, respins: 1, chance: [0, 1] },
      scatters: {},
      maxWinCoins: 1000,
      buys: {},
    },
    QUICK,
  );
  const shares = round.features.map(({ feature, rtpPercent }) => [feature, Math.round(rtpPercent.value)]);
  expect([rtpPercent, marginPercent]).toEqual([near(204 * 3 + 7), near(0)]);
  expect(Object.fromEntries(shares)).toEqual({ tumble: 202, booster: 408, holdAndWin: 7 });
});

test('a simulation goes on until it has the margin that is asked for', () => {
  const [first, sharper] = [undefined, 3].map((marginPercent) => slotOdds(ORCHARD, { ...QUICK, marginPercent }));
  expect([first.marginPercent > 3, sharper.marginPercent <= 3, sharper.buys.bonus.marginPercent <= 3]).toEqual([
    true,
    true,
    true,
  ]);
});

test.each([
  [{ maxWinCoins: 99 }, 'maxWinCoins'],
  [{ tumble: { carries: true } }, 'tumble.carries'],
  [{ multiplier: [[1, 1]] }, 'a paid spin draws more than stops'],
  [{ reels: Array(8).fill([...'ABSW'.repeat(5)]), lines: 'anywhere' }, 'reels have 25,600,000,000 windows'],
])('a game with %j cannot be walked', (changes, why) => {
  const walk = () => slotOdds({ ...HARBOUR, tumble: {}, ...changes }, { walk: true });
  expect(walk).toThrow(CannotWalk);
  expect(walk).toThrow(why);
});

test('a return is not called exact if the limit on draws can cut its rounds short', () => {
  const endless = { ...HARBOUR, reels: [['S'], ['S'], ['W']], freeSpins: { most: 1000 }, costCoins: 1000 };
  const wheel = { S: { pays: { 3: [[1, 1]] }, freeSpins: { 3: 2 } } };
  const drawsOf = (multiplier) => ({ ...endless, rows: 8, scatters: wheel, wild: { symbol: 'W', multiplier } });
  expect(slotOdds(drawsOf(2), QUICK)).toMatchObject({ method: 'exact', meanFreeSpins: 1000 });
  // Only cells that the strips can fill with wilds are taken to draw.
  const few = { ...drawsOf([[2, 1]]), reels: [['S'], ['S'], [...'WAAAAAAA']] };
  expect(slotOdds(few, QUICK).method).toBe('exact');
  // 16 wilds and a wheel draw 17 values a spin, so the 589th spin is the last.
  const cut = { ...drawsOf([[2, 1]]), reels: [['S'], ['W'], ['W']] };
  expect(slotOdds(cut, QUICK)).toMatchObject({ method: 'simulated', meanFreeSpins: near(588) });
});

test('counts stay exact past 2^53', () => {
  const strip = (count) => Array.from({ length: 499 }, (_, stop) => (stop < count ? 'A' : 'B'));
  const game = { ...HARBOUR, rows: 1, reels: [2, 1, 1, 1, 1, 1].map(strip), lines: [[0, 0, 0, 0, 0, 0]] };
  const { base } = slotOdds({ ...game, pays: { A: { 6: 12 } } }, QUICK);
  expect(base.distribution.map(({ ways }) => ways)).toEqual([String(499n ** 6n - 2n), '2']);
});

test('past the bound on work the return is still exact, and the other figures are simulated', () => {
  const definition = SlotDefinition.parse(largeSlot());
  const { base, ...odds } = slotOdds(definition, { effort: 0.05 });
  expect(odds).toMatchObject({ method: 'exact', round: { standardDeviation: { margin: expect.any(Number) } } });
  expect(base).toMatchObject({ distribution: null, winChance: null, margins: { rtpPercent: null } });
  expect(Math.min(base.winChancePercent, base.topWin, base.margins.winChancePercent)).toBeGreaterThan(0);
  // A return adds up line by line.
  const returnOf = (lines) => slotReturn({ ...definition, lines, scatters: {} }).rtpPercent;
  expect(returnOf(definition.lines)).toBeCloseTo(100 * returnOf(definition.lines.slice(0, 1)), 9);
});

test('a game whose free spins cannot be added up exactly is refused', () => {
  expect(() => slotOdds(largeSlot({ scatters: 30 }))).toThrow(UnfitSlot);
});

test.each([
  [{ reels: ['ABS', 'ABS', 'BWS'], wild: undefined }, '3 × W, 3 × A'],
  [{ reels: ['ABW', 'ABWS', 'ABWS'], rows: 1, lines: [[0, 0, 0]] }, '3 × S'],
  [{ reels: ['ABWS', 'ABWS', 'ABW'], freeSpins: { reels: HARBOUR.reels } }, '3 × S'],
  [
    { reels: ['ABWS', 'ABWS', 'BS'], freeSpins: { reels: HARBOUR.reels, pays: { A: { 3: 1 }, W: { 3: 50 } } } },
    '3 × A',
  ],
  [{ reels: ['BS', 'ABWS', 'ABWS'] }, '3 × W, 2 × A, 3 × A'],
  [{ reels: ['ABBSW', 'ABBSW', 'ABBSW'], lines: 'anywhere', pays: { A: { 6: 1, 7: 2 } } }, '7 × A'],
  [{ holdAndWin: { symbol: 'A', coins: 1, trigger: 9, respins: 1, chance: [1, 2] } }, '9 × A'],
])('the strips of %j cannot show %s, and the odds warn of it', ({ reels, ...changes }, prizes) => {
  const game = { ...HARBOUR, costCoins: 1000, ...changes, reels: reels?.map((strip) => [...strip]) ?? HARBOUR.reels };
  expect(slotOdds(game, QUICK).warning).toBe(`Its strips cannot show these listed prizes: ${prizes}.`);
});

test('the odds warn of a buy that is cut short, and of a margin from few rounds', () => {
  const buys = { long: { costCoins: 1e6, freeSpins: 51 } };
  expect(slotOdds({ ...HARBOUR, buys }, QUICK).warning).toBe(
    'The buy long lists 51 free spins, and a round has 50 at most.',
  );
  const { warning } = slotOdds({ ...ORCHARD, costCoins: 1000, buys: {} }, { effort: 1e-5 });
  expect(warning).toMatch(/^Only \d+ rounds of Small Orchard/);
});

test('a bonus that is too rare to be simulated is still refused if it would take too long', () => {
  const reels = Array(8).fill(['A']);
  const rare = { ...HARBOUR, rows: 1, reels: reels.with(0, ['S']), lines: Array(100).fill(Array(8).fill(0)) };
  const scatters = {
    S: {
      freeSpins: {
        1: [
          [0, 1e6],
          [1, 1],
        ],
      },
    },
  };
  const game = (most) => ({ ...rare, scatters, freeSpins: { reels, tumble: {}, most } });
  expect(slotOdds(game(5), QUICK).meanFreeSpins).toBe(0);
  expect(() => slotOdds(game(1000), QUICK)).toThrow(/too long/);
});

test('no prize that is called unreachable is ever won', () => {
  let warned = 0;
  for (const definition of randomSlots('any', 60)) {
    const unreachable = unreachablePrizes(compile(definition));
    const { contributions } = slotOdds({ ...definition, buys: undefined }, QUICK);
    // Held coins are counted after their respins.
    const won = contributions.filter(({ symbol }) => symbol !== 'O').map(({ symbol, count }) => `${count} × ${symbol}`);
    expect(unreachable.filter((prize) => won.includes(prize) && !definition.freeSpins.pays)).toEqual([]);
    warned += Number(unreachable.length > 0);
  }
  expect(warned).toBeGreaterThan(10);
});
