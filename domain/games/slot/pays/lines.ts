/** Each pay line pays its best run of fitting cells: from the left, from both ends, or from any reel. */
import { MAX_CELLS, MAX_REELS } from '../fields.ts';
import { bitsWhere, cellAt, type Grid, lowestBit } from '../grid.ts';
import type { Play } from '../play.ts';
import { coinsOfPicked, type Payer, type Pays, type PayTable, tablesOn, tablesUpToLastReel } from './tables.ts';

export const DIRECTIONS = ['left', 'both', 'adjacent'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** The best run that has been found on a line. It starts on reel `from`, and `towards` is 1 or -1. */
class Run {
  coins = 0;
  table = 0;
  length = 0;
  from = 0;
  towards = 1;
}

export class Lines implements Payer {
  private readonly count: number;
  /** By line, then by reel. */
  private readonly cells: Uint8Array;
  /** For each 32 lines, by cell: a bit for each line that goes through it. */
  private readonly linesThrough: Int32Array;
  /** By length: a bit for each table that pays for a run that long, and for each that pays for none shorter. */
  private readonly payingAt = new Int32Array(MAX_REELS + 1);
  private readonly firstPayingAt = new Int32Array(MAX_REELS + 1);
  private readonly best = new Run();
  private readonly bestFromRight = new Run();

  constructor(
    lines: number[][],
    private readonly direction: Direction,
    private readonly pays: Pays,
  ) {
    this.count = lines.length;
    this.cells = new Uint8Array(lines.length * MAX_REELS);
    this.linesThrough = new Int32Array(Math.ceil(lines.length / 32) * MAX_CELLS);
    for (const [line, rows] of lines.entries()) {
      for (const [reel, row] of rows.entries()) {
        const at = 2 * (line & ~31) + cellAt(reel, row);
        this.cells[8 * line + reel] = cellAt(reel, row);
        this.linesThrough[at] = (this.linesThrough[at] as number) | (1 << line);
      }
    }
    for (let length = 1; length <= MAX_REELS; length++) {
      this.payingAt[length] = bitsWhere(pays.tables, ({ coins }) => coins[length]);
      this.firstPayingAt[length] = bitsWhere(pays.tables, ({ least }) => least === length);
    }
  }

  /** Most windows win on few lines or none, so those are found first, 32 at a time, and only they are read. */
  pay(play: Play): void {
    const { direction } = this;
    const { reels } = play.grid;
    for (let first = 0; first < this.count; first += 32) {
      let lines = this.linesThatMayPay(play, first, 0, 1);
      if (direction === 'both') lines |= this.linesThatMayPay(play, first, reels - 1, -1);
      for (let from = 1; direction === 'adjacent' && from < reels; from++) {
        lines |= this.linesThatMayPay(play, first, from, 1);
      }
      for (; lines !== 0; lines &= lines - 1) this.payLine(play, first + lowestBit(lines));
    }
  }

  needsLastReel(grid: Grid): boolean {
    if (this.direction !== 'left') return true;
    for (let rest = tablesUpToLastReel(grid, this.pays); rest !== 0; rest &= rest - 1) {
      const { own, standIns } = this.pays.tables[lowestBit(rest)] as PayTable;
      for (let first = 0; first < this.count; first += 32) {
        let alive = -1;
        for (let reel = 0; reel < grid.reels - 1; reel++) alive &= this.linesFitting(grid, first, reel, own | standIns);
        if (alive !== 0) return true;
      }
    }
    return false;
  }

  private linesThatMayPay(play: Play, firstLine: number, from: number, towards: number): number {
    const { grid } = play;
    const { fits, tables } = this.pays;
    let hopeful = 0;
    for (let reel = from, length = 1, alive = -1; alive !== 0 && reel >= 0 && reel < grid.reels; reel += towards) {
      alive &= tablesOn(grid, reel, fits);
      const paying = this.firstPayingAt[length++] as number;
      hopeful |= alive & paying;
      alive &= ~paying;
    }
    play.work += 50;

    let lines = 0;
    for (; hopeful !== 0; hopeful &= hopeful - 1) {
      const { own, standIns, least } = tables[lowestBit(hopeful)] as PayTable;
      let alive = -1;
      for (let length = 0; length < least; length++) {
        alive &= this.linesFitting(grid, firstLine, from + length * towards, own | standIns);
      }
      lines |= alive;
      play.work += 15 * least;
    }
    return lines;
  }

  private linesFitting({ symbols, heights }: Grid, firstLine: number, reel: number, fitting: number): number {
    const offset = 2 * firstLine;
    let lines = 0;
    for (let cell = cellAt(reel, 0), end = cell + (heights[reel] as number); cell < end; cell++) {
      lines |= -((fitting >>> (symbols[cell] as number)) & 1) & (this.linesThrough[offset + cell] as number);
    }
    return lines;
  }

  private payLine(play: Play, line: number): void {
    const { best, bestFromRight, direction } = this;
    const { reels } = play.grid;
    best.coins = 0;
    for (let from = 0; from < (direction === 'adjacent' ? reels : 1); from++) this.improve(best, play, line, from, 1);
    if (direction === 'both') {
      bestFromRight.coins = 0;
      this.improve(bestFromRight, play, line, reels - 1, -1);
      if (coversAll(best, reels) || coversAll(bestFromRight, reels)) {
        const loser = isBetter(bestFromRight.coins, bestFromRight.length, best) ? best : bestFromRight;
        loser.coins = 0;
      }
    }
    this.payRun(play, line, best);
    if (direction === 'both') this.payRun(play, line, bestFromRight);
  }

  /** Tries each table's run from one reel. The cells so far stay picked, and a table is tried where its run ends. */
  private improve(best: Run, play: Play, line: number, from: number, towards: number): void {
    const { pays, cells } = this;
    const { symbols, reels } = play.grid;
    for (let reel = from, alive = -1; alive !== 0; reel += towards) {
      const cell = reel >= 0 && reel < reels ? (cells[8 * line + reel] as number) : -1;
      const fits = cell < 0 ? 0 : (pays.fits[symbols[cell] as number] as number);
      const length = play.pickedCount;
      for (let ended = alive & ~fits & (this.payingAt[length] as number); ended !== 0; ended &= ended - 1) {
        const table = lowestBit(ended);
        const coins = coinsOfPicked(play, pays, pays.tables[table] as PayTable);
        play.work += 8 * length;
        if (!isBetter(coins, length, best)) continue;
        best.coins = coins;
        best.table = table;
        best.length = length;
        best.from = from;
        best.towards = towards;
      }
      alive &= fits;
      if (alive !== 0) play.pick(cell);
    }
    play.work += 20 + 8 * play.pickedCount;
    play.pickedCount = 0;
  }

  private payRun(play: Play, line: number, { coins, table, length, from, towards }: Run): void {
    if (coins === 0) return;
    const first = towards > 0 ? from : from - length + 1;
    for (let reel = first; reel < first + length; reel++) play.pick(this.cells[8 * line + reel] as number);
    play.win(line, table, length, coins);
  }
}

function coversAll({ coins, length }: Run, reels: number): boolean {
  return coins > 0 && length === reels;
}

/** Of runs that pay the same, the longer counts, and then the one that was found first. */
export function isBetter(coins: number, length: number, best: { coins: number; length: number }): boolean {
  return coins > best.coins || (coins > 0 && coins === best.coins && length > best.length);
}
