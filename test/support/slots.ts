// Slots for tests.
import { compile } from '../../domain/games/slot/compile.ts';
import { exactReturns } from '../../domain/games/slot/odds/exact/rounds.ts';
import { seededRandom } from '../simulation/random.ts';

/** Small, with lines, a doubling wild and frequent free spins. */
export const HARBOUR = {
  name: 'Small Harbour',
  rows: 3,
  symbols: [{ id: 'W', name: 'Wild', picture: 'seven' }, { id: 'S', picture: '⚓' }, { id: 'A' }, { id: 'B' }],
  reels: ['ABWBSB', 'BABSWB', 'ABSBBWA'].map((strip) => [...strip]),
  lines: [
    [1, 1, 1],
    [0, 0, 0],
    [2, 1, 0],
  ],
  costCoins: 12,
  coinCents: [1, 5, 25],
  pays: { W: { 3: 50 }, A: { 2: 1, 3: 10 }, B: { 3: 2 } },
  wild: { symbol: 'W', multiplier: 2, expands: false },
  scatters: { S: { pays: { 3: 6 }, freeSpins: { 3: 2 } } },
  freeSpins: { multiplier: 2, most: 50 },
};

/** Small, and simulated: it tumbles, with boosters, held coins, a bought bonus and a maximum win. */
export const ORCHARD = {
  name: 'Small Orchard',
  rows: 3,
  symbols: [...'ABCSXO'].map((id) => ({ id })),
  reels: ['AABCSBCOCAB', 'BCCAXBASOBC', 'CABBSCAOCBA'].map((strip) => [...strip]),
  lines: 'anywhere',
  costCoins: 12,
  coinCents: [1, 5, 25],
  pays: { A: { 4: 6, 5: 30 }, B: { 4: 3, 5: 12 }, C: { 4: 2, 5: 8 } },
  scatters: { S: { freeSpins: { 3: 3 } } },
  tumble: { step: 1 },
  booster: {
    symbol: 'X',
    multiplier: [
      [2, 3],
      [5, 1],
    ],
  },
  holdAndWin: {
    symbol: 'O',
    coins: [
      [2, 9],
      [50, 1],
    ],
    trigger: 3,
    respins: 2,
    chance: [1, 9],
  },
  freeSpins: { most: 10 },
  maxWinCoins: 300,
  buys: { bonus: { name: 'Three free spins', costCoins: 40, freeSpins: 3 } },
};

/** Of a game whose return is exact, without the rest of its odds. */
export function slotReturn(definition) {
  const slot = compile(definition);
  const { paid: _paid, free: _free, ...figures } = exactReturns(slot).get(slot.ordinary);
  return figures;
}

/** Publishes the next revision of a slot. */
export async function publishSlot({ manager }, game = 'harbour', definition = HARBOUR, open = true) {
  const { revision } = await manager.getSlot({ game }).catch(() => ({ revision: 0 }));
  return manager.publishSlot({ game, revision, open, definition });
}

/** Plays until a round passes the test, and gives that answer. */
export async function spinUntil(client, input, isWanted) {
  for (let spins = 0; spins < 300; spins++) {
    const played = await client.spin(input);
    if (isWanted(played.events[0])) return played;
  }
  throw new Error('No such round in 300 spins.');
}

/** As large as an exact distribution is tried for: 6 reels of 500 stops, twice, with 32 symbols and 100 lines on 6 rows. */
export function largeSlot({ scatters = 1, symbols = 32, ways = false } = {}) {
  const random = seededRandom('large slot');
  const list = (length, make) => Array.from({ length }, (_, index) => make(index));
  const ids = list(symbols, (index) => `SYMBOL_${index}`.padEnd(12, '_'));
  const strips = () => list(6, (reel) => list(500, () => random.pick(ways && reel === 0 ? ids.slice(1) : ids)));
  const tablesFor = (some, make) => Object.fromEntries(some.map((id) => [id, make()]));
  return {
    name: 'Large',
    rows: 6,
    symbols: ids.map((id) => ({ id })),
    reels: strips(),
    lines: ways ? 'ways' : list(100, () => list(6, () => random.int(0, 5))),
    costCoins: 100,
    coinCents: [1],
    pays: tablesFor(ids.slice(1 + scatters), () => ({
      2: random.int(1, 9),
      3: random.int(10, 99),
      5: random.int(100, 999),
    })),
    wild: { symbol: ids[0], multiplier: 3 },
    scatters: tablesFor(ids.slice(1, 1 + scatters), () => ({
      pays: { 3: 5 },
      freeSpins: { 3: random.int(1, 5), 5: 10 },
    })),
    freeSpins: { reels: strips(), most: 1000 },
  };
}

const [COIN_CENTS, PAYS, SPINS] = [99_999_999, 999_999, 41];

/** What each of three players stakes and wins. The wins together are past 2^53 cents, and odd, so no number holds them. */
export const FORTUNE = { stakeCents: COIN_CENTS * SPINS, winCents: BigInt(COIN_CENTS * PAYS * SPINS) };

export async function winFortunes(house, manager) {
  const definition = {
    name: 'Fortune',
    rows: 1,
    symbols: [{ id: 'A' }, { id: 'B' }],
    reels: [['A'], ['A'], ['A']],
    lines: [[0, 0, 0]],
    costCoins: 1,
    coinCents: [COIN_CENTS],
    pays: { A: { 3: PAYS } },
  };
  await publishSlot(house, 'fortune', definition);
  for (const name of ['Ann', 'Bo', 'Cy']) {
    const { id } = (await manager.addWalkIn({ name })).player;
    await manager.grantCredit({ id, amountCents: COIN_CENTS, reason: 'Luck' });
    await manager.spin({ id, game: 'fortune', count: SPINS });
  }
}
