/** A symbol pays for every way to take one fitting cell from each reel of its run from the left. */
import { MAX_CELLS, MAX_REELS } from '../fields.ts';
import { type Grid, hasBit, lowestBit } from '../grid.ts';
import type { Play } from '../play.ts';
import { multiplierAt, type Payer, type Pays, type PayTable, tablesOn, tablesUpToLastReel } from './tables.ts';

export class Ways implements Payer {
  /** For each reel, the tables whose runs reach it. */
  private readonly reaching = new Int32Array(MAX_REELS);
  /** Of the win in hand: each picked cell's multiplier, and for each reel how many cells are picked by its end. */
  private readonly multipliers = new Int32Array(MAX_CELLS);
  private readonly ends = new Int32Array(MAX_REELS);

  constructor(private readonly pays: Pays) {}

  pay(play: Play): void {
    const { grid } = play;
    const { reaching, pays } = this;
    let reached = 0;
    for (let alive = -1; reached < grid.reels; reached++) {
      alive &= tablesOn(grid, reached, pays.fits);
      if (alive === 0) break;
      reaching[reached] = alive;
    }
    play.work += 40 + 20 * reached;

    // The first reel has no wild, so only the symbols that it shows can pay.
    for (let row = 0, seen = 0; row < (grid.heights[0] as number); row++) {
      const own = (pays.owns[grid.symbols[row] as number] as number) & ~seen;
      if (own === 0) continue;
      seen |= own;
      const index = lowestBit(own);
      const table = pays.tables[index] as PayTable;
      let length = 1;
      while (length < reached && hasBit(reaching[length] as number, index)) length++;
      const coins = table.coins[length] as number;
      if (coins > 0) play.win('ways', index, length, coins * this.pickWays(play, table, length));
    }
  }

  needsLastReel(grid: Grid): boolean {
    return tablesUpToLastReel(grid, this.pays) !== 0;
  }

  /** Gives the sum of the ways' multipliers, without walking the ways, of which there may be millions. */
  private pickWays(play: Play, { own, standIns }: PayTable, length: number): number {
    const { multipliers, ends, pays } = this;
    let greatest = 1;
    let ways = 1;
    let product = 1;
    for (let reel = 0, index = 0; reel < length; reel++) {
      play.pickOnReel(reel, own | standIns);
      ends[reel] = play.pickedCount;
      ways *= play.pickedCount - index;
      let sum = 0;
      for (; index < play.pickedCount; index++) {
        const cell = play.picked[index] as number;
        const multiplier = hasBit(own, play.grid.symbols[cell] as number) ? 1 : multiplierAt(play.grid, pays, cell);
        multipliers[index] = multiplier;
        greatest = Math.max(greatest, multiplier);
        sum += multiplier;
      }
      product *= sum;
    }
    play.work += 30 * length;
    if (greatest === 1 || pays.wildMultipliers === 'multiply') return product;
    return pays.wildMultipliers === 'add' ? this.added(ways, length) : this.greatestOfEach(play, ways, length);
  }

  /** A stand-in adds its multiplier to each way through it. A way with none above 1 counts 1. */
  private added(ways: number, length: number): number {
    let sum = this.waysUpTo(1, length);
    for (let reel = 0, index = 0; reel < length; reel++) {
      const end = this.ends[reel] as number;
      for (const through = ways / (end - index); index < end; index++) {
        if ((this.multipliers[index] as number) > 1) sum += through * (this.multipliers[index] as number);
      }
    }
    return sum;
  }

  /** From each multiplier to the next greater one, the ways that have a greater one gain the difference. */
  private greatestOfEach(play: Play, ways: number, length: number): number {
    for (let sum = ways, level = 1; ; ) {
      let next = 0;
      for (let index = 0; index < play.pickedCount; index++) {
        const multiplier = this.multipliers[index] as number;
        if (multiplier > level && (next === 0 || multiplier < next)) next = multiplier;
      }
      if (next === 0) return sum;
      sum += (next - level) * (ways - this.waysUpTo(level, length));
      level = next;
      play.work += 8 * play.pickedCount;
    }
  }

  /** Those with no multiplier above `most`. */
  private waysUpTo(most: number, length: number): number {
    let ways = 1;
    for (let reel = 0, index = 0; reel < length; reel++) {
      let onReel = 0;
      for (; index < (this.ends[reel] as number); index++) if ((this.multipliers[index] as number) <= most) onReel++;
      ways *= onReel;
    }
    return ways;
  }
}
