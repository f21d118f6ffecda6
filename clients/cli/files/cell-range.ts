/** A rectangle of cells as a spreadsheet names it: `B2:D40`, or `B:D` for whole columns. */
import type { Row } from './csv-rows.ts';

export interface CellRange {
  /** Columns count from 0, and both ends are included. */
  left: number;
  right: number;
  /** Lines count from 1. For whole columns these are 0 and `Infinity`. */
  top: number;
  bottom: number;
}

/** Null unless the text is a range, from its top left to its bottom right. */
export function parseRange(text: string): CellRange | null {
  const match = /^([A-Z]{1,3})([1-9]\d*)?:([A-Z]{1,3})([1-9]\d*)?$/.exec(text.replace(/[$ ]/g, '').toUpperCase());
  if (!match) return null;
  const [, left = '', top = 0, right = '', bottom = Infinity] = match;
  const range = { left: columnIndex(left), right: columnIndex(right), top: Number(top), bottom: Number(bottom) };
  return range.left <= range.right && range.top <= range.bottom ? range : null;
}

export function formatRange(columns: number[], top: number, bottom: number): string {
  return `${columnName(Math.min(...columns))}${top}:${columnName(Math.max(...columns))}${bottom}`;
}

/** The rows that hold anything in the range's columns. Their other cells are blanked, so that each keeps its index. */
export function inColumns(rows: Row[], { left, right }: CellRange): Row[] {
  return rows
    .map((row) => ({ ...row, cells: row.cells.slice(0, right + 1).fill('', 0, left) }))
    .filter(({ cells }) => cells.some(Boolean));
}

export function columnIndex(letters: string): number {
  return [...letters].reduce((number, letter) => number * 26 + Number.parseInt(letter, 36) - 9, 0) - 1;
}

export function columnName(index: number): string {
  return (index < 26 ? '' : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}
