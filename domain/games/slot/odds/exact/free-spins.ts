/** A whole round from its spins: how many free spins it has on average, and how much its win varies. */

import { sum } from '../../../../sum.ts';
import { ratio } from '../../../distribution.ts';
import { groupBy } from '../group-by.ts';
import { type PayoutCount, windowsIn } from './payout-counts.ts';

/** The spins that award one number of free spins: their chance, and the mean and variance of their coins. */
interface Case {
  freeSpins: number;
  chance: number;
  mean: number;
  variance: number;
}

/** What the rest of a round comes to. */
interface Rest {
  spins: number;
  mean: number;
  variance: number;
}

function casesOf(outcomes: PayoutCount[], most: number): Case[] {
  const total = windowsIn(outcomes);
  return groupBy(outcomes, ({ freeSpins }) => `${Math.min(freeSpins, most)}`).map((alike) => {
    const sumOf = (power: bigint) => alike.reduce((soFar, it) => soFar + BigInt(it.coins) ** power * it.windows, 0n);
    const [n, coins, squares] = [sumOf(0n), sumOf(1n), sumOf(2n)];
    const variance = ratio(squares * n - coins * coins, n * n);
    return { freeSpins: Math.min(alike[0].freeSpins, most), chance: ratio(n, total), mean: ratio(coins, n), variance };
  });
}

/**
 * One spin and all that follows it. `rests[n]` is the rest of the round when n free spins are then left. The variance
 * is summed around the mean, since subtracting two large squares would lose the digits that matter.
 */
function spinThen(cases: Case[], left: number, rests: Rest[]): Rest {
  const last = rests.length - 1;
  let [spins, mean, variance] = [1, 0, 0];
  for (const some of cases) {
    const rest = rests[Math.min(left + some.freeSpins, last)] as Rest;
    spins += some.chance * rest.spins;
    mean += some.chance * (some.mean + rest.mean);
  }
  for (const some of cases) {
    const rest = rests[Math.min(left + some.freeSpins, last)] as Rest;
    const offset = some.mean + rest.mean - mean;
    variance += some.chance * (some.variance + rest.variance + offset * offset);
  }
  return { spins, mean, variance };
}

const OVER: Rest = { spins: 0, mean: 0, variance: 0 };

/**
 * By the number of free spins that a round starts with, up to `most`. It works back from the last one that `most`
 * allows. The outcomes' coins include any multiplier.
 */
export function bonusesOf(free: PayoutCount[], most: number): Rest[] {
  const cases = casesOf(free, most);
  let rests = [OVER];
  for (let allowed = 1; allowed <= most && free.length > 0; allowed++) {
    const later = rests;
    rests = [OVER];
    for (let left = 1; left <= allowed; left++) rests.push(spinThen(cases, left - 1, later));
  }
  return rests;
}

/** `given` is the free spins that a buy adds. */
export function wholeRound(paid: PayoutCount[], given: number, bonuses: Rest[]) {
  const [cases, most] = [casesOf(paid, bonuses.length - 1), bonuses.length - 1];
  const spinsAfter = ({ freeSpins }: Case) => (bonuses[Math.min(freeSpins + given, most)] as Rest).spins;
  const meanFreeSpins = sum(cases.map((some) => some.chance * spinsAfter(some)));
  return { meanFreeSpins, variance: spinThen(cases, given, bonuses).variance };
}
