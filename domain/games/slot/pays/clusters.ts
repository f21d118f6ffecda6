/** Each table pays for each set of fitting cells that are joined by their sides. */
import { MAX_REELS, MAX_ROWS } from '../fields.ts';
import { cellAt, lowestBit, reelOf, rowOf } from '../grid.ts';
import type { Play } from '../play.ts';
import { type Payer, type Pays, type PayTable, payPicked, tablesWithEnough } from './tables.ts';

export class Clusters implements Payer {
  /** For each reel, a bit for each row that fits the table and is in no cluster yet. */
  private readonly loose = new Uint8Array(MAX_REELS);

  constructor(private readonly pays: Pays) {}

  pay(play: Play): void {
    const { loose, pays } = this;
    const { reels, heights, symbols } = play.grid;
    for (let rest = tablesWithEnough(play, pays); rest !== 0; rest &= rest - 1) {
      const index = lowestBit(rest);
      const table = pays.tables[index] as PayTable;
      const fitting = table.own | table.standIns;
      for (let reel = 0; reel < reels; reel++) {
        let rows = 0;
        for (let row = 0; row < (heights[reel] as number); row++) {
          rows |= ((fitting >>> (symbols[cellAt(reel, row)] as number)) & 1) << row;
        }
        loose[reel] = rows;
      }
      for (let reel = 0; reel < reels; reel++) {
        while (loose[reel] !== 0) {
          this.pickCluster(play, reel, lowestBit(loose[reel] as number));
          if (play.pickedCount >= table.least) payPicked(play, pays, index, 'cluster');
          play.pickedCount = 0;
        }
      }
      play.work += 25 * reels;
    }
  }

  /** The picked cells are also the queue of those whose neighbours are still to be looked at. */
  private pickCluster(play: Play, firstReel: number, firstRow: number): void {
    this.take(play, firstReel, firstRow);
    for (let next = 0; next < play.pickedCount; next++) {
      const reel = reelOf(play.picked[next] as number);
      const row = rowOf(play.picked[next] as number);
      if (row > 0) this.take(play, reel, row - 1);
      if (row < MAX_ROWS - 1) this.take(play, reel, row + 1);
      if (reel > 0) this.take(play, reel - 1, row);
      if (reel < MAX_REELS - 1) this.take(play, reel + 1, row);
    }
    play.work += 30 * play.pickedCount;
  }

  private take(play: Play, reel: number, row: number): void {
    const rows = this.loose[reel] as number;
    if ((rows & (1 << row)) === 0) return;
    this.loose[reel] = rows & ~(1 << row);
    play.pick(cellAt(reel, row));
  }
}
