// What the cabinet shows of a round, without a browser.
import { expect, test } from 'vitest';
import { ruleWords } from '../../../clients/web/slots/rule-words.ts';
import { jackpotsIn, screenWords } from '../../../clients/web/slots/scene-words.ts';
import { roundOf } from '../../../clients/web/slots/show/round.ts';
import { restOf, scenesOf } from '../../../clients/web/slots/show/scenes.ts';
import { cueOf } from '../../../clients/web/slots/show/sound.ts';
import { winWords } from '../../../clients/web/slots/win-words.ts';
import { totalOf } from '../../../domain/games/shown.ts';
import { compile } from '../../../domain/games/slot/compile.ts';
import { playAndRecord } from '../../../domain/games/slot/record.ts';
import { seededRandom } from '../../simulation/random.ts';
import { randomSlots } from '../../support/random-slots.ts';
import { HARBOUR } from '../../support/slots.ts';
import { EVERYTHING, TUMBLING } from './slot-games.ts';

function roundsOf(definition, length) {
  const [slot, random] = [compile(definition), seededRandom('scenes')];
  return Array.from({ length }, () => {
    const { record, coins } = playAndRecord(slot, slot.ordinary, (n) => random.int(0, n - 1));
    return roundOf(definition, { ...record, coinCents: 1, stakeCents: definition.costCoins, winCents: coins });
  });
}

const allScenes = (round) => round.windows.flatMap((_, spin) => scenesOf(round, spin));
const ROUNDS = [...roundsOf(EVERYTHING, 100), ...randomSlots('any', 60).flatMap((game) => roundsOf(game, 3))];

test('every win is shown once it is won, and the scenes add up to the round', () => {
  for (const round of ROUNDS) {
    for (const [spin, { wins, winCents }] of round.windows.entries()) {
      const lit = new Set(scenesOf(round, spin).flatMap(({ standing }) => standing.map(({ win }) => win)));
      const { sums, spinCents } = restOf(round, spin);
      const shownCents = totalOf(sums.map(({ cents }) => ({ winCents: cents })));
      expect([lit.size, shownCents, spinCents]).toEqual([wins.length, winCents, winCents]);
    }
    const isWhole = ({ sums, spinCents }) => sums.reduce((left, { cents }) => left - cents, spinCents) === 0;
    expect(allScenes(round).every(isWhole)).toBe(true);
    const totals = allScenes(round).map(({ roundCents }) => roundCents);
    expect([totals.at(-1), totals.every((cents, at) => cents >= (totals[at - 1] ?? 0))]).toEqual([
      round.spun.winCents,
      true,
    ]);
  }
});

test.each([TUMBLING, EVERYTHING])('each win of $name is lit on symbols that make it', (definition) => {
  const { symbols, groups, wild = [] } = definition;
  for (const { tiles, standing } of roundsOf(definition, 100).flatMap(allScenes)) {
    for (const { line, symbol, group, cells } of standing.map(({ win }) => win)) {
      const standIns = line.startsWith('line') ? wild.map((it) => it.symbol) : [];
      const fitting = [...(groups?.[group] ?? [symbols[symbol].id]), ...standIns];
      const strays = cells.filter(([row, reel]) => !fitting.includes(symbols[tiles[reel][row].symbol].id));
      if (strays.length > 0) expect(strays).toEqual([]);
    }
  }
});

test('a symbol that outlasts a tumble is the same tile, and new ones come from above', () => {
  const [burst, { tiles }] = scenesOf(roundsOf(TUMBLING, 1)[0], 0).filter(({ act }) =>
    ['burst', 'tumble'].includes(act),
  );
  for (const [reel, [added, ...others]] of tiles.entries()) {
    expect(added).toMatchObject({ cameBy: 'tumble', fell: 1 });
    expect(others).toEqual(burst.tiles[reel].filter(({ symbol }) => symbol !== 0));
  }
});

test('no sound or screen cheers a round until it has paid more than its stake', () => {
  const scenes = ROUNDS.flatMap(allScenes);
  const isCheer = (scene, at) =>
    /win/i.test(cueOf(scene, scenes[at - 1])?.[0] ?? '') || /won|win!/.test(screenWords(scene)?.title ?? '');
  const isAhead = ({ round, roundCents }) => roundCents > round.spun.stakeCents;
  expect(new Set(scenes.filter(isCheer).map(isAhead))).toEqual(new Set([true]));
  expect(scenes.some((scene) => scene.act === 'finale' && scene.roundCents > 0 && !isAhead(scene))).toBe(true);
});

test('a win shows its sum, with what the maximum win takes off it', () => {
  const reels = [['A'], ['W'], ['A']];
  const wordsOf = (changes) => {
    const definition = { ...HARBOUR, reels, lines: [[0, 0, 0]], multiplier: 3, ...changes };
    return winWords(definition, restOf(roundsOf(definition, 1)[0]).sums[0]);
  };
  expect(wordsOf({})).toBe('Line 1: 3 × A pays $0.10 × 2 × 3 = $0.60');
  expect(wordsOf({ maxWinCoins: 50 })).toBe('Line 1: 3 × A pays $0.10 × 2 × 3, of which the maximum win leaves $0.50');
  const ways = { lines: 'ways', pays: { A: { 3: 10 } } };
  expect(wordsOf(ways)).toBe('3 × A pays $0.10 × 54 for ways and wilds × 3 = $16.20');
});

test('a round too large for an answer still has the steps of its last spin', () => {
  const [round] = roundsOf(
    { ...HARBOUR, reels: Array(6).fill(['S']), rows: 8, lines: 'ways', pays: {}, freeSpins: { most: 1000 } },
    1,
  );
  expect(round.windows[1000].steps).toBeUndefined();
  expect(restOf(round).sums).toMatchObject([{ baseCents: 6, win: { count: 48 } }]);
});

test('held coins and a full window win the jackpots that the theme names', () => {
  const jackpots = [
    { name: 'Mini', coins: 5 },
    { name: 'Grand', coins: 500 },
  ];
  const holdAndWin = { symbol: 'A', coins: 5, trigger: 3, respins: 1, fullCoins: 500 };
  const won = (chance) => {
    const game = {
      ...HARBOUR,
      reels: [['A'], ['B'], ['B']],
      holdAndWin: { ...holdAndWin, chance },
      theme: { jackpots },
    };
    return jackpotsIn(restOf(roundsOf(game, 1)[0]));
  };
  expect([won([0, 1]), won([1, 1])]).toEqual([['Mini'], ['Mini', 'Grand']]);
});

test('the rules explain each mechanic, and say where the free spins differ', () => {
  const { paid, free } = ruleWords(EVERYTHING, 5);
  expect(Object.fromEntries(paid)).toMatchObject({
    'Wild V': 'V stands for any symbol but a scatter, O or A. It fills the reel that it lands on.',
    'Wheel for 2 × S': 'It gives $0.05 (1 in 2) or $0.15 (1 in 2).',
    'Hold and win': expect.stringContaining('Each pays $0.05 to $0.15, never multiplied.'),
  });
  expect(Object.fromEntries(free)).toMatchObject({
    Multiplier: 'Wins are multiplied by 1 to 3, drawn for each spin.',
    'Not in free spins': 'Hold and win.',
  });
  expect(Object.fromEntries(free)).not.toHaveProperty('Mystery symbol');
});
