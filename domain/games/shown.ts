/** A round for a front end to draw, so that it needs no game logic of its own. */

export interface ShownRound {
  wins: Win[];
  windows?: ShownWindow[];
}

/** `[row, column]`, from 0. */
export type Cell = [number, number];

export interface Win {
  line: string;
  cells: Cell[];
  winCents: number;
}

export function totalOf(wins: Win[]): number {
  return wins.reduce((sum, win) => sum + win.winCents, 0);
}

/** How many ways lead through these cells, taking one from each reel that has any. */
export function waysOf(cells: Cell[]): number {
  const reels = [...new Set(cells.map(([, reel]) => reel))];
  return reels.reduce((product, reel) => product * cells.filter((cell) => cell[1] === reel).length, 1);
}

/** `line` is `line1`, `line2` and so on, `ways`, `anywhere`, `cluster`, `scatter`, `special`, `holdAndWin` or `all`. */
export interface SlotWin extends Win {
  /** An index into the definition's `symbols`. For a group, its first member. */
  symbol?: number;
  group?: string;
  /** The length of its run, or its number of cells. */
  count?: number;
}

/** Row by row. A cell below a short reel is null. */
export type Rows = (number | null)[][];

/** One spin of a slot. */
export interface ShownWindow {
  stops: number[];
  /** Indexes into `symbols`: the first window, with its mystery symbols revealed, and before any wild expands. */
  reels: Rows;
  /** The reels that a wild filled, from 0. */
  expandedReels: number[];
  /** With every multiplier, so that they add up to `winCents`. */
  wins: SlotWin[];
  winCents: number;
  freeSpinsWon: number;
  /** The scatters that won them. */
  triggerCells: Cell[];
  freeSpinsLeft: number;
  /** In a free spin: the round's special symbol, if it has one. */
  special?: number;
  /** All that happened, in order. Absent once an answer has used up its `Detail`. */
  steps?: Step[];
}

/** docs/api.md says what each means. */
export const STEP_TYPES = [
  ...(['land', 'mystery', 'expand', 'pay', 'tumble', 'booster', 'wheel', 'scatters', 'special'] as const),
  ...(['multiplier', 'hold', 'respin', 'collect', 'maxWin'] as const),
] as const;
export type StepType = (typeof STEP_TYPES)[number];

export interface Step {
  type: StepType;
  /** Those that it is about. */
  cells: Cell[];
  /** What the spin has won by the end of this step. */
  totalCents: number;
  /** The free spins that the spin has won by then, if any. */
  freeSpinsWon?: number;
  /** The window after it, if it changes that; and the multipliers and prizes on its cells, if any has one. */
  reels?: Rows;
  cellMultipliers?: Rows;
  cellCents?: Rows;
  /** One for each win that it pays. */
  sums?: Sum[];
  multiplier?: number;
  symbol?: number;
  respinsLeft?: number;
  /** At `land`, `tumble` and `booster`: the multipliers above 1 that stand for what is won next. */
  running?: { spin?: number; tumble?: number; booster?: number };
  /** At `land`. */
  suspense?: Suspense[];
  /** `prizes` has each with its weight. */
  wheel?: { of: 'cents' | 'freeSpins'; prizes: [number, number][]; won: number };
}

/** `waysWithWilds` counts each way as often as its wilds multiply it. */
export const FACTORS = ['wilds', 'ways', 'waysWithWilds', 'lines', 'tumble'] as const;

export interface Factor {
  by: (typeof FACTORS)[number];
  times: number;
}

/** How a win came to its amount: `baseCents` times each factor. A later step's `multiplier` may raise it again. */
export interface Sum {
  /** An index into the window's `wins`. */
  win: number;
  baseCents: number;
  factors: Factor[];
}

/** A reel that can complete a bonus, with the cells before it that have begun one. What the reel shows plays no part. */
export interface Suspense {
  reel: number;
  cells: Cell[];
}

/** What is left of the room in one answer. Past it a spin has no steps, and then its wins are merged into one. */
export interface Detail {
  stepBytes: number;
  wins: number;
  winBytes: number;
}

/** It keeps the largest answer under the 6 MB that Lambda allows. */
export const fullDetail = (): Detail => ({ stepBytes: 700_000, wins: 8000, winBytes: 1_500_000 });

export const detailOf = (room: number): Detail => ({ stepBytes: room, wins: room, winBytes: room });
