/** A spin's reels as exact odds read them: every column that each can show, with a weight. */

import { sum } from '../../../../sum.ts';
import type { Ways } from '../../../distribution.ts';
import type { Spin } from '../../compile.ts';
import type { Drawn } from '../../drawn.ts';
import { hasBit } from '../../grid.ts';

/** What one reel shows at one stop and height. */
export interface Column {
  /** From the top, after an expanding wild has filled the reel. Lines and ways read this. */
  played: number[];
  /** How many of each of the spin's scatters it shows. */
  scatters: number[];
  /** That of its height, for each stop that it stands for. */
  weight: number;
}

export type Reels = Column[][];

/** The reels are independent once the mystery symbol is known, so there is a set of them for each that it can be. */
export function* reelsOf(spin: Spin): Generator<[reels: Reels, weight: bigint]> {
  for (const [becomes, weight] of spin.mystery?.becomes.weights ?? [[-1, 1]]) {
    yield [spin.heights.map((height, reel) => columnsOf(spin, reel, height, becomes)), BigInt(weight)];
  }
}

function columnsOf({ strips, mystery, expanding, scatters }: Spin, reel: number, height: Drawn, becomes: number) {
  const columns: Column[] = [];
  for (const [rows, weight] of height.weights) {
    for (let stop = 0; stop < (strips.lengths[reel] as number); stop++) {
      const shown = strips.columnAt(reel, stop, rows).map((symbol) => (symbol === mystery?.symbol ? becomes : symbol));
      const wild = expanding === 0 ? undefined : shown.find((symbol) => hasBit(expanding, symbol));
      const played = wild === undefined ? shown : shown.map(() => wild);
      const counts = scatters.map(({ symbols, tumbles }) => countIn(tumbles ? played : shown, symbols));
      columns.push({ played, scatters: counts, weight });
    }
  }
  return columns;
}

/** `symbols` has a bit for each. */
export function countIn(cells: number[], symbols: number): number {
  let count = 0;
  for (const cell of cells) count += (symbols >>> cell) & 1;
  return count;
}

export const weightOf = (columns: Column[]) => BigInt(sum(columns.map(({ weight }) => weight)));

export function weightsBy(columns: Column[], keyOf: (column: Column, index: number) => number): Ways {
  const weights = new Map<number, number>();
  for (const [index, column] of columns.entries()) {
    const key = keyOf(column, index);
    weights.set(key, (weights.get(key) ?? 0) + column.weight);
  }
  return new Map([...weights].map(([key, weight]) => [key, BigInt(weight)]));
}

/** The weight of all the windows together. With plain heights and no mystery, that is their number. */
export function windowCount({ strips, heights, mystery }: Spin): bigint {
  const ofReel = (height: Drawn, reel: number) => BigInt(height.total) * BigInt(strips.lengths[reel] as number);
  return heights.reduce((product, height, reel) => product * ofReel(height, reel), BigInt(mystery?.becomes.total ?? 1));
}

export function drawsOnlyStops({ heights, values, multiplier, mystery, scatters }: Spin): boolean {
  const entries = scatters.flatMap(({ coins, freeSpins }) => [...coins, ...freeSpins]);
  return [...heights, ...values, multiplier, mystery?.becomes, ...entries].every((drawn) => drawn?.isPlain ?? true);
}

const divisorOf = (a: bigint, b: bigint): bigint => (b === 0n ? a : divisorOf(b, a % b));

/** The least denominator for the chances of all of these. */
export const commonTotal = (some: Drawn[]) =>
  [...new Set(some)].reduce((common, { total }) => (common / divisorOf(common, BigInt(total))) * BigInt(total), 1n);

/** Each value with its chance, as a numerator over `total`. */
export function chancesOf({ pairs, total: own }: Drawn, total: bigint): [value: number, chance: bigint][] {
  return pairs.map(([value, weight]) => [value, (BigInt(weight) * total) / BigInt(own)]);
}

/** Its mean, as a numerator over `total`. */
export const meanOf = (drawn: Drawn, total: bigint) =>
  chancesOf(drawn, total).reduce((sum, [value, chance]) => sum + BigInt(value) * chance, 0n);
