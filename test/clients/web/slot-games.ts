// Slots with the mechanics that take more than one picture to show.
import { HARBOUR } from '../../support/slots.ts';

const strips = (...reels) => reels.map((strip) => [...strip]);

/** Every spin lands one A on each reel, which wins less than the stake and tumbles. */
export const TUMBLING = {
  name: 'Tumbling',
  rows: [3, 4, 3],
  symbols: [...'ABCX'].map((id) => ({ id })),
  reels: strips('ABX', 'ABCX', 'ACB'),
  lines: 'anywhere',
  costCoins: 60,
  coinCents: [1],
  pays: { A: { 3: 5 } },
  tumble: { step: 1 },
  booster: { symbol: 'X', multiplier: 2 },
  buys: { bonus: { name: 'Bonus', costCoins: 600, freeSpins: 2 } },
};

const ONE_OR_THREE = [
  [1, 1],
  [3, 1],
];

/** Most of the other mechanics, with free spins that differ. */
export const EVERYTHING = {
  ...HARBOUR,
  symbols: [...HARBOUR.symbols, ...[...'VMO'].map((id) => ({ id }))],
  groups: { LOW: ['A', 'B'] },
  reels: strips('ABWOSBM', 'BAOSWBVA', 'AMSOBWA'),
  direction: 'both',
  pays: { ...HARBOUR.pays, LOW: { 3: 1 } },
  wild: [
    { symbol: 'W', multiplier: ONE_OR_THREE },
    { symbol: 'V', expands: true, except: ['A'] },
  ],
  scatters: { S: { pays: { 2: ONE_OR_THREE }, freeSpins: { 3: 2 } } },
  mystery: { symbol: 'M', becomes: 'A' },
  holdAndWin: { symbol: 'O', coins: ONE_OR_THREE, trigger: 3, respins: 2, chance: [1, 4] },
  freeSpins: { multiplier: ONE_OR_THREE, holdAndWin: null, special: 'A', most: 10 },
  maxWinCoins: 150,
  meta: { studio: [1, { deep: null }] },
};
