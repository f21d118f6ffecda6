import { addWays, fraction, ratio, type Ways } from '../games/distribution.ts';
import type { OddsQuestion } from '../games/game.ts';
import { ALL_LINES } from '../games/reels.ts';
import { binomialQuantile } from './binomial.ts';
import { averageOf, flipsFor, MOST_FLIPS, PRIZES, pointsFor, prizeFor, type WinsNeeded } from './scoring.ts';

/** A game scores none, one or two of these. */
export const STEP_POINTS = 50;

export function linesScoring(points: number): bigint {
  return BigInt(ALL_LINES.filter((line) => pointsFor(line) === points).length);
}

/** What one game scores, as fractions in lowest terms. */
function gameOdds(): { pointsPerGame: string; scoreChance: string } {
  const lines = BigInt(ALL_LINES.length);
  const points = ALL_LINES.reduce((sum, line) => sum + pointsFor(line), 0);
  return {
    pointsPerGame: fraction(BigInt(points), lines),
    scoreChance: fraction(lines - linesScoring(0), lines),
  };
}

/**
 * The ways to earn each number of flips. The ways to score k steps are the coefficients of
 * (miss + pair x + triple x^2)^games, and differentiating that gives each from the two before it.
 */
function flipWays(games: number): Ways {
  const [miss, pair, triple] = [linesScoring(0), linesScoring(STEP_POINTS), linesScoring(2 * STEP_POINTS)];
  const n = BigInt(games);
  const ways: Ways = new Map();
  let [before, current] = [0n, miss ** n];
  for (let k = 0n; k <= 2n * n; k++) {
    addWays(ways, flipsFor(averageOf(Number(k) * STEP_POINTS, games)), current);
    const next = ((n - k) * pair * current + (2n * n - k + 1n) * triple * before) / ((k + 1n) * miss);
    [before, current] = [current, next];
  }
  return ways;
}

interface TurnOdds {
  games: number;
  noPrize: number;
  /** The chance of each prize, the first at index 0. */
  prizes: number[];
}

/** Counted exactly, and rounded to floats only at the end. */
export function turnOdds(games: number, winsNeeded?: WinsNeeded): TurnOdds {
  const key = String(winsNeeded);
  const known = knownTurns.get(games) ?? { winWays: countWinWays(games) };
  knownTurns.set(games, known);
  if (known.last?.key !== key) {
    const prizeWays: Ways = new Map();
    for (const [wins, ways] of known.winWays) addWays(prizeWays, prizeFor(wins, { winsNeeded }) ?? 0, ways);
    const outcomes = BigInt(ALL_LINES.length) ** BigInt(games) * 2n ** BigInt(MOST_FLIPS);
    const chance = (prize: number) => ratio(prizeWays.get(prize) ?? 0n, outcomes);
    known.last = { key, odds: { games, noPrize: chance(0), prizes: PRIZES.map(chance) } };
  }
  return known.last.odds;
}

/** By length of turn, of which there are only 1,000: the ways to each number of wins, and the odds last asked for. */
const knownTurns = new Map<number, { winWays: Ways; last?: { key: string; odds: TurnOdds } }>();

function countWinWays(games: number): Ways {
  const winWays: Ways = new Map();
  for (const [flips, turns] of flipWays(games)) {
    // Every turn is counted as if it made the most flips, so that all outcomes are equally likely.
    let sequences = 2n ** BigInt(MOST_FLIPS - flips);
    for (let wins = 0; wins <= flips; wins++) {
      addWays(winWays, wins, turns * sequences);
      sequences = (sequences * BigInt(flips - wins)) / BigInt(wins + 1);
    }
  }
  return winWays;
}

interface StockNeeded {
  prize: number;
  /** How many are won on average. */
  expected: number;
  /** A shelf of this many lasts at least 99 times in 100. */
  enough: number;
}

export const MAX_VISITORS = 1_000_000;

/** The prizes that so many visitors win with one turn each. */
export function stockNeeded({ prizes }: TurnOdds, visitors: number): StockNeeded[] {
  return prizes.map((chance, index) => ({
    prize: index + 1,
    expected: chance * visitors,
    enough: binomialQuantile(visitors, chance, 0.99),
  }));
}

export interface PrizeOdds {
  pointsPerGame: string;
  scoreChance: string;
  turns: (TurnOdds & { stock?: StockNeeded[] })[];
}

interface TurnSettings {
  minGames: number;
  maxGames: number;
  winsNeeded?: WinsNeeded | undefined;
}

const ROUND_LENGTHS = [2, 3, 5, 10, 20, 50, 100];

export function prizeOdds(
  { minGames, maxGames, winsNeeded }: TurnSettings,
  { games, visitors }: OddsQuestion,
): PrizeOdds {
  const between = ROUND_LENGTHS.filter((length) => length > minGames && length < maxGames);
  const lengths = games ? [games] : [...new Set([minGames, ...between, maxGames])];
  const turns = lengths
    .map((length) => turnOdds(length, winsNeeded))
    .map((turn) => (visitors ? { ...turn, stock: stockNeeded(turn, visitors) } : turn));
  return { ...gameOdds(), turns };
}
