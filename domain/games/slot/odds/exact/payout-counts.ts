/**
 * How many windows give each win and each number of free spins, without walking the windows. It takes the reels from
 * the left. Of a partial window it keeps only the runs still alive, the coins so far and the scatter counts, and
 * partial windows that agree on those are counted together from then on.
 */

import { sum } from '../../../../sum.ts';
import { unlessThrown } from '../../../../unless-thrown.ts';
import type { Spin } from '../../compile.ts';
import { groupBy } from '../group-by.ts';
import { Budget, COST, DISTRIBUTION_WORK, TooMuchWork } from './budget.ts';
import { type Column, reelsOf, windowCount } from './columns.ts';
import { DEAD, firstRunsOf, numberRuns, type Run, type RunStep } from './runs.ts';
import { capOf, type ScatterStep, scatterStates } from './scatter-states.ts';

export interface PayoutCount {
  coins: number;
  freeSpins: number;
  windows: bigint;
}

export const multiplied = (counts: PayoutCount[], factor: number) =>
  counts.map((count) => ({ ...count, coins: count.coins * factor }));

export const windowsIn = (counts: PayoutCount[]) => counts.reduce((total, { windows }) => total + windows, 0n);

/** Pairs of a key and a number of partial windows. A key is `coins * number of scatter states + scatter state`. */
type Tally = number[];

/** The stops of a reel that do the same to one state's runs and scatter counts. */
interface Branch {
  from: Tally;
  /** One of their columns, which stands for all. */
  column: number;
  gain: number;
  stops: number;
}

/** A larger tally would leave the processor's cache, and cost far more than the budget reckons. */
const MAX_TALLY = 100_000;

/** Counts are kept as floats. Under this, only the largest can have been rounded, and the rest give it. */
const MAX_WINDOWS = 2n ** 54n;

/** Before the spin's multiplier. Null if the spin is too large, or has rules that `firstRunsOf` does not follow. */
export function payoutCountsOf(spin: Spin): PayoutCount[] | null {
  const runs = windowCount(spin) < MAX_WINDOWS ? firstRunsOf(spin) : null;
  return runs && unlessThrown(TooMuchWork, () => countPayouts(spin, runs, new Budget(DISTRIBUTION_WORK)));
}

function countPayouts(spin: Spin, firstRuns: Run[], budget: Budget): PayoutCount[] {
  const reels = [...reelsOf(spin)].flatMap(([only]) => only.map(distinctColumns));
  const caps = spin.scatters.map(({ coins, freeSpins }) => capOf(coins, freeSpins));
  const scatters = scatterStates(caps, reels, budget);
  const { first, steps } = numberRuns(firstRuns, reels, budget);

  // A state has the partial windows that have the same runs alive.
  let states = [{ runs: first, tally: [0, 1] }];
  for (const [reel, distinct] of reels.entries()) {
    const scatterStep = scatters.steps[reel] as ScatterStep;
    const next = new Map<string, { runs: number[]; branches: Branch[] }>();
    for (const { runs, tally } of states) {
      const runSteps = runs.map((run) => steps[reel]?.[run] as RunStep);
      const branches = branchesOf(tally, runSteps, distinct, scatterStep.patterns);
      budget.spend(
        distinct.length * (COST.column + runs.length * COST.run) +
          branches.length * (COST.branch + (tally.length / 2) * COST.tally),
      );
      for (const branch of branches) {
        const alive = aliveAfter(runSteps, branch.column);
        // Sorting them grows with the square of their number, which matters where most of 100 lines stay alive.
        budget.spend(alive.length ** 2 * COST.sort);
        const key = String.fromCharCode(...alive);
        const known = next.get(key);
        if (known) known.branches.push(branch);
        else {
          budget.spend(COST.state);
          next.set(key, { runs: alive, branches: [branch] });
        }
      }
    }
    states = [...next.values()].map(({ runs, branches }) => ({
      runs,
      tally: merge(branches, scatterStep, scatters.count),
    }));
  }

  // After the last reel no run is alive, so there is one state.
  const tally = states[0]?.tally ?? [];
  const outcomes: PayoutCount[] = [];
  for (let at = 0; at < tally.length; at += 2) {
    const key = tally[at] as number;
    const counts = scatters.last[key % scatters.count] as number[];
    const sumOf = (table: 'coins' | 'freeSpins') =>
      sum(spin.scatters.map((scatter, index) => scatter[table][counts[index] ?? 0]?.greatest ?? 0));
    outcomes.push({
      coins: Math.floor(key / scatters.count) + sumOf('coins'),
      freeSpins: sumOf('freeSpins'),
      windows: BigInt(tally[at + 1] as number),
    });
  }
  // The largest count may have been rounded.
  const largest = outcomes.reduce((best, outcome) => (outcome.windows > best.windows ? outcome : best));
  largest.windows += windowCount(spin) - windowsIn(outcomes);
  return outcomes;
}

function distinctColumns(strip: Column[]): Column[] {
  const groups = groupBy(strip, ({ played, scatters }) => `${played} ${scatters}`);
  return groups.map((alike) => ({ ...alike[0], weight: alike.length }));
}

/** Columns are matched by a quick checksum, and then compared in full. One that only shares a checksum stays apart. */
function branchesOf(from: Tally, runs: RunStep[], columns: Column[], patterns: number[]): Branch[] {
  const byChecksum = new Map<number, Branch>();
  const branches: Branch[] = [];
  for (let column = 0; column < columns.length; column++) {
    let gain = 0;
    let checksum = patterns[column] as number;
    for (const { gains, next } of runs) {
      gain += gains[column] as number;
      checksum = (Math.imul(checksum, 8191) + (next[column] as number)) | 0;
    }
    checksum = (Math.imul(checksum, 8191) + gain) & 0x3fffffff;
    const stops = (columns[column] as Column).weight;
    const same = byChecksum.get(checksum);
    const isLike = same?.gain === gain && patterns[same.column] === patterns[column];
    if (isLike && haveSameFuture(runs, column, same.column)) same.stops += stops;
    else {
      const branch = { from, column, gain, stops };
      byChecksum.set(checksum, branch);
      branches.push(branch);
    }
  }
  return branches;
}

function haveSameFuture(runs: RunStep[], column: number, other: number): boolean {
  for (const { next } of runs) if (next[column] !== next[other]) return false;
  return true;
}

/** In order, so that the same runs give the same key whichever lines they are on. */
function aliveAfter(runs: RunStep[], column: number): number[] {
  const alive: number[] = [];
  for (const { next } of runs) {
    const run = next[column] as number;
    if (run === DEAD) continue;
    let at = alive.length;
    for (; at > 0 && (alive[at - 1] as number) > run; at--) alive[at] = alive[at - 1] as number;
    alive[at] = run;
  }
  return alive;
}

function merge(branches: Branch[], { patterns, next }: ScatterStep, scatterStates: number): Tally {
  const tally: Tally = [];
  const places = new Map<number, number>();
  for (const { from, column, gain, stops } of branches) {
    const after = next[patterns[column] as number] as number[];
    for (let at = 0; at < from.length; at += 2) {
      const before = from[at] as number;
      const scatterState = before % scatterStates;
      const key = before - scatterState + gain * scatterStates + (after[scatterState] as number);
      if (key > Number.MAX_SAFE_INTEGER) throw new TooMuchWork();
      const windows = (from[at + 1] as number) * stops;
      const place = places.get(key);
      if (place === undefined) places.set(key, tally.push(key, windows) - 1);
      else tally[place] = (tally[place] as number) + windows;
    }
    if (places.size > MAX_TALLY) throw new TooMuchWork();
  }
  return tally;
}
