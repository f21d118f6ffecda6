/** Which reels a front end may slow down: those that really can complete a bonus, given only the reels before them. */
import { listIn } from '../../list-in.ts';
import { once } from '../../once.ts';
import type { Cell, Suspense } from '../shown.ts';
import type { Spin } from './compile.ts';
import type { Drawn } from './drawn.ts';
import { MAX_CELLS } from './fields.ts';
import { bitsWhere, cellAt, hasBit } from './grid.ts';
import type { Play } from './play.ts';

interface Trigger {
  /** A bit for each symbol that counts. */
  symbols: number;
  /** Whether this many start a bonus. Once a round has all the free spins that it may, more are none. */
  starts(count: number, mayWinFreeSpins: boolean): boolean;
  /** Each way in which a reel at its tallest can show them, as a bit for each row. */
  patternsOn(reel: number): number[];
}

const triggersOf = once((spin: Spin): Trigger[] => {
  const { strips, heights, scatters, holdAndWin } = spin;
  function trigger(symbols: number, starts: Trigger['starts']): Trigger {
    const patternsOn = once((reel: number) => {
      const height = (heights[reel] as Drawn).greatest;
      const patternAt = (stop: number) => bitsWhere(strips.columnAt(reel, stop, height), (it) => hasBit(symbols, it));
      return [...new Set(strips.symbols[reel]?.map((_, stop) => patternAt(stop)))];
    });
    return { symbols, starts, patternsOn };
  }
  return [
    ...scatters.map(({ symbols, coins, freeSpins }) =>
      trigger(symbols, (count, may) => !coins[count]?.isPlain || (may && (freeSpins[count] as Drawn).greatest > 0)),
    ),
    ...(holdAndWin ? [trigger(1 << holdAndWin.symbol, (count) => count >= holdAndWin.trigger)] : []),
  ];
}, new WeakMap());

const bitCount = (bits: number) => bits.toString(2).replaceAll('0', '').length;

/** For the window that has just landed. A bonus is near when the reels so far show two thirds of what it takes. */
export function suspenseOf({ grid, stuck }: Play, spin: Spin, mayWinFreeSpins: boolean): Suspense[] {
  const found = new Map<number, Cell[]>();
  for (const { symbols, starts, patternsOn } of triggersOf(spin)) {
    const cells: Cell[] = [];
    for (let reel = 0; reel < grid.reels && !starts(cells.length, mayWinFreeSpins); reel++) {
      const isNear = starts(Math.min(Math.floor(cells.length * 1.5), MAX_CELLS), mayWinFreeSpins);
      const completes = (rows: number) => starts(cells.length + bitCount(rows & ~stuck.rowsOn(reel)), mayWinFreeSpins);
      if (isNear && patternsOn(reel).some(completes)) listIn(found, reel).push(...cells);
      for (let row = 0; row < (grid.heights[reel] as number); row++) {
        if (hasBit(symbols, grid.symbols[cellAt(reel, row)] as number)) cells.push([row, reel]);
      }
    }
  }
  return Array.from(found, ([reel, cells]) => ({ reel, cells })).sort((a, b) => a.reel - b.reel);
}
