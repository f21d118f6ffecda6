import { detailOf, type ShownWindow } from '../shown.ts';
import { compile } from './compile.ts';
import type { SlotDefinition } from './definition.ts';
import type { WonBy } from './play.ts';
import { layOut } from './windows.ts';

export interface SlotWindow {
  /** The symbols' ids, row by row, before any wild expands. A cell below a short reel is empty text. */
  window: string[][];
  /** `symbol` is a symbol's or a group's id. */
  hits: { by: WonBy; symbol: string; count: number; coins: number }[];
  coins: number;
  /** How many it awards. */
  freeSpins: number;
}

/**
 * What a paid spin shows and pays when its reels stop here, in the definition's own names for the symbols. `draws` are
 * its other draws in order, and any that are missing are 0.
 */
export function evaluateSlot(definition: SlotDefinition, stops: number[], draws: number[] = []): SlotWindow {
  const slot = { ...compile(definition), mostFreeSpins: 0 };
  if (stops.length !== slot.reels) {
    throw new RangeError(`This slot takes ${slot.reels} stops, one for each reel, not ${stops.length}.`);
  }
  for (const [reel, strip] of definition.reels.entries()) {
    if (strip[stops[reel] as number] === undefined) {
      throw new RangeError(`The stops of reel ${reel + 1} are 0 to ${strip.length - 1}, not ${stops[reel]}.`);
    }
  }
  const round = { stops, freeStops: [], draws, coinCents: 1 };
  const [paid] = layOut(slot, round, () => ({ ...detailOf(Infinity), stepBytes: -1 }));
  const { reels, wins, winCents, freeSpinsWon } = paid as ShownWindow;
  const idOf = (symbol: number | null = null) => slot.ids[symbol ?? -1] ?? '';
  return {
    window: reels.map((row) => row.map(idOf)),
    hits: wins.map(({ line, symbol, group, count = 0, winCents: coins }) => ({
      by: line.startsWith('line') ? Number(line.slice('line'.length)) - 1 : (line as WonBy),
      symbol: group ?? idOf(symbol),
      count,
      coins,
    })),
    coins: winCents,
    freeSpins: freeSpinsWon,
  };
}
