/** The scatter counts that can stand after each reel, and the free spins that a spin awards. */
import { addWays, convolve, type Ways } from '../../../distribution.ts';
import type { Spin } from '../../compile.ts';
import type { Drawn } from '../../drawn.ts';
import { type Budget, COST } from './budget.ts';
import { type Column, chancesOf, commonTotal, type Reels, reelsOf, weightsBy } from './columns.ts';

export interface ScatterStep {
  /** For each column of the reel, which pattern of scatters it shows. */
  patterns: number[];
  /** By pattern, then by scatter state: the state after the reel. */
  next: number[][];
}

/** Past this count, none of these tables changes. */
export function capOf(...tables: Drawn[][]): number {
  const lastChange = (table: Drawn[]) =>
    table.findLastIndex((entry, n) => n > 0 && entry !== table[n - 1] && `${entry.pairs}` !== `${table[n - 1]?.pairs}`);
  return Math.max(0, ...tables.map(lastChange));
}

/** Numbers the scatter counts after each reel. Counts past their `caps` are one. `last` has those after the last reel. */
export function scatterStates(caps: number[], reels: Reels, budget: Budget) {
  let states = [caps.map(() => 0)];
  let count = 1;
  const steps = reels.map((columns): ScatterStep => {
    const [patterns, after] = [new Numbered(), new Numbered()];
    const capped = (counts: number[]) => counts.map((n, index) => Math.min(n, caps[index] ?? 0));
    const patternOf = columns.map((column) => patterns.numberOf(capped(column.scatters)));
    budget.spend(patterns.values.length * states.length * (COST.scatterState + COST.column * caps.length));
    const next = patterns.values.map((pattern) =>
      states.map((counts) => after.numberOf(capped(counts.map((n, index) => n + (pattern[index] ?? 0))))),
    );
    states = after.values;
    count = Math.max(count, states.length);
    return { patterns: patternOf, next };
  });
  return { steps, count, last: states };
}

/** The weight of each number of free spins. */
export function freeSpinsAwarded(spin: Spin, budget: Budget): Ways {
  const tables = spin.scatters.map(({ freeSpins }) => freeSpins);
  const [caps, totals] = [tables.map((table) => capOf(table)), tables.map(commonTotal)];
  const awards: Ways = new Map();
  if (!caps.some(Boolean)) return awards.set(0, 1n);

  for (const [reels, weight] of reelsOf(spin)) {
    const { steps, last } = scatterStates(caps, reels, budget);
    let states: Ways = new Map([[0, weight]]);
    for (const [reel, { patterns, next }] of steps.entries()) {
      const after: Ways = new Map();
      for (const [pattern, more] of weightsBy(reels[reel] as Column[], (_, at) => patterns[at] as number)) {
        for (const [state, soFar] of states) addWays(after, next[pattern]?.[state] as number, soFar * more);
      }
      states = after;
    }
    for (const [state, soFar] of states) {
      let given: Ways = new Map([[0, soFar]]);
      for (const [index, count] of (last[state] as number[]).entries()) {
        if (caps[index] === 0) continue;
        const entry = tables[index]?.[count] as Drawn;
        if (!entry.isPlain) budget.spend(given.size * entry.pairs.length * COST.weight);
        const chances: Ways = new Map();
        for (const [freeSpins, chance] of chancesOf(entry, totals[index] as bigint))
          addWays(chances, freeSpins, chance);
        given = convolve(given, chances);
      }
      for (const [freeSpins, ways] of given) addWays(awards, freeSpins, ways);
    }
  }
  return awards;
}

class Numbered {
  readonly values: number[][] = [];
  private readonly numbers = new Map<string, number>();

  numberOf(value: number[]): number {
    const key = String.fromCharCode(...value);
    const number = this.numbers.get(key) ?? this.values.push(value) - 1;
    this.numbers.set(key, number);
    return number;
  }
}
