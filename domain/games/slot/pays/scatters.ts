/** A scatter gives coins and free spins for how many of it the window shows. An entry that is drawn is a prize wheel. */
import * as z from 'zod';
import { flag } from '../../../fields.ts';
import { Drawn } from '../drawn.ts';
import { byCount, drawnNumber, MAX_COINS, MAX_SYMBOLS, type MaybeDrawn, recordOf, tableOf } from '../fields.ts';
import type { Play } from '../play.ts';

export const ScattersField = recordOf(
  z.strictObject({
    pays: tableOf(drawnNumber(0, MAX_COINS)).optional(),
    freeSpins: tableOf(drawnNumber(0, 100)).optional(),
    tumbles: flag.optional(),
  }),
  MAX_SYMBOLS,
);

export interface Scatter {
  /** A symbol's or a group's. */
  id: string;
  /** A bit for each symbol that counts. */
  symbols: number;
  /** Both by count. */
  coins: Drawn[];
  freeSpins: Drawn[];
  /** The smallest count that has an entry. */
  least: number;
  /** Whether it is counted in every window, as one of its wins, and not only in the last. */
  tumbles: boolean;
}

const NOTHING = new Drawn(0);

/** In the order of their draws. */
export function compileScatters(given: z.infer<typeof ScattersField>, symbolsOf: (id: string) => number): Scatter[] {
  const entriesOf = (table: Record<string, MaybeDrawn<number>> = {}) =>
    byCount(Object.fromEntries(Object.entries(table).map(([count, entry]) => [count, new Drawn(entry)])), NOTHING);
  return Object.entries(given)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([id, { pays, freeSpins, tumbles = false }]) => ({
      id,
      symbols: symbolsOf(id),
      coins: entriesOf(pays),
      freeSpins: entriesOf(freeSpins),
      least: Math.min(255, ...Object.keys({ ...pays, ...freeSpins }).map(Number)),
      tumbles,
    }));
}

/** Pays those that tumble, or the others. True if any gave something. One that gives only free spins wins 0 coins. */
export function payScatters(play: Play, scatters: Scatter[], tumbling: boolean): boolean {
  let hasGiven = false;
  for (let index = 0; index < scatters.length; index++) {
    const scatter = scatters[index] as Scatter;
    if (scatter.tumbles !== tumbling) continue;
    const count = play.grid.countOf(scatter.symbols);
    play.work += 10;
    if (count < scatter.least) continue;
    const coins = drawPrize(play, scatter, 'coins', count);
    const freeSpins = drawPrize(play, scatter, 'freeSpins', count);
    if (coins === 0 && freeSpins === 0) continue;
    play.freeSpinsWon += freeSpins;
    play.pickAll(scatter.symbols);
    play.win('scatter', index, count, coins);
    hasGiven = true;
  }
  return hasGiven;
}

function drawPrize(play: Play, scatter: Scatter, of: 'coins' | 'freeSpins', count: number): number {
  const drawn = scatter[of][count] as Drawn;
  const prize = play.draw(drawn);
  if (drawn.isPlain || !play.watcher.wheel) return prize;
  for (let reel = 0; reel < play.grid.reels; reel++) play.pickOnReel(reel, scatter.symbols);
  play.watcher.wheel(play, of, drawn, prize);
  play.pickedCount = 0;
  return prize;
}
