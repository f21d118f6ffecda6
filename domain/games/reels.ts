/** A reel shows one of these, by its index, all equally likely. */
export const SYMBOLS = ['SEVEN', 'BELL', 'CHERRY', 'DIAMOND', 'HEART', 'HORSESHOE', 'SPADE'] as const;

export const SEVEN = 0;

export const GAMES = ['bandit', 'classic', 'prize'] as const;
export type Game = (typeof GAMES)[number];

/** Three symbols side by side. */
export type Line = [number, number, number];

/** `[row, column]`, from 0. */
export type Cell = [number, number];

/** Lays symbols out in reading order. */
export function inRows(symbols: number[]): Line[] {
  const rows: Line[] = [];
  for (let start = 0; start < symbols.length; start += 3) rows.push(symbols.slice(start, start + 3) as Line);
  return rows;
}

/** All 343 ways that three reels can fall. */
export const ALL_LINES: Line[] = SYMBOLS.flatMap((_, left) =>
  SYMBOLS.flatMap((_, middle) => SYMBOLS.map((_, right): Line => [left, middle, right])),
);
