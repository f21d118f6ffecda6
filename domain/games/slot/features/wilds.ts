/** Wilds stand in for other symbols, as `pays/tables.ts` has it. Here they fill their reels, and stick in free spins. */
import * as z from 'zod';
import { flag } from '../../../fields.ts';
import { drawnMultiplier, listOf, MAX_SYMBOLS, type Path, symbolId } from '../fields.ts';
import { cellAt, hasBit, lowestBit } from '../grid.ts';
import type { Play } from '../play.ts';

const Wild = z.strictObject({
  symbol: symbolId,
  multiplier: drawnMultiplier.optional(),
  expands: flag.optional(),
  sticky: flag.optional(),
  except: listOf(symbolId, 0, 2 * MAX_SYMBOLS, 'symbols or groups').optional(),
});
export type Wild = z.infer<typeof Wild>;

export const WildField = z.union([Wild, listOf(Wild, 1, MAX_SYMBOLS, 'wilds')], {
  error: 'must be a wild, such as { "symbol": "W" }, or a list of them',
});

/** Each with where it is written. */
export function wildsIn(given: z.infer<typeof WildField> | undefined): (Wild & { path: Path })[] {
  if (Array.isArray(given)) return given.map((wild, index) => ({ ...wild, path: ['wild', index] }));
  return given ? [{ ...given, path: ['wild'] }] : [];
}

/** Fills each reel that shows one of these wilds with copies of its topmost. `play.unexpanded` keeps what was there. */
export function expand(play: Play, expanding: number): void {
  const { grid } = play;
  play.unexpanded.copyCells(grid);
  for (let reel = 0; reel < grid.reels; reel++) {
    const top = cellAt(reel, 0);
    const end = top + (grid.heights[reel] as number);
    let wild = top;
    while (wild < end && !hasBit(expanding, grid.symbols[wild] as number)) wild++;
    if (wild === end) continue;
    for (let cell = top; cell < end; cell++) {
      grid.put(cell, grid.symbols[wild] as number, grid.values[wild] as number);
      play.pick(cell);
    }
  }
  play.work += 250;
  play.step('expand');
}

/** Keeps the cells that hold one of these wilds for the free spins that remain. */
export function keepSticky(play: Play, sticky: number): void {
  const { grid, stuck, stuckWilds } = play;
  play.pickAll(sticky);
  while (play.pickedCount > 0) {
    const cell = play.picked[--play.pickedCount] as number;
    stuck.add(cell);
    stuckWilds.symbols[cell] = grid.symbols[cell] as number;
    stuckWilds.values[cell] = grid.values[cell] as number;
  }
}

/** The kept wilds cover their cells, which are left picked. Those are not new, so nothing is drawn for them. */
export function coverWithSticky(play: Play): void {
  const { grid, stuck, stuckWilds } = play;
  for (let reel = 0; reel < grid.reels; reel++) {
    for (let rows = stuck.rowsOn(reel); rows !== 0; rows &= rows - 1) {
      const cell = cellAt(reel, lowestBit(rows));
      grid.put(cell, stuckWilds.symbols[cell] as number, stuckWilds.values[cell] as number);
      play.pick(cell);
    }
  }
  grid.newCells.remove(stuck);
  play.work += 15 * play.pickedCount;
}
