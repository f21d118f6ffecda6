/** The spins whose every payout can be counted: from the left, with one plain wild at most, and nothing drawn but stops. */
import type { Spin } from '../../compile.ts';
import { hasBit, lowestBit } from '../../grid.ts';
import { type Column, countIn } from './columns.ts';

export interface PlainSpin {
  lines: number[][] | 'ways';
  /** By symbol, then by the length of its run. */
  pays: ArrayLike<number>[];
  /** -1 if there is none. */
  wild: number;
  wildMultiplier: number;
}

const isOneBit = (bits: number) => (bits & (bits - 1)) === 0;

export function drawsOnlyStops({ heights, values, multiplier, mystery, scatters }: Spin): boolean {
  const entries = scatters.flatMap(({ coins, freeSpins }) => [...coins, ...freeSpins]);
  return [...heights, ...values, multiplier, ...(mystery ? [mystery.becomes] : []), ...entries].every(
    (it) => it.isPlain,
  );
}

/** For a spin whose return is exact. Null if it is not plain. */
export function plainSpinOf(spin: Spin): PlainSpin | null {
  const { lines, direction, pays, wilds, values } = spin;
  const wild = wilds === 0 ? -1 : lowestBit(wilds);
  const wildMultiplier = values[wild]?.greatest ?? 1;
  const isPlain =
    drawsOnlyStops(spin) &&
    (lines === 'ways' || direction === 'left') &&
    isOneBit(wilds) &&
    (pays.wildMultipliers === 'greatest' || wildMultiplier === 1) &&
    pays.tables.every(({ own, standIns }) => isOneBit(own) && standIns === (wilds & ~own)) &&
    new Set(pays.tables.map(({ own }) => own)).size === pays.tables.length;
  if (!isPlain || lines === 'anywhere' || lines === 'clusters') return null;
  const tableOf = (symbol: number) => pays.tables.find(({ own }) => hasBit(own, symbol))?.coins ?? [];
  return { lines, pays: values.map((_, symbol) => tableOf(symbol)), wild, wildMultiplier };
}

/** A pay line as far as it has been read: its leading wilds, and the run of the first other symbol, wilds included. */
export interface LineRun {
  wilds: number;
  /** -1 while there have been only wilds. */
  symbol: number;
  length: number;
  hasWild: boolean;
}

export const NO_RUN: LineRun = { wilds: 0, symbol: -1, length: 0, hasWild: false };

/** The run with one more cell, or null if that cell ends it. */
export function extendRun(
  { wild }: PlainSpin,
  { wilds, symbol, length, hasWild }: LineRun,
  cell: number,
): LineRun | null {
  if (cell === wild) return { wilds: symbol < 0 ? wilds + 1 : wilds, symbol, length: length + 1, hasWild: true };
  return symbol < 0 || cell === symbol ? { wilds, symbol: cell, length: length + 1, hasWild } : null;
}

/** The higher of a line's two readings. */
export function lineCoins(spin: PlainSpin, { wilds, symbol, length, hasWild }: LineRun): number {
  const asWilds = wilds > 0 ? (spin.pays[spin.wild]?.[wilds] ?? 0) : 0;
  return Math.max(asWilds, symbol < 0 ? 0 : (spin.pays[symbol]?.[length] ?? 0) * (hasWild ? spin.wildMultiplier : 1));
}

/** A symbol's ways over the reels read so far: all of them, and those that pick no wild. */
export interface WaysRun {
  symbol: number;
  length: number;
  ways: number;
  waysWithoutWild: number;
}

export const startWays = (symbol: number): WaysRun => ({ symbol, length: 0, ways: 1, waysWithoutWild: 1 });

/** The run with one more reel, or null if that reel ends it. */
export function extendWays({ wild }: PlainSpin, run: WaysRun, { played }: Column): WaysRun | null {
  const [own, wilds] = [countIn(played, 1 << run.symbol), wild < 0 ? 0 : countIn(played, 1 << wild)];
  if (own + wilds === 0) return null;
  return {
    symbol: run.symbol,
    length: run.length + 1,
    ways: run.ways * (own + wilds),
    waysWithoutWild: run.waysWithoutWild * own,
  };
}

export function waysCoins(spin: PlainSpin, { symbol, length, ways, waysWithoutWild }: WaysRun): number {
  return (spin.pays[symbol]?.[length] ?? 0) * (waysWithoutWild + (ways - waysWithoutWild) * spin.wildMultiplier);
}
