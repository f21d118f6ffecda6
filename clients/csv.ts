import { stringify } from 'csv-stringify/browser/esm/sync';
import { dollars } from '../domain/money.ts';

/** A number that keeps its decimals, such as `-12.50`. A plain string is always treated as text. */
export class Figure {
  constructor(readonly digits: string) {}

  static ofCents(cents: number | bigint): Figure {
    return new Figure(dollars(cents).replace(/[$,]/g, ''));
  }
}

export type CsvCell = string | number | Figure | null;

/** A spreadsheet runs a cell that starts like this as a formula, even after white space. */
const FORMULA_START = /^\s*[=+\-@\uFF1D\uFF0B\uFF0D\uFF20]|^[\t\r]/;

/** With the byte-order mark that Excel needs to read UTF-8, and with users' text kept as text. */
export function toCsv(rows: CsvCell[][]): string {
  const spell = (cell: CsvCell) => {
    if (cell instanceof Figure) return cell.digits;
    return typeof cell === 'string' && FORMULA_START.test(cell) ? `'${cell}` : cell;
  };
  // Quoted too is whatever another locale's spreadsheet would split into a new cell.
  return stringify(
    rows.map((row) => row.map(spell)),
    { bom: true, record_delimiter: 'windows', quoted_match: /[;\t\r\n]/ },
  );
}
