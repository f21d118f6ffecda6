/** Each table pays for all the cells that fit it, wherever they are. */
import type { Play } from '../play.ts';
import { hasEnough, type Payer, type Pays, type PayTable, payPicked } from './tables.ts';

export class Anywhere implements Payer {
  constructor(private readonly pays: Pays) {}

  pay(play: Play): void {
    const { tables } = this.pays;
    play.work += 5 * tables.length;
    for (let index = 0; index < tables.length; index++) {
      const table = tables[index] as PayTable;
      if (!hasEnough(play, table)) continue;
      play.pickAll(table.own | table.standIns);
      payPicked(play, this.pays, index, 'anywhere');
    }
  }
}
