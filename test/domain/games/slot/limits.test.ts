// The largest rounds that a definition can have still fit an item and an answer.
import { expect, test } from 'vitest';
import { playedAnswer } from '../../../../api/answers/from-state.ts';
import { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { checkLimits } from '../../../../domain/games/slot/limits.ts';
import { bytesOf } from '../../../../domain/json.ts';
import { spinMany } from '../../../../domain/player/spins.ts';
import { playerAggregate } from '../../../../domain/player/state.ts';
import { REVISION_0 } from '../../../../domain/rules/document.ts';
import { playerAdded } from '../../../../testing/index.ts';

const filled = (length, value) => Array(length).fill(value);
const heavy = (value) => filled(64, [value, 1_000_000]);
const symbols = Array.from({ length: 32 }, (_, index) => ({ id: `S${index}` }));

/** Every cell wins, and every cell is a scatter that awards more free spins. */
const ENDLESS = {
  name: 'Endless',
  rows: 8,
  symbols,
  groups: { ALL: ['S30', 'S31'] },
  reels: filled(8, ['S31']),
  lines: 'anywhere',
  costCoins: 1,
  coinCents: [100_000],
  pays: { S31: { 1: 1_000_000 } },
  scatters: { ALL: { pays: { 1: 1_000_000 }, freeSpins: { 1: 100 } } },
  freeSpins: { most: 1000 },
  maxWinCoins: 10_000_000_000,
};

test.each([
  ['the most cells', {}, 3],
  ['the most windows', { rows: 6, reels: filled(3, ['S31']) }, 6],
  ['the most wins', { lines: filled(100, filled(8, 0)), pays: { S31: { 1: 1 } } }, 3],
  [
    'the most runs',
    { lines: filled(100, filled(8, 0)), direction: 'adjacent', pays: { S31: { 1: 1 } }, freeSpins: { most: 99 } },
    4,
  ],
  ['the most tumbles', { tumble: {}, pays: { S31: { 1: 1 } }, freeSpins: { most: 300 } }, 1],
  ['the most draws', { tumble: {}, wild: { symbol: 'S31', multiplier: heavy(1000) }, pays: { S31: { 1: 1 } } }, 1],
  [
    'the most respins',
    {
      pays: {},
      holdAndWin: { symbol: 'S30', coins: heavy(1), trigger: 1, respins: 4, chance: [0, 1e6] },
      reels: [['S30'], ...filled(7, ['S31'])],
    },
    1,
  ],
])('a hundred rounds with %s stop short, within 250 KB and 6 MB', (_, changes, rounds) => {
  const definition = SlotDefinition.parse({ ...ENDLESS, ...changes });
  checkLimits(definition);
  const at = '2026-12-25T12:00:00.000Z';
  const commit = { stream: 'player-a', version: 1, hash: '', at };
  const player = playerAggregate.evolve(null, playerAdded({ walletCents: 1e8 }), commit);
  const slot = { revision: 1, open: true, definition };
  const draws = () => (n) => n - 1;
  const { events, results } = spinMany(
    { type: 'Spin', at, game: 'endless', revision: REVISION_0, slot, count: 100, draws },
    player,
  );
  expect(events).toHaveLength(rounds);
  expect(bytesOf(events)).toBeLessThan(245_000);
  const answer = playedAnswer('a', { ...commit, events }, player, { rules: REVISION_0.rules, results });
  // Lambda counts the body as a JSON string.
  expect(bytesOf([JSON.stringify(answer)])).toBeLessThan(6_000_000);
  const paid = answer.rounds.map(({ windows }) => windows.reduce((sum, { winCents }) => sum + winCents, 0));
  expect(paid).toEqual(events.map(({ winCents }) => winCents));
});
