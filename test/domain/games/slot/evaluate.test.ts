import { describe, expect, test } from 'vitest';
import { seededDraws } from '../../../../domain/core/draws.ts';
import { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { slot } from '../../../../domain/games/slot/game.ts';
import { windowsOf } from '../../../../domain/games/slot/windows.ts';
import { HARBOUR } from '../../../support/slots.ts';

/** The window of a slot that always stops with these columns, written from the top. */
function windowOf(columns, changes) {
  const reels = columns.split(' ').map((column) => [...column]);
  const definition = SlotDefinition.parse({
    name: 'Test',
    rows: reels[0].length,
    symbols: [...'ABCWS'].map((id) => ({ id })),
    reels,
    lines: [reels.map(() => 0)],
    costCoins: 1,
    coinCents: [1],
    pays: { A: { 2: 1, 3: 10, 5: 100 }, B: { 3: 4 }, W: { 2: 5, 4: 150 } },
    wild: { symbol: 'W', multiplier: 3 },
    ...changes,
  });
  return windowsOf(definition, { stops: reels.map(() => 0), freeStops: [], coinCents: 1 })[0];
}

const winsOf = (...given) =>
  windowOf(...given).wins.map(({ symbol, count, winCents }) => `${'ABCWS'[symbol]}x${count}=${winCents}`);

test.each([
  ['A B A A A', []],
  ['A A B A A', ['Ax2=1']],
  ['A A A A B', ['Ax4=10']],
  ['A W W B B', ['Ax3=30']],
  ['A A B W W', ['Ax2=1']],
  ['W W B C C', ['Bx3=12']],
  ['W W C C C', ['Wx2=5']],
  ['W W S A A', ['Wx2=5']],
  ['W W W W B', ['Wx4=150']],
  ['W W W W A', ['Ax5=300']],
  ['W W W W W', ['Wx5=150']],
])('the line %s pays %j', (columns, wins) => {
  expect(winsOf(columns)).toEqual(wins);
});

describe('ways', () => {
  const ways = { lines: 'ways', pays: { A: { 3: 10 }, B: { 2: 1 } } };

  test('pay for each pick of cells, and are multiplied only if the pick has a wild', () => {
    // A has 2 x 2 x 2 ways, of which 2 x 1 x 1 have no wild. B has one way, through both wilds.
    const { wins } = windowOf('AAB AWC WCA CCC', ways);
    expect(wins.map(({ count, winCents }) => [count, winCents])).toEqual([
      [3, 10 * (2 + 6 * 3)],
      [3, 3],
    ]);
    expect(wins[1].cells).toEqual([
      [2, 0],
      [1, 1],
      [0, 2],
    ]);
  });

  test('count every cell of a reel that a wild fills', () => {
    expect(winsOf('ACC CWA ACC', { ...ways, wild: { symbol: 'W', expands: true } })).toEqual(['Ax3=30']);
  });
});

test('scatters are counted anywhere, before a wild expands over them', () => {
  const scatters = { S: { pays: { 3: 7 }, freeSpins: { 2: 1 } } };
  const window = windowOf('AS SW AS', {
    scatters,
    pays: { A: { 3: 10 } },
    wild: { symbol: 'W', expands: true },
    freeSpins: { most: 1 },
  });
  expect(window).toMatchObject({
    reels: [
      [0, 4, 0],
      [4, 3, 4],
    ],
    expandedReels: [1],
    winCents: 17,
    freeSpinsWon: 1,
  });
  expect(window.steps.map(({ type, reels }) => [type, reels?.[0][1]])).toEqual([
    ['land', 4],
    ['expand', 3],
    ['pay', undefined],
    ['scatters', 4],
  ]);
  expect([window.triggerCells, window.wins[1].cells]).toEqual(
    Array(2).fill([
      [1, 0],
      [0, 1],
      [1, 2],
    ]),
  );
});

test('free spins that always award more end at the most allowed', () => {
  const always = { ...HARBOUR, reels: [['S'], ['S'], ['S']], freeSpins: { most: 7 } };
  const spins = windowsOf(always, { stops: [], freeStops: [], coinCents: 1 });
  expect(spins.map(({ freeSpinsLeft }) => freeSpinsLeft)).toEqual([2, 3, 4, 4, 3, 2, 1, 0]);
});

test('each free spin names the special symbol, which pays for the reels that show it on every line', () => {
  const book = { ...HARBOUR, rows: 1, lines: Array(4).fill([0, 0, 0]), pays: { A: { 2: 5 } }, scatters: {} };
  const game = {
    ...book,
    reels: [['A'], ['B'], ['A']],
    freeSpins: { special: 'A' },
    buys: { bonus: { costCoins: 1, freeSpins: 1 } },
  };
  const windows = windowsOf(game, { stops: [], freeStops: [], coinCents: 1, buy: 'bonus' });
  expect(windows.map(({ special, winCents }) => [special, winCents])).toEqual([
    [undefined, 0],
    [2, 20],
  ]);
});

test('a round takes its values in order from one nonce', () => {
  const draws = seededDraws('5f6de4c2f18ecbbfc1919851cd0770b7', '7dbf887dbe97259c5e48b76afa459c06');
  expect(slot.play(draws(8), { revision: 1, open: true, definition: HARBOUR }, { stake: 12 * 5 })).toMatchObject({
    fields: {
      coinCents: 5,
      stops: [3, 2, 0],
      freeStops: [
        [4, 3, 2],
        [2, 5, 5],
        [0, 1, 2],
        [1, 1, 6],
      ],
    },
    won: 44 * 5,
  });
});
