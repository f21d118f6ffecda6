import { expect, test } from 'vitest';
import { compile } from '../../../../domain/games/slot/compile.ts';
import { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { slotOdds } from '../../../../domain/games/slot/odds/sheet.ts';
import { finish } from '../../../../domain/games/slot/odds/work.ts';
import { Guard } from '../../../../domain/games/slot/tuning/guard.ts';
import { tuningWork } from '../../../../domain/games/slot/tuning/tune.ts';
import { unreachablePrizes } from '../../../../domain/games/slot/unreachable.ts';
import reef from '../../../../examples/deep-reef.json' with { type: 'json' };
import lantern from '../../../../examples/lantern-night.json' with { type: 'json' };
import { seededRandom } from '../../../simulation/random.ts';
import { HARBOUR, largeSlot, slotReturn } from '../../../support/slots.ts';

const tune = (...given) => finish(tuningWork(...given));
const stripsOf = ({ reels, freeSpins }) => [...reels, ...(freeSpins?.reels ?? [])];
const distance = (a, b) => {
  const stops = stripsOf(b).flat();
  return stripsOf(a)
    .flat()
    .filter((id, at) => id !== stops[at]).length;
};

const kindsOn = (definition) => stripsOf(definition).map((strip) => [...new Set(strip)].sort().join());

function expectTrue(tuned, original) {
  expect(SlotDefinition.safeParse(tuned.definition).error).toBeUndefined();
  if (tuned.marginPercent === null) expect(slotReturn(tuned.definition).rtpPercent).toBe(tuned.rtpPercent);
  expect(kindsOn(tuned.definition)).toEqual(kindsOn(original));
  expect(unreachablePrizes(compile(tuned.definition))).toEqual(unreachablePrizes(compile(original)));
  expect(distance(original, tuned.definition)).toBe(tuned.changes.length);
  for (const { free, reel, stop, from, to } of tuned.changes) {
    const at = (definition) => (free ? definition.freeSpins : definition).reels[reel][stop];
    expect([at(original), at(tuned.definition)]).toEqual([from, to]);
  }
}

/** Every way to fill strips of 3, 4 and 3 stops that keeps their kinds of symbol, with any scatter where it is. */
function everyFilling(game) {
  const fillings = (length, ids) =>
    Array.from({ length: ids.length ** length }, (_, n) =>
      [...n.toString(ids.length).padStart(length, '0')].map((digit) => ids[digit]),
    )
      .filter((stops) => [...ids].every((id) => stops.includes(id)))
      .map((stops) => (game.scatters ? [...stops, 'S'] : stops));
  const [first, second, third] = [fillings(3, 'AB'), fillings(4, 'ABW'), fillings(3, 'AB')];
  return first
    .flatMap((a) => second.flatMap((b) => third.map((c) => ({ ...game, reels: [a, b, c] }))))
    .map((definition) => ({ definition, rtpPercent: slotReturn(definition).rtpPercent }));
}

const SMALL = {
  name: 'Small',
  rows: 2,
  symbols: [{ id: 'A' }, { id: 'B' }, { id: 'W' }, { id: 'S' }],
  costCoins: 50,
  coinCents: [1],
  pays: { A: { 2: 3, 3: 17 }, B: { 3: 7 } },
};

test.each([
  ['lines', { lines: [[0, 1, 0]], wild: { symbol: 'W', multiplier: 3 } }],
  ['ways, with an expanding wild', { lines: 'ways', wild: { symbol: 'W', expands: true } }],
  ['free spins', { lines: [[0, 0, 0]], scatters: { S: { freeSpins: { 3: 2 } } }, freeSpins: { most: 5 } }],
])('it changes as few stops as trying every possible set of strips does: %s', (name, features) => {
  const random = seededRandom(name);
  const all = everyFilling({ ...SMALL, ...features });
  for (let run = 0; run < 6; run++) {
    const [{ definition }, { rtpPercent }] = [random.pick(all), random.pick(all)];
    const answers = all.filter((other) => Math.abs(other.rtpPercent - rtpPercent) <= 0.05);
    const tuned = tune(definition, rtpPercent);
    expectTrue(tuned, definition);
    expect(tuned).toMatchObject({ reached: true, isFewest: true });
    expect(tuned.changes).toHaveLength(Math.min(...answers.map((other) => distance(definition, other.definition))));
  }
});

test.each([
  [lantern, 88],
  [reef, 99],
  [lantern, 70],
  [reef, 400],
])('a real game comes within 0.05 points, the same way each time (%#)', (definition, target) => {
  const before = structuredClone(definition);
  const tuned = tune(definition, target);
  expectTrue(tuned, definition);
  expect(tuned.reached).toBe(true);
  expect(Math.abs(tuned.rtpPercent - target)).toBeLessThanOrEqual(0.05);
  expect(definition).toEqual(before);
  expect(slotReturn(tuned.definition).triggerChance).toBe(slotReturn(definition).triggerChance);
  expect(tune(before, target)).toEqual(tuned);
});

test('a game that is there already is left alone', () => {
  expect(tune(lantern, 96)).toMatchObject({ reached: true, isFewest: true, changes: [], definition: lantern });
});

test('a target out of reach gives the nearest', () => {
  const game = { ...SMALL, lines: 'ways', wild: { symbol: 'W', multiplier: 5 } };
  const all = everyFilling(game);
  const tuned = tune(all[100].definition, 5000);
  expectTrue(tuned, all[100].definition);
  expect(tuned).toMatchObject({ reached: false, isFewest: false });
  expect(tuned.rtpPercent).toBe(Math.max(...all.map(({ rtpPercent }) => rtpPercent)));
});

test('the work ends on the largest definition, with a return that is nearer', () => {
  const definition = largeSlot();
  const tuned = tune(definition, 100_000);
  expectTrue(tuned, definition);
  expect(tuned.reached).toBe(false);
  expect(tuned.rtpPercent).toBeGreaterThan(slotReturn(definition).rtpPercent);
});

test('it leaves alone what is locked', () => {
  const locks = { symbols: ['WILD', 'TOP'], reels: [0, 2], strips: ['free'] };
  const game = { ...lantern, groups: { TOP: ['MOON', 'KOI'] } };
  const { reached, changes } = tune(game, 98, locks);
  expect(reached).toBe(true);
  for (const { free, reel, from, to } of changes) {
    expect([free, locks.reels.includes(reel), /WILD|MOON|KOI/.test(from + to)]).toEqual([false, false, false]);
  }
  expect(tune(game, 98, { strips: ['paid', 'free'] })).toMatchObject({ reached: false, changes: [], definition: game });
});

test('the search ends when most stops are locked', () => {
  const reels = Array(3).fill([...'AB', ...'W'.repeat(20)]);
  expect(tune({ ...SMALL, reels, lines: [[0, 0, 0]] }, 30, { symbols: ['W'] }).reached).toBe(false);
});

test('it may not break the only stack that shows a prize', () => {
  const reels = Array(3).fill([...'AAABABBB']);
  const guard = new Guard({ ...SMALL, rows: 3, reels, lines: 'anywhere', pays: { A: { 9: 50 } } }, {});
  const admits = (stop) => guard.admit([{ free: false, reel: 1, stop, from: 'A', to: 'B' }]) !== null;
  expect([admits(1), admits(4)]).toEqual([false, true]);
});

test('a simulated game comes within 0.25 points, as walking its windows then shows', () => {
  const strip = (stops) => [...stops.repeat(4), 'S', 'W'];
  const reels = ['ABBCCCDDD', 'DCBADCBDC', 'CDDBACDCB'].map(strip);
  const symbols = [...'WSABCD'].map((id) => ({ id }));
  const pays = { A: { 3: 30 }, B: { 3: 20 }, C: { 2: 8, 3: 12 }, D: { 2: 6, 3: 10 } };
  const game = {
    ...HARBOUR,
    symbols,
    reels,
    pays,
    costCoins: 70,
    tumble: {},
    wild: { symbol: 'W' },
    freeSpins: { most: 5 },
  };
  const returnOf = (definition) => slotOdds(definition, { walk: true, effort: 0.001 }).rtpPercent;
  const target = returnOf(game) + 1;
  const tuned = tune(game, target);
  expectTrue(tuned, game);
  expect(tuned).toMatchObject({ reached: true, tolerance: 0.25, marginPercent: expect.any(Number) });
  expect(Math.abs(returnOf(tuned.definition) - target)).toBeLessThan(0.25);
  expect(tuned.changes.filter(({ from, to }) => from === 'S' || to === 'S')).toEqual([]);
});
