/** Each table pays for all the cells that fit it, wherever they are. */

import { lowestBit } from '../grid.ts';
import type { Play } from '../play.ts';
import { type Payer, type Pays, type PayTable, payPicked, tablesWithEnough } from './tables.ts';

export class Anywhere implements Payer {
  constructor(private readonly pays: Pays) {}

  pay(play: Play): void {
    for (let rest = tablesWithEnough(play, this.pays); rest !== 0; rest &= rest - 1) {
      const { own, standIns } = this.pays.tables[lowestBit(rest)] as PayTable;
      play.pickAll(own | standIns);
      payPicked(play, this.pays, lowestBit(rest), 'anywhere');
    }
  }
}
