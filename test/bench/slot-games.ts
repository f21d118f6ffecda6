/** Games with the sizes of commercial ones, and the largest that a definition allows. */
import magpie from '../../examples/magpie.json' with { type: 'json' };
import windfall from '../../examples/windfall.json' with { type: 'json' };
import { seededRandom } from '../simulation/random.ts';
import { largeSlot } from '../support/slots.ts';

const list = (length, make) => Array.from({ length }, (_, index) => make(index));

/** `S0` is the wild and `S1` the scatter. The other symbols take turns, in stacks of `stack`, and are then shuffled. */
function fiveReels({ rows, symbols, lengths, freeLengths = undefined, lines, stack = 1 }) {
  const random = seededRandom(`${lines} lines`);
  const ids = list(symbols, (index) => `S${index}`);
  function strip(length) {
    const stacks = [list(stack, () => 'S0'), ['S1'], ['S1']];
    for (let turn = 0; stacks.flat().length < length; turn++) {
      const next = list(Math.min(stack, length - stacks.flat().length), () => ids[2 + (turn % (symbols - 2))]);
      stacks.splice(random.int(0, stacks.length), 0, next);
    }
    return stacks.flat();
  }
  const paths = new Set<string>();
  while (paths.size < lines) {
    let row = random.int(0, rows - 1);
    const nextRow = () => {
      row = Math.max(0, Math.min(rows - 1, row + random.int(-1, 1)));
      return row;
    };
    paths.add(list(5, nextRow).join(''));
  }
  const paysOf = (rank) => ({ ...(rank > symbols - 4 && { 2: 2 }), 3: 3 * rank, 4: 11 * rank, 5: 10 * rank ** 2 });
  return {
    name: `${lines} lines`,
    rows,
    symbols: ids.map((id) => ({ id })),
    reels: lengths.map(strip),
    lines: [...paths].map((path) => [...path].map(Number)),
    costCoins: lines,
    coinCents: [1],
    pays: Object.fromEntries(ids.map((id, index) => [id, paysOf(symbols - index)]).filter(([id]) => id !== 'S1')),
    wild: { symbol: 'S0', multiplier: freeLengths ? 2 : 1 },
    scatters: { S1: { pays: { 3: 40, 4: 300, 5: 4000 }, ...(freeLengths && { freeSpins: { 3: 10 } }) } },
    ...(freeLengths && { freeSpins: { reels: freeLengths.map(strip), multiplier: 3 } }),
  };
}

const tumbling = fiveReels({ rows: 3, symbols: 9, lengths: [34, 37, 35, 36, 32], lines: 20 });
export const TUMBLING_LINES = {
  ...tumbling,
  pays: Object.fromEntries(Object.entries(tumbling.pays).map(([id, { 2: _pair, ...table }]) => [id, table])),
  scatters: { S1: { freeSpins: { 3: 10 }, tumbles: true } },
  tumble: { multipliers: [1, 2, 3, 5] },
  freeSpins: { multiplier: 3 },
};

/** Every bound of the format at once. */
function largestSimulated(lines) {
  const random = seededRandom('largest');
  const ids = list(32, (index) => `S${index}`);
  const strips = () =>
    list(8, () => list(1000, () => (random.chance(0.5) ? random.pick(ids) : random.pick(ids.slice(3, 8)))));
  const least = Array.isArray(lines) ? 3 : 5;
  return {
    name: 'Largest',
    rows: 8,
    symbols: ids.map((id) => ({ id })),
    reels: strips(),
    lines,
    ...(Array.isArray(lines) && { direction: 'adjacent' }),
    costCoins: 1000,
    coinCents: [1],
    pays: Object.fromEntries(ids.slice(3).map((id) => [id, { [least]: 5, 8: 50 }])),
    wild: { symbol: 'S0', multiplier: list(64, (index) => [index + 1, 64 - index]) },
    wildMultipliers: 'add',
    scatters: { S1: { freeSpins: { 5: 10 } } },
    tumble: { step: 1 },
    booster: { symbol: 'S2', multiplier: list(64, (index) => [index + 1, 64 - index]) },
    freeSpins: { reels: strips(), most: 1000 },
    maxWinCoins: 1e12,
    buys: Object.fromEntries(list(16, (index) => [`buy-${index}`, { costCoins: 100_000, freeSpins: 10 * index }])),
  };
}

export const SLOT_GAMES = {
  '5x3, 10 lines, 13 symbols, free spins on their own strips': () =>
    fiveReels({ rows: 3, symbols: 13, lengths: [30, 43, 43, 43, 43], freeLengths: [33, 36, 36, 36, 36], lines: 10 }),
  '5x4, 40 lines, 8 symbols in stacks': () =>
    fiveReels({ rows: 4, symbols: 8, lengths: [112, 113, 114, 113, 112], lines: 40, stack: 4 }),
  'Windfall: 6x5, with tumbles, boosters and two buys': () => windfall,
  'Magpie: hold-and-win': () => magpie,
  'Largest, 100 lines': () => largeSlot(),
  'Largest, ways': () => largeSlot({ ways: true }),
  'Largest, 100 lines, 3 symbols': () => largeSlot({ symbols: 3 }),
  'Largest, 100 lines, 4 scatters': () => largeSlot({ scatters: 4 }),
  'Largest simulated, clusters': () => largestSimulated('clusters'),
  'Largest simulated, 100 lines from any reel': () =>
    largestSimulated(list(100, (line) => list(8, (reel) => (line * (reel + 1) + (line >> 3)) % 8))),
};
