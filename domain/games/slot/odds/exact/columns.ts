/** A spin's reels as exact odds read them: every column that each can show, with a weight. */
import type { Spin } from '../../compile.ts';
import type { Drawn } from '../../drawn.ts';
import { hasBit } from '../../grid.ts';

/** What one reel shows at one stop and height. */
export interface Column {
  /** From the top, after an expanding wild has filled the reel. Lines and ways read this. */
  played: number[];
  /** How many of each of the spin's scatters it shows. */
  scatters: number[];
  /** Its height's. */
  weight: number;
}

export type Reels = Column[][];

/** The reels are independent once the mystery symbol is known, so there is a set of them for each that it can be. */
export function* reelsOf(spin: Spin): Generator<[reels: Reels, weight: bigint]> {
  const weights = new Map<number, number>();
  for (const [symbol, weight] of spin.mystery?.becomes.pairs ?? [[-1, 1]]) {
    weights.set(symbol, (weights.get(symbol) ?? 0) + weight);
  }
  for (const [becomes, weight] of weights) {
    yield [spin.heights.map((height, reel) => columnsOf(spin, reel, height, becomes)), BigInt(weight)];
  }
}

function columnsOf({ strips, mystery, expanding, scatters }: Spin, reel: number, height: Drawn, becomes: number) {
  const weights = new Map<number, number>();
  for (const [rows, weight] of height.pairs) weights.set(rows, (weights.get(rows) ?? 0) + weight);
  const columns: Column[] = [];
  for (const [rows, weight] of weights) {
    for (let stop = 0; stop < (strips.lengths[reel] as number); stop++) {
      const shown: number[] = [];
      for (let row = 0; row < rows; row++) {
        const symbol = strips.symbolAt(reel, stop + row);
        shown.push(symbol === mystery?.symbol ? becomes : symbol);
      }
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

export const weightOf = (columns: Column[]) => BigInt(columns.reduce((sum, { weight }) => sum + weight, 0));

/** The weight of all the windows together. With plain heights and no mystery, that is their number. */
export function windowCount({ strips, heights, mystery }: Spin): bigint {
  const ofReel = (height: Drawn, reel: number) => BigInt(height.total) * BigInt(strips.lengths[reel] as number);
  return heights.reduce((product, height, reel) => product * ofReel(height, reel), BigInt(mystery?.becomes.total ?? 1));
}

function leastCommonMultiple(numbers: bigint[]): bigint {
  const divisor = (a: bigint, b: bigint): bigint => (b === 0n ? a : divisor(b, a % b));
  return numbers.reduce((multiple, next) => (multiple / divisor(multiple, next)) * next, 1n);
}

/** A denominator for the chances of all of these. */
export const commonTotal = (some: Drawn[]) => leastCommonMultiple([...new Set(some)].map(({ total }) => BigInt(total)));

/** Each value with its chance, as a numerator over `total`. */
export function chancesOf({ pairs, total: own }: Drawn, total: bigint): [value: number, chance: bigint][] {
  return pairs.map(([value, weight]) => [value, (BigInt(weight) * total) / BigInt(own)]);
}

/** Its mean, as a numerator over `total`. */
export const meanOf = (drawn: Drawn, total: bigint) =>
  chancesOf(drawn, total).reduce((sum, [value, chance]) => sum + BigInt(value) * chance, 0n);
