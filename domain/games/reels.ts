/** What the three built-in games share: rows of three reels, each showing one of seven symbols. */
import * as z from 'zod';
import { type Draw, drawMany, replayDraw } from '../core/draws.ts';
import { wholeNumber } from '../core/fields.ts';

/** A reel shows one of these, by its index, all equally likely. */
export const SYMBOLS = ['SEVEN', 'BELL', 'CHERRY', 'DIAMOND', 'HEART', 'HORSESHOE', 'SPADE'] as const;

export const SEVEN = 0;

/** A row of symbols. The built-in games have three, and a slot may have more. */
export type Line = [number, number, number, ...number[]];

type Three = [number, number, number];

const symbol = wholeNumber(0, SYMBOLS.length - 1);

/** The outcome of a spin of such reels. */
export const Reels = z.strictObject({ reels: z.array(z.tuple([symbol, symbol, symbol])) });
export type Reels = z.infer<typeof Reels>;

export function spinReels(draw: Draw, rows: number): Reels {
  return { reels: inRows(drawMany(draw, SYMBOLS.length, rows * 3)) };
}

export function replayReels({ reels }: Reels): Draw {
  return replayDraw(reels.flat());
}

/** Lays symbols out in reading order. */
export function inRows(symbols: number[]): Three[] {
  const rows: Three[] = [];
  for (let start = 0; start < symbols.length; start += 3) rows.push(symbols.slice(start, start + 3) as Three);
  return rows;
}

/** All 343 ways that three reels can fall. */
export const ALL_LINES: Line[] = SYMBOLS.flatMap((_, left) =>
  SYMBOLS.flatMap((_, middle) => SYMBOLS.map((_, right): Line => [left, middle, right])),
);
