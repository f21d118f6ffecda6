/** A round as it is stored: what it drew, from which it can be played again. */

import { type Draw, replayDraw } from '../../core/draws.ts';
import type { Rows } from '../shown.ts';
import type { Offer, Slot } from './compile.ts';
import { cellAt, type Grid, type Source } from './grid.ts';
import { Play, type Watcher } from './play.ts';
import { playRound } from './round.ts';

export interface RoundRecord {
  stops: number[];
  freeStops: number[][];
  /** Every value drawn that is not a stop, in order. Absent if there is none. */
  draws?: number[] | undefined;
}

/** A seed gives one sequence and ignores `isStop`. A record keeps its stops and its other draws apart. */
type SlotDraw = (n: number, isStop?: boolean) => number;

export function replayOf({ stops, freeStops, draws = [] }: RoundRecord): SlotDraw {
  const [stop, value] = [replayDraw([stops, ...freeStops].flat()), replayDraw(draws)];
  return (n, isStop) => (isStop ? stop(n) : value(n));
}

/** By number of reels. Making one takes longer than a round. */
const plays: Play[] = [];

export function playWith(slot: Slot, draw: SlotDraw, watcher: Watcher): Play {
  const source: Source = { stop: (n) => draw(n, true), value: (n) => draw(n) };
  const play = plays[slot.reels] ?? new Play(slot.reels, source, watcher);
  plays[slot.reels] = play;
  return Object.assign(play, { source, watcher });
}

/** `reels` is the paid window before any wild expands. */
export function playAndRecord(slot: Slot, offer: Offer, draw: Draw) {
  const [spins, draws]: [number[][], number[]] = [[], []];
  let reels: Rows | undefined;
  function recorded(n: number, isStop = false): number {
    const value = (draw as SlotDraw)(n, isStop);
    if (!isStop) draws.push(value);
    else if ((spins.at(-1)?.length ?? slot.reels) < slot.reels) spins.at(-1)?.push(value);
    else spins.push([value]);
    return value;
  }
  const play = playWith(slot, recorded, {
    settled({ grid }) {
      reels ??= rowsOf(grid);
    },
  });
  const coins = playRound(play, slot, offer);
  const [stops = [], ...freeStops] = spins;
  return { record: { stops, freeStops, ...(draws.length > 0 && { draws }) }, reels, coins, windows: play.windows };
}

/** The window row by row, as tall as its tallest reel. A cell below a shorter one is null. By default it reads symbols. */
export function rowsOf({ reels, heights, symbols }: Grid, read?: (cell: number) => number | null): Rows {
  const rows: Rows = [];
  for (let row = 0, tallest = heights.reduce((most, height) => Math.max(most, height)); row < tallest; row++) {
    const cells = [];
    for (let reel = 0; reel < reels; reel++) {
      const cell = cellAt(reel, row);
      if (row >= (heights[reel] as number)) cells.push(null);
      else cells.push(read ? read(cell) : (symbols[cell] as number));
    }
    rows.push(cells);
  }
  return rows;
}
