/** A spin as the still pictures that show it, in order. They come from the engine's steps, and decide nothing. */
import type { Cell, Rows, ShownWindow, Step } from '../../../domain/games/shown.ts';
import type { Spin } from '../../../domain/games/slot/compile.ts';
import { hasBit } from '../../../domain/games/slot/grid.ts';

export interface Still {
  /** Absent if this one picture is the whole spin. */
  step?: Step;
  rows: Rows;
  values?: Rows | undefined;
  expandedReels: number[];
  /** Indexes into the window's `wins`: those that were won in this picture. */
  wins: number[];
  /** Cells to light besides those of the wins. */
  alsoLit: Cell[];
  /** What the spin has won so far. */
  totalCents: number;
}

export function stillsOf(window: ShownWindow, spin: Spin, isFree: boolean): Still[] {
  const { steps, expandedReels, wins, triggerCells, winCents } = window;
  const whole = { expandedReels, wins: [...wins.keys()], alsoLit: triggerCells, totalCents: winCents };
  if (!steps) {
    // Only the first window is known, and these may have won in another.
    if (spin.tumble || spin.holdAndWin)
      return [{ ...whole, rows: window.reels, expandedReels: [], wins: [], alsoLit: [] }];
    return [{ ...whole, rows: expanded(window, spin) }];
  }

  const stills = steps.map(stillMaker(window));
  const paid = stills.findLast(({ step }) => step?.reels && step.type !== 'scatters') as Still;
  const isSeenInOne = ({ step, rows, wins: won, alsoLit }: Still) =>
    step?.type === 'multiplier'
      ? isFree && spin.multiplier.isPlain
      : ['land', 'expand', 'pay', 'scatters'].includes(step?.type ?? '') &&
        [...alsoLit, ...won.flatMap((win) => wins[win]?.cells ?? [])].every(
          ([row, reel]) => rows[row]?.[reel] === paid.rows[row]?.[reel],
        );
  if (stills.every(isSeenInOne)) return [{ ...whole, rows: paid.rows, values: paid.values }];
  // The landing needs a picture of its own only if the next step changes it.
  return steps[1]?.reels ? stills : stills.slice(1);
}

function stillMaker({ reels, expandedReels }: ShownWindow): (step: Step) => Still {
  let shown: Pick<Still, 'rows' | 'values' | 'expandedReels'> = { rows: reels, expandedReels: [] };
  let held: Cell[] = [];
  return (step) => {
    const { type, reels: rows, values, cells, wins = [], totalCents } = step;
    if (rows) shown = { rows, values, expandedReels: type === 'expand' ? expandedReels : [] };
    held = type === 'hold' || type === 'respin' ? [...held, ...cells] : [];
    // A tumble's cells are those that have gone, and a landing's are the sticky wilds.
    const alsoLit = type === 'tumble' || type === 'land' ? [] : type === 'respin' ? held : cells;
    return { ...shown, step, wins, alsoLit, totalCents };
  };
}

function expanded({ reels, expandedReels }: ShownWindow, { expanding }: Spin): Rows {
  const wildOn = (reel: number) =>
    reels.map((row) => row[reel] ?? null).find((it) => it !== null && hasBit(expanding, it));
  return reels.map((row) =>
    row.map((symbol, reel) => (symbol !== null && expandedReels.includes(reel) ? (wildOn(reel) ?? symbol) : symbol)),
  );
}
