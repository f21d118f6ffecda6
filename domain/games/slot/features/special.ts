/** In free spins, one symbol also pays on every line for the number of reels that show it, side by side or not. */

import { Drawn } from '../drawn.ts';
import type { MaybeDrawn } from '../fields.ts';
import type { Pays, PayTable } from '../pays/tables.ts';
import type { Play } from '../play.ts';

export function compileSpecial(given: MaybeDrawn<string>, ids: string[], pays: Pays, lines: number) {
  /** By symbol: the index of its table, or -1. */
  const tables = ids.map((id) => pays.tables.findIndex((table) => table.id === id));
  return { symbol: Drawn.ofSymbols(given, ids), tables, lines };
}
export type Special = ReturnType<typeof compileSpecial>;

export function paySpecial(play: Play, { tables, lines }: Special, pays: Pays): void {
  const symbol = play.special;
  const table = tables[symbol] as number;
  if (table < 0) return;
  let reels = 0;
  for (let reel = 0; reel < play.grid.reels; reel++) {
    const before = play.pickedCount;
    play.pickOnReel(reel, 1 << symbol);
    if (play.pickedCount > before) reels++;
  }
  play.work += 15 * play.grid.reels;
  const coins = ((pays.tables[table] as PayTable).coins[reels] as number) * lines;
  if (coins > 0) {
    play.win('special', table, reels, coins);
    play.step('special', symbol);
  }
  play.pickedCount = 0;
}
