/** Finds the names in a list as an editor or a spreadsheet saved it. A name cannot be changed later, so every doubt is reported. */
import { tidyName } from '../../../domain/names.ts';
import { BadInput } from '../failure.ts';
import { type Row, rowsOf, type Table } from '../files/csv-rows.ts';
import { filledCells, findHeading, isSureHeading } from './headings.ts';

export interface ListedName {
  line: number;
  name: string;
  /** From `refColumn`, unless its cell is blank. */
  ref?: string;
  /** A sentence, if the line gives no name that can be trusted. */
  fault?: string;
}

interface ListOptions {
  /** Headings, or numbers from 1. Needed only if the file has several columns. Several are joined with a space. */
  columns?: string[] | undefined;
  /** The heading or number of a column of references, such as badge numbers. It takes `columns` too. */
  refColumn?: string | undefined;
  /** Is told which lines are left out. */
  onNote?: (sentence: string) => void;
}

const MAX_NOTED_ROWS = 20;

export function namesIn(table: Table, { columns = [], refColumn, onNote = () => {} }: ListOptions = {}): ListedName[] {
  const headings = columns.filter((column) => !isNumber(column)).map(headingKey);
  const rows = rowsOf(table, (cell) => headings.length > 0 && headings.includes(headingKey(cell)));
  const names = columns.length === 0 ? onlyColumn(rows, onNote) : chosenColumns(rows, columns, refColumn, onNote);
  if (!names.some(({ name }) => name !== '')) {
    throw new BadInput(
      columns.length === 0 ? 'The file holds no names. It needs one name a line.' : 'That column holds no names.',
    );
  }
  const last = names.at(-1);
  if (columns.length > 0 && last && /^((grand )?totals?|sum):?$/i.test(last.name)) {
    throw new BadInput(`Line ${last.line} looks like a row of totals, not a name. Delete it.`);
  }
  return names;
}

function headingKey(cell: string): string {
  return tidyName(cell).toLowerCase();
}

function isNumber(column: string): boolean {
  return /^\d+$/.test(column);
}

function onlyColumn(rows: Row[], onNote: (sentence: string) => void): ListedName[] {
  const wide = rows.filter((row) => filledCells(row).length > 1);
  if (wide[0] && wide.length * 2 >= rows.length) {
    throw new BadInput(
      `Line ${wide[0].line} has several columns (${filledCells(wide[0]).join(' | ').slice(0, 80)}), so it is unclear which holds the names. Keep one name a line, or choose with --column.`,
    );
  }
  // A stray comma among single names spoils only its own line, which is refused for holding it.
  const nameOf = (row: Row) => filledCells(row).join(', ');
  const heading = findHeading(rows, (row) => [nameOf(row)]);
  return below(heading, rows, onNote)
    .filter((row) => !heading || !(nameOf(row) === nameOf(heading) || isSureHeading(nameOf(row))))
    .map((row) => ({ ...listed(row, nameOf(row)), ...formulaFault(row.cells) }));
}

function chosenColumns(
  rows: Row[],
  nameColumns: string[],
  refColumn: string | undefined,
  onNote: (sentence: string) => void,
): ListedName[] {
  const columns = refColumn ? [...nameColumns, refColumn] : nameColumns;
  const isByNumber = columns.every(isNumber);
  const cellsAt = (indexes: number[], { cells }: Row) => indexes.map((index) => cells[index] ?? '');
  const numbered = columns.map((column) => Number(column) - 1);
  let heading = isByNumber ? findHeading(rows, (row) => cellsAt(numbered, row)) : namedHeading(rows, columns);
  let indexes = (heading && indexesIn(heading, columns)) ?? numbered;

  // A report may have several sections, and joined lists several headings, each with its own order of columns.
  const firstHeading = heading && cellsAt(indexes, heading).join();
  const isHeading = (row: Row | undefined) =>
    row && (isByNumber ? cellsAt(numbered, row).join() === firstHeading : indexesIn(row, columns));

  const body = below(heading, rows, onNote);
  const width = commonestWidth(body);
  // Two stray quotation marks, such as ditto marks, make valid CSV in which the people between them are one cell.
  const joined = body.filter((row) => row.lastLine > row.line).map((row) => `${row.line} to ${row.lastLine}`);
  const more = joined.length > MAX_NOTED_ROWS ? ', and more' : '';
  if (joined[0]) onNote(`Quotation marks make one row of lines ${joined.slice(0, MAX_NOTED_ROWS).join(', ')}${more}.`);

  // A spreadsheet fills every row out to the table's width, so there a footer shows only by what it leaves blank.
  const tableEnd = body.findLastIndex((row) => filledCells(row).length > 1);
  const names: ListedName[] = [];
  for (const [at, row] of body.entries()) {
    const before = body[at - 1];
    const standsApart = before && before.lastLine < row.line - 1 && filledCells(before).length > 1;
    const isBelowTable = at > tableEnd && cellsAt(indexes, row).some(Boolean);
    if (isHeading(row)) {
      heading = row;
      indexes = indexesIn(row, columns) ?? indexes;
    } else if (standsApart && filledCells(row).length === 1 && isHeading(body[at + 1])) {
      onNote(`Line ${row.line} is taken as the title of a section.`);
    } else if (standsApart && (row.cells.length === 1 || isBelowTable) && width > 1) {
      throw new BadInput(
        `Line ${row.line} stands apart from the table, so it may be a footer or begin another table. Delete what is not names, or the blank line above it.`,
      );
    } else {
      const cells = cellsAt(indexes, row);
      const ref = refColumn && cells.pop();
      names.push({
        ...listed(row, cells.filter(Boolean).join(' '), heading?.cells.length ?? width),
        ...formulaFault(cellsAt(indexes, row)),
        ...(ref && { ref }),
      });
    }
  }
  return names;
}

/** It may stand anywhere. A summary above it may use the same word, but has fewer columns. */
function namedHeading(rows: Row[], columns: string[]): Row {
  const found = rows.filter((row) => indexesIn(row, columns));
  if (found.length > 0)
    return found.reduce((best, row) => (filledCells(row).length > filledCells(best).length ? row : best));
  const missing = columns.find((column) => !rows.some((row) => indexesIn(row, [column])));
  throw new BadInput(
    missing
      ? `No single column is headed "${missing}". Give a heading, or a column's number from 1.`
      : `No line has all of the headings "${columns.join('", "')}".`,
  );
}

/** Where the columns are, if this row has each of their headings exactly once. */
function indexesIn({ cells }: Row, columns: string[]): number[] | null {
  const folded = cells.map(headingKey);
  const indexes = columns.map((column) => {
    if (isNumber(column)) return Number(column) - 1;
    const wanted = headingKey(column);
    return folded.indexOf(wanted) === folded.lastIndexOf(wanted) ? folded.indexOf(wanted) : -1;
  });
  return indexes.includes(-1) ? null : indexes;
}

function below(heading: Row | undefined, rows: Row[], onNote: (sentence: string) => void): Row[] {
  const body = heading ? rows.slice(rows.indexOf(heading) + 1) : rows;
  if (heading && body[0]) {
    const above = heading === rows[0] ? '' : ', and what is above it is left out';
    onNote(`Line ${heading.line} is taken as the heading${above}.`);
  }
  return body;
}

function commonestWidth(rows: Row[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0] ?? 0;
}

/** A display name or a reference may be any text, so nothing else would stop `#N/A` from becoming one. */
function formulaFault(cells: string[]): { fault: string } | undefined {
  const error = cells.find((cell) =>
    /^#(N\/A|NAME\?|DIV\/0!|(REF|VALUE|NUM|NULL|SPILL|CALC|UNCALCULATED)!)$/.test(cell),
  );
  return error
    ? { fault: `A formula gives ${error} there. Open the file in a spreadsheet, check the cell, and save it.` }
    : undefined;
}

/** `width` is how many columns the table has. */
function listed({ line, cells }: Row, name: string, width = cells.length): ListedName {
  const faulty = (fault: string) => ({ line, name, fault });
  if (name === '') return faulty('The name is blank.');
  if (name.includes('\t')) return faulty('It holds a tab, so it may be two columns.');
  if (/^'.*'$/.test(name)) return faulty('It is in single quotation marks, which would become part of the name.');
  if (cells.slice(width).some(Boolean)) {
    return faulty(
      'The line has more columns than the table, so a name may have been split. Quote cells that hold commas.',
    );
  }
  return { line, name };
}
