import { expect, test } from 'vitest';
import { roundOf } from '../../../clients/web/slots/playback.ts';
import { ruleWords } from '../../../clients/web/slots/rule-words.ts';
import { stillsOf } from '../../../clients/web/slots/stills.ts';
import { compile } from '../../../domain/games/slot/compile.ts';
import { playAndRecord } from '../../../domain/games/slot/record.ts';
import { seededRandom } from '../../simulation/random.ts';
import { HARBOUR } from '../../support/slots.ts';
import { EVERYTHING, TUMBLING } from './slot-games.ts';

function spinsOf(definition) {
  const [slot, random] = [compile(definition), seededRandom('stills')];
  return Array.from({ length: 200 }).flatMap(() => {
    const { record } = playAndRecord(slot, slot.ordinary, (n) => random.int(0, n - 1));
    const { windows, stills } = roundOf(definition, { ...record, coinCents: 1 });
    return windows.map((window, spin) => ({ window, stills: stills[spin] }));
  });
}

test('a spin with only lines, a wild, scatters and free spins is one picture', () => {
  expect(spinsOf(HARBOUR).filter(({ stills }) => stills.length > 1)).toEqual([]);
});

test('without its steps, a spin has its wilds expanded, and lights no win that may be of another window', () => {
  const bare = (definition, window) => stillsOf({ ...window, steps: undefined }, compile(definition).free, true);
  const expanding = { ...HARBOUR, wild: { symbol: 'W', expands: true }, scatters: {} };
  for (const { window, stills } of spinsOf(expanding)) expect(bare(expanding, window)).toEqual(stills);
  const [{ window }] = spinsOf(TUMBLING);
  expect(bare(TUMBLING, window)).toMatchObject([{ wins: [], alsoLit: [], totalCents: window.winCents }]);
});

test.each([TUMBLING, EVERYTHING])('each win of $name is lit once, on symbols that make it', (definition) => {
  const { symbols, groups, wild = [] } = definition;
  for (const { window, stills } of spinsOf(definition)) {
    expect(stills.flatMap(({ wins }) => wins)).toEqual([...window.wins.keys()]);
    expect(stills.at(-1).totalCents).toBe(window.winCents);
    for (const { rows, wins } of stills) {
      for (const { line, symbol, group, cells } of wins.map((index) => window.wins[index])) {
        const standIns = line.startsWith('line') ? wild.map((it) => it.symbol) : [];
        const fitting = [...(groups?.[group] ?? [symbols[symbol].id]), ...standIns];
        expect(cells.filter(([row, reel]) => !fitting.includes(symbols[rows[row][reel]].id))).toEqual([]);
      }
    }
  }
});

test('the rules say where the free spins differ', () => {
  const { paid, free } = ruleWords(EVERYTHING, 5);
  expect(paid).toContain('V stands for any symbol but a scatter, O or A. It fills the reel that it lands on.');
  expect(paid).toContain('Each pays $0.05 to $0.15, never multiplied.');
  expect(free).toContain('Wins are multiplied by 1 to 3, drawn for each spin. There is no hold and win.');
  expect(free).not.toContain('mystery');
});
