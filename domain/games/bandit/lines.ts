import type { Line } from '../reels.ts';
import type { Cell } from '../shown.ts';

export const BANDIT_ROWS = 3;

/** In bets. */
export interface BanditPays {
  pairPays: number;
  triplePays: number;
}

// biome-ignore format: one line of the grid to a line of code
const LINES: { line: string; cells: [Cell, Cell, Cell] }[] = [
  { line: 'row1', cells: [[0, 0], [0, 1], [0, 2]] },
  { line: 'row2', cells: [[1, 0], [1, 1], [1, 2]] },
  { line: 'row3', cells: [[2, 0], [2, 1], [2, 2]] },
  { line: 'column1', cells: [[0, 0], [1, 0], [2, 0]] },
  { line: 'column2', cells: [[0, 1], [1, 1], [2, 1]] },
  { line: 'column3', cells: [[0, 2], [1, 2], [2, 2]] },
  { line: 'diagonalDown', cells: [[0, 0], [1, 1], [2, 2]] },
  { line: 'diagonalUp', cells: [[2, 0], [1, 1], [0, 2]] },
];

export const BANDIT_LINES = LINES.length;

export interface Match {
  line: string;
  /** Two neighbours for a pair, all three for a triple. A triple is never also two pairs. */
  cells: Cell[];
}

/** Every line of the grid on which the middle symbol equals a neighbour. */
export function banditMatches(grid: Line[]): Match[] {
  const symbolAt = ([row, column]: Cell) => grid[row]?.[column];
  const matches: Match[] = [];
  for (const { line, cells } of LINES) {
    const middle = symbolAt(cells[1]);
    const equal = cells.filter((cell) => symbolAt(cell) === middle);
    if (equal.length > 1) matches.push({ line, cells: equal });
  }
  return matches;
}

/** What one matching line pays, in bets. */
export function matchPays({ cells }: Match, pays: BanditPays): number {
  return cells.length === 3 ? pays.triplePays : pays.pairPays;
}
