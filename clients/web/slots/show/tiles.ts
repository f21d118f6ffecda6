/** The symbols in the window. One that stays from step to step keeps its key, so the page can move it and not redraw it. */
import type { Cell, Rows, Step } from '../../../../domain/games/shown.ts';

export interface Tile {
  key: string;
  symbol: number;
  multiplier?: number | null | undefined;
  cents?: number | null | undefined;
  /** The step that brought it. */
  cameBy?: Step['type'];
  /** After a tumble: how many rows it has come down, from above the window. */
  fell?: number;
}

/** Reel by reel, each from the top. */
export type Tiles = Tile[][];

export const hasCell = (cells: Cell[], row: number, reel: number) =>
  cells.some((cell) => cell[0] === row && cell[1] === reel);

export const columnOf = (symbols: number[]): Tile[] => symbols.map((symbol, row) => ({ key: `${row}`, symbol }));

export const tilesOf = (rows: Rows): Tiles =>
  (rows[0] ?? []).map((_, reel) => columnOf(rows.flatMap((row) => row[reel] ?? [])));

/** The window after a step. `name` is the step's own among those of the round. */
export function tilesAfter(before: Tiles, step: Step, name: string): Tiles {
  const { type, reels, cells, cellMultipliers, cellCents } = step;
  if (!reels) return before;
  return tilesOf(reels).map((column, reel) => {
    const stayed = (before[reel] ?? []).filter((_, row) => type !== 'tumble' || !hasCell(cells, row, reel));
    const fell = type === 'tumble' ? column.length - stayed.length : 0;
    return column.map(({ symbol }, row) => {
      const old = stayed[row - fell];
      const tile = old?.symbol === symbol ? old : { key: `${name} ${row}`, symbol, cameBy: type, fell };
      return { ...tile, multiplier: cellMultipliers?.[row]?.[reel], cents: cellCents?.[row]?.[reel] };
    });
  });
}
