// What the steps tell a front end besides the wins: when to slow a reel, a wheel, and the running multipliers.
import { expect, test } from 'vitest';
import { windowsOf } from '../../../../domain/games/slot/windows.ts';
import { HARBOUR, ORCHARD } from '../../../support/slots.ts';

const strips = (text) => text.split(' ').map((strip) => [...strip]);
const played = (definition, round) => windowsOf(definition, { freeStops: [], coinCents: 1, ...round });
const slowReels = ({ steps: [{ suspense = [] }] }) => suspense.map(({ reel }) => reel);

const ONE_ROW = { ...HARBOUR, rows: 1, lines: 'anywhere', pays: {}, reels: strips('SA SA BA SA SA') };

test('a reel is slow just when it can complete a bonus, whatever it then shows', () => {
  const noFreeSpins = { ...ONE_ROW, maxWinCoins: 1 };
  for (let bits = 0; bits < 32; bits++) {
    const stops = [0, 1, 2, 3, 4].map((reel) => (bits >> reel) & 1);
    const scattersBefore = (reel) => stops.slice(0, reel).filter((stop, at) => stop === 0 && at !== 2).length;
    const [window] = played(noFreeSpins, { stops });
    expect(slowReels(window), `${stops}`).toEqual([3, 4].filter((reel) => scattersBefore(reel) === 2));
  }
});

test('no reel is slow for a plain prize, or for free spins that the round may not have', () => {
  const near = [0, 0, 0, 1, 1];
  const [plain] = played({ ...ONE_ROW, scatters: { S: { pays: { 3: 6 } } } }, { stops: near });
  const withMost = (most) =>
    played({ ...ONE_ROW, freeSpins: { most } }, { stops: [0, 0, 0, 0, 1], freeStops: [near, near] });
  expect([plain, withMost(2)[1], withMost(3)[1]].map(slowReels)).toEqual([[], [], [3, 4]]);
});

test('no reel is slow once sticky wilds cover it', () => {
  const game = { ...ONE_ROW, reels: strips('SA SA BA SAW SA'), wild: { symbol: 'W', sticky: true } };
  const near = [0, 0, 0, 2, 1];
  expect(played(game, { stops: [0, 0, 0, 0, 1], freeStops: [near, near] }).map(slowReels)).toEqual([[3], [3, 4], [4]]);
});

test('a wheel has its prizes with their weights, also when it gives nothing', () => {
  const pays = {
    2: [
      [0, 3],
      [40, 1],
    ],
  };
  const stepsAt = (draw) =>
    played({ ...ONE_ROW, scatters: { S: { pays } } }, { stops: [0, 0, 0, 1, 1], draws: [draw], coinCents: 5 })[0].steps;
  const wheel = {
    of: 'cents',
    prizes: [
      [0, 3],
      [200, 1],
    ],
  };
  expect(stepsAt(0).slice(1)).toEqual([
    {
      type: 'wheel',
      cells: [
        [0, 0],
        [0, 1],
      ],
      totalCents: 0,
      wheel: { ...wheel, won: 0 },
    },
  ]);
  expect(stepsAt(3).slice(1)).toMatchObject([{ totalCents: 0, wheel: { won: 200 } }, { totalCents: 200 }]);
});

test('the running multipliers are those that stand for the next win', () => {
  const game = {
    ...ORCHARD,
    rows: 1,
    reels: strips('AB AB X'),
    pays: { A: { 2: 1 } },
    holdAndWin: undefined,
    booster: { symbol: 'X', multiplier: 2, carries: true },
    freeSpins: { multiplier: 3, tumble: { step: 1, carries: true } },
  };
  const stops = [0, 0, 0];
  const windows = played(game, { stops, freeStops: [stops, stops, stops], buy: 'bonus' });
  expect(windows[2].steps.flatMap(({ running }) => running ?? [])).toEqual([
    { spin: 3, tumble: 2, booster: 2 },
    { spin: 3, tumble: 3, booster: 2 },
    { spin: 3, tumble: 3, booster: 4 },
  ]);
});
