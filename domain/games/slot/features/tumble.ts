/** The cells of a window's wins vanish, the others fall, and the gaps fill from the strip above. */
import * as z from 'zod';
import { wholeNumber } from '../../../core/fields.ts';
import { flag } from '../../../fields.ts';
import { listOf, MAX_MULTIPLIER } from '../fields.ts';
import { cellAt, lowestBit, type Strips } from '../grid.ts';
import type { Play } from '../play.ts';

/** After this many in one spin, nothing more falls. */
export const MAX_TUMBLES = 100;

export const TumbleField = z.strictObject({
  multipliers: listOf(wholeNumber(1, MAX_MULTIPLIER), 1, MAX_TUMBLES + 1, 'multipliers').optional(),
  step: wholeNumber(0, MAX_MULTIPLIER).optional(),
  carries: flag.optional(),
});

export function compileTumble({ multipliers = [1], step = 0, carries = false }: z.infer<typeof TumbleField>) {
  return { multipliers, step, carries };
}
export type Tumble = ReturnType<typeof compileTumble>;

/** For a window that comes after this many that won. */
export function tumbleMultiplier({ multipliers, step }: Tumble, windowsWon: number): number {
  const listed = Math.min(windowsWon, multipliers.length - 1);
  return (multipliers[listed] as number) + step * (windowsWon - listed);
}

/** The step's cells are those that vanished, where they stood. */
export function tumble(play: Play, strips: Strips): void {
  const { grid, winning } = play;
  const { symbols, values, tops, newCells } = grid;
  newCells.clear();
  for (let reel = 0; reel < grid.reels; reel++) {
    const vanishing = winning.rowsOn(reel);
    if (vanishing === 0) continue;

    const top = cellAt(reel, 0);
    let gaps = 0;
    // From the top, each cell that vanishes lets those above it fall by one.
    for (let rows = vanishing; rows !== 0; rows &= rows - 1, gaps++) {
      const gap = top + lowestBit(rows);
      grid.count(symbols[gap] as number, -1);
      play.pick(gap);
      for (let cell = gap; cell > top + gaps; cell--) {
        symbols[cell] = symbols[cell - 1] as number;
        values[cell] = values[cell - 1] as number;
      }
    }

    let stop = (tops[reel] as number) - gaps;
    while (stop < 0) stop += strips.lengths[reel] as number;
    tops[reel] = stop;
    newCells.addRows(reel, (1 << gaps) - 1);
    for (let row = 0; row < gaps; row++) {
      const symbol = strips.cells[cellAt(reel * strips.span + stop, row)] as number;
      symbols[top + row] = symbol;
      grid.count(symbol, 1);
    }
    play.work += 40 + 10 * gaps;
  }
  play.step('tumble');
}
