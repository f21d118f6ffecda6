/** Reel strips as designers keep them in a spreadsheet: a column for each reel, and a row for each stop. */
import { type CellRange, columnName, formatRange, inColumns } from '../files/cell-range.ts';
import { type Row, rowsOf, type Table } from '../files/csv-rows.ts';
import {
  ADD_HEADINGS,
  bareLayout,
  isHeadingRow,
  type Layout,
  layoutByHeadings,
  otherReading,
  REEL_HEADING,
  UnclearStrips,
} from './strips-layout.ts';

interface StripsOptions {
  /** The only cells to read, with or without their headings. */
  range?: CellRange | undefined;
  /** How many reels the game has, if its pay lines show that. */
  reelCount?: number | undefined;
  /** Is told if the range may cut the strips short. */
  onNote?: (note: string) => void;
}

/** `ids` are the game's symbols. */
export function stripsIn(table: Table, ids: string[], { range, reelCount, onNote }: StripsOptions = {}): string[][] {
  const isSymbol = (cell: string) => ids.includes(cell);
  let rows = rowsOf(table, (cell) => isSymbol(cell.trim()) || REEL_HEADING.test(cell.trim()));
  if (range) {
    const all = inColumns(rows, range);
    const above = all.findLast(({ line }) => line < range.top);
    rows = all.filter(({ line }) => line >= range.top && line <= range.bottom);
    // Headings just above the range still give the order of the reels, and show a column that is no reel.
    if (above && isHeadingRow(above, isSymbol)) rows.unshift(above);
    const touching = all.filter(({ line }) => line === range.top - 1 || line === range.bottom + 1);
    for (const { line } of touching.filter(({ cells }) => cells.some(isSymbol))) {
      onNote?.(`Line ${line} holds symbols too, but is outside the range and was left out.`);
    }
  }
  if (!rows.some(({ cells }) => cells.some(isSymbol))) {
    throw new UnclearStrips(
      `No cell${range ? ' in the range' : ''} holds one of the symbols' ids (${ids.join(', ')}).`,
    );
  }

  const headed = layoutByHeadings(rows, isSymbol);
  const layout = headed ?? bareLayout(rows);
  const strips = stripsOf(layout, isSymbol, headed ? '' : ` ${ADD_HEADINGS}`);
  // A range that names its lines says that these cells are the stops.
  if (range?.top) return strips;
  const doubt = headed ? null : otherReading(layout, reelCount);
  if (doubt) throw new UnclearStrips(`${doubt}, so the layout is ambiguous. ${ADD_HEADINGS}`);
  if (strips.every((strip) => strip.at(-1) === String(strip.length - 1))) {
    throw new UnclearStrips(
      'Each reel ends with the number of stops above it. Delete those counts or, if they are symbols, give a range that has them.',
    );
  }
  return strips;
}

/** `advice` follows a fault that may come from the layout, and not from one cell. */
function stripsOf(layout: Layout, isSymbol: (cell: string) => boolean, advice: string): string[][] {
  const { top, reels, stopNumbers } = layout;
  const rows = layout.rows.filter(({ cells }) => reels.some((column) => cells[column]));
  const endingAt = (fault: string, last: Row | undefined) =>
    advice ? new UnclearStrips(fault + advice) : new UnclearStrips(fault, last && formatRange(reels, top, last.line));

  for (const [stop, { line, cells }] of rows.entries()) {
    const before = rows[stop - 1];
    if (stopNumbers !== undefined) {
      const found = cells[stopNumbers] ?? '';
      const due = stop + (Number(rows[0]?.cells[stopNumbers] || 1) === 0 ? 0 : 1);
      if (found && Number(found) === due) continue;
      throw endingAt(`Line ${line} has "${found.slice(0, 40)}" in place of the stop number ${due}.`, before);
    }
    if (before && before.lastLine < line - 1) {
      throw endingAt(
        `Line ${line} follows a blank row, so it may be a footer or begin another set of strips. If not, delete the blank row.`,
        before,
      );
    }
  }

  return reels.map((column, reel) => {
    const cells = rows.map((row) => row.cells[column] ?? '');
    const strip = cells.slice(0, cells.findLastIndex(Boolean) + 1);
    if (strip.length === 0)
      throw new UnclearStrips(`Reel ${reel + 1}, in column ${columnName(column)}, is empty.${advice}`);
    const stop = strip.findIndex((cell) => !isSymbol(cell));
    if (stop < 0) return strip;
    const found = strip[stop]
      ? `has "${strip[stop].slice(0, 40)}", which is not in symbols`
      : 'is blank, but the strip goes on below';
    throw new UnclearStrips(`Line ${rows[stop]?.line}, reel ${reel + 1} ${found}.${advice}`);
  });
}
