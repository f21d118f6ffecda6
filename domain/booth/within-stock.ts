/** Suggests the wins that each prize should need, so that a shelf of prizes lasts. */
import { ALL_LINES } from '../games/reels.ts';
import { sum } from '../sum.ts';
import { chanceOfMoreThan } from './binomial.ts';
import { linesScoring, STEP_POINTS } from './odds.ts';
import { averageOf, flipsFor, MOST_FLIPS, PRIZES } from './scoring.ts';

const STOCK_CONFIDENCE = 0.95;

export interface StockQuestion {
  /** How many of each prize are left to be won, the smallest first. */
  stock: readonly number[];
  /** At one turn each. */
  visitors: number;
  /** The lengths of turn that visitors may choose from. The suggestion holds whichever they choose. */
  minGames: number;
  maxGames: number;
}

export interface Suggestion {
  winsNeeded: (number | null)[];
  /** The chance that no prize runs out is at least this. */
  confidence: number;
  /** How many of each are won on average, at the length of turn that wins the most of it. */
  expected: number[];
}

/**
 * Tries every setting, and takes the most generous under which the risks of the six prizes running out add up to 5% or
 * less. Most generous is: the fewest prizes withdrawn, then the most visitors winning something, then the fewest wins needed.
 */
export function suggestWinsNeeded({ stock, visitors, minGames, maxGames }: StockQuestion): Suggestion {
  const chanceBetween = worstChances(minGames, maxGames);
  const risks = new Map<string, number>();
  const riskOf = (index: number, from: number, below: number) => {
    const key = `${index} ${from} ${below}`;
    if (!risks.has(key)) risks.set(key, chanceOfMoreThan(stock[index] ?? 0, visitors, chanceBetween(from, below)));
    return risks.get(key) ?? 1;
  };

  let best = {
    cost: Number.POSITIVE_INFINITY,
    suggestion: { winsNeeded: [], confidence: 1, expected: [] } as Suggestion,
  };
  // From the top prize down, since each is won from its own number of wins up to that of the next one offered.
  function choose(index: number, below: number, chosen: Suggestion): void {
    const { winsNeeded, confidence, expected } = chosen;
    if (confidence < STOCK_CONFIDENCE) return;
    if (index < 0) {
      const offered = winsNeeded.filter((wins) => wins !== null);
      const cost = 10_000 * (PRIZES.length - offered.length) + 100 * below + sum(offered);
      if (cost < best.cost) best = { cost, suggestion: chosen };
      return;
    }
    for (let wins = 1; wins < below && (stock[index] ?? 0) > 0; wins++) {
      choose(index - 1, wins, {
        winsNeeded: [wins, ...winsNeeded],
        confidence: confidence - riskOf(index, wins, below),
        expected: [visitors * chanceBetween(wins, below), ...expected],
      });
    }
    choose(index - 1, below, { winsNeeded: [null, ...winsNeeded], confidence, expected: [0, ...expected] });
  }
  choose(PRIZES.length - 1, MOST_FLIPS + 1, { winsNeeded: [], confidence: 1, expected: [] });
  return best.suggestion;
}

/** The greatest chance, over these lengths of turn, of winning at least `from` flips and fewer than `below`. */
function worstChances(minGames: number, maxGames: number): (from: number, below: number) => number {
  const byLength = [...chancesOfWins(maxGames)].slice(minGames - 1);
  const known = new Map<string, number>();
  return (from, below) => {
    const key = `${from} ${below}`;
    const between = (chances: number[]) => sum(chances.slice(from, below));
    if (!known.has(key)) known.set(key, Math.max(...byLength.map(between)));
    return known.get(key) ?? 1;
  };
}

/** For each length of turn from 1 on, the chance of each number of wins. In floats, since counting 1,000 lengths exactly takes seconds. */
function* chancesOfWins(maxGames: number): Generator<number[]> {
  const [miss = 0, pair = 0, triple = 0] = [0, 1, 2].map(
    (steps) => Number(linesScoring(steps * STEP_POINTS)) / ALL_LINES.length,
  );
  let bySteps = [1];
  for (let games = 1; games <= maxGames; games++) {
    const before = [0, 0, ...bySteps, 0, 0];
    bySteps = before
      .slice(2)
      .map((same, at) => miss * same + pair * (before[at + 1] ?? 0) + triple * (before[at] ?? 0));
    const byFlips = new Map<number, number>();
    for (const [steps, chance] of bySteps.entries()) {
      const flips = flipsFor(averageOf(steps * STEP_POINTS, games));
      byFlips.set(flips, (byFlips.get(flips) ?? 0) + chance);
    }
    const byWins: number[] = Array(MOST_FLIPS + 1).fill(0);
    for (const [flips, chance] of byFlips) {
      let share = chance / 2 ** flips;
      for (let wins = 0; wins <= flips; wins++) {
        byWins[wins] = (byWins[wins] ?? 0) + share;
        share *= (flips - wins) / (wins + 1);
      }
    }
    yield byWins;
  }
}
