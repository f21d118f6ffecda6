/** A round under way: what the ways to pay and the features all read and change. It allocates nothing as it goes. */
import type { StepType } from '../shown.ts';
import type { Drawn } from './drawn.ts';
import { MAX_CELLS, MAX_REELS } from './fields.ts';
import { Cells, cellAt, Grid, type Source } from './grid.ts';

/** A pay line's index, or how else it was won. */
export type WonBy = number | 'ways' | 'anywhere' | 'cluster' | 'scatter' | 'special' | 'holdAndWin';

/** Is told what happens, as it happens, and may read the `Play` then. A step's or a win's cells are `picked`. */
export interface Watcher {
  /** `table` is an index into the spin's scatters for a scatter, a symbol for hold-and-win, and else into its tables. */
  win?(play: Play, by: WonBy, table: number, count: number, coins: number): void;
  /** `figure` is the step's multiplier, symbol or respins left. */
  step?(play: Play, type: StepType, figure: number): void;
  /** A scatter's prize has been drawn from several. */
  wheel?(play: Play, of: 'coins' | 'freeSpins', drawn: Drawn, value: number): void;
  /** The new cells have their symbols and values. */
  settled?(play: Play): void;
  /** `coins` is what the spin adds to the round, which the maximum win may make less than its own. */
  spinEnded?(play: Play, coins: number): void;
}

export class Play {
  readonly grid: Grid;
  readonly drawnHeights = new Uint8Array(MAX_REELS);
  /** The window before its wilds expanded. */
  readonly unexpanded: Grid;

  // Of the round.
  roundCoins = 0;
  isFree = false;
  freeSpinsLeft = 0;
  /** How many values it has drawn, without the stops. */
  draws = 0;
  windows = 0;
  /** A count of steps, each weighted by about the nanoseconds that it takes. Unlike a time, it is the same anywhere. */
  work = 0;

  // Carried through the free spins.
  /** -1 if there is none. */
  special = -1;
  windowsWon = 0;
  boosterTotal = 0;
  readonly stuck = new Cells();
  readonly stuckWilds: Grid;

  // Of the spin.
  coins = 0;
  freeSpinsWon = 0;
  /** What the window that is being paid is multiplied by. */
  windowMultiplier = 1;
  /** Whether that window has won, and if so with which cells. */
  hasWon = false;
  readonly winning = new Cells();

  /** The cells of the win or the step that is being put together. */
  readonly picked = new Uint8Array(MAX_CELLS + 1);
  pickedCount = 0;

  constructor(
    reels: number,
    public source: Source,
    public watcher: Watcher,
  ) {
    [this.grid, this.unexpanded, this.stuckWilds] = [new Grid(reels), new Grid(reels), new Grid(reels)];
  }

  draw(drawn: Drawn): number {
    return drawn.isPlain ? drawn.greatest : drawn.at(this.below(drawn.total));
  }

  below(n: number): number {
    this.draws++;
    this.work += 25;
    return this.source.value(n);
  }

  pick(cell: number): void {
    this.picked[this.pickedCount++] = cell;
  }

  /** Picks the reel's cells that show one of these symbols, given as a bit for each. */
  pickOnReel(reel: number, wanted: number): void {
    const { symbols, heights } = this.grid;
    const { picked } = this;
    let count = this.pickedCount;
    for (let cell = cellAt(reel, 0), end = cell + (heights[reel] as number); cell < end; cell++) {
      // Without a branch, which the processor would often guess wrong.
      picked[count] = cell;
      count += (wanted >>> (symbols[cell] as number)) & 1;
    }
    this.pickedCount = count;
  }

  pickAll(wanted: number): void {
    for (let reel = 0; reel < this.grid.reels; reel++) this.pickOnReel(reel, wanted);
    this.work += 15 * this.grid.reels;
  }

  /** Of their values. */
  sumOfPicked(): number {
    let sum = 0;
    for (let index = 0; index < this.pickedCount; index++)
      sum += this.grid.values[this.picked[index] as number] as number;
    return sum;
  }

  /** The picked cells win. */
  win(by: WonBy, table: number, count: number, coins: number): void {
    const paid = coins * this.windowMultiplier;
    this.coins += paid;
    if (!this.hasWon) this.winning.clear();
    this.hasWon = true;
    for (let index = 0; index < this.pickedCount; index++) this.winning.add(this.picked[index] as number);
    this.work += 60 + 5 * this.pickedCount;
    this.watcher.win?.(this, by, table, count, paid);
    this.pickedCount = 0;
  }

  step(type: StepType, figure = 0): void {
    this.watcher.step?.(this, type, figure);
    this.pickedCount = 0;
  }
}
