/** Finds the names in a list as an editor or a spreadsheet saved it. A name is for good, so nothing is guessed. */
import { CsvError, parse } from 'csv-parse/sync';
import { BadInput } from '../failure.ts';

export interface ListedName {
  line: number;
  name: string;
}

interface Row {
  line: number;
  cells: string[];
}

const HEADING = /^(names?|players?|(player|full|first|nick)[ _-]?names?):?$/i;
const DELIMITERS = [',', ';', '\t'];

/** A title and a date may stand above the heading, but not a page of names. */
const MAX_TITLE_ROWS = 4;

/** `column` is a heading or a number from 1, and is needed only if the file has several columns. */
export function namesIn(text: string, column?: string): ListedName[] {
  const rows = rowsOf(text);
  const names = column === undefined ? onlyColumn(rows) : chosenColumn(rows, column);
  if (names.length === 0) throw new BadInput('The file holds no names. It needs one name a line.');
  const last = names.at(-1);
  if (column !== undefined && last && /^((grand )?totals?|sum):?$/i.test(last.name)) {
    throw new BadInput(`Line ${last.line} looks like a row of totals, not a name. Delete it.`);
  }
  return names;
}

/** The rows that hold anything, each with the line that it starts on. */
function rowsOf(text: string): Row[] {
  // Excel's own way to name the delimiter.
  const [hint = '', named] = /^"?sep=([,;\t|])"?(?=\n)/i.exec(text) ?? [];
  const lines = text.split('\n');
  const linesWith = (delimiter: string) => lines.filter((line) => line.includes(delimiter)).length;
  const delimiter = named ?? DELIMITERS.reduce((best, next) => (linesWith(next) > linesWith(best) ? next : best));

  const rows: Row[] = [];
  let line = 1;
  const keep = (record: string[], { lines: lastLine }: { lines: number }) => {
    const cells = record.map((cell) => cell.trim());
    if (cells.some(Boolean)) rows.push({ line, cells });
    line = lastLine + 1;
    return null;
  };
  try {
    const lenient = { relax_quotes: true, relax_column_count: true };
    // A space beside a quotation mark would make it part of the name.
    const padding = new RegExp(`(?<=^|[${delimiter}]) (?=")|(?<=") (?=$|[${delimiter}])`, 'gm');
    const unpadded = text.slice(hint.length).replace(/ +/g, ' ').replace(padding, '');
    parse(unpadded, { delimiter, record_delimiter: '\n', ...lenient, on_record: keep });
  } catch (error) {
    if (error instanceof CsvError) throw new BadInput(`Line ${line} opens a quotation mark that is never closed.`);
    throw error;
  }
  return rows;
}

function onlyColumn(rows: Row[]): ListedName[] {
  const filled = rows.map(({ line, cells }) => ({ line, cells: cells.filter(Boolean) }));
  const wide = filled.filter(({ cells }) => cells.length > 1);
  if (wide[0] && wide.length * 2 >= rows.length) {
    throw new BadInput(
      `Line ${wide[0].line} has several columns (${wide[0].cells.join(' | ').slice(0, 80)}), so it is unclear which holds the names. Keep one name a line, or choose with --column.`,
    );
  }
  // A stray comma among single names spoils only its own line, which is refused for holding it.
  return belowHeading(filled.map(({ line, cells }) => ({ line, name: cells.join(', ') })));
}

function chosenColumn(rows: Row[], column: string): ListedName[] {
  const cellsAt = (index: number, from: Row[]) =>
    from.map(({ line, cells }) => ({ line, name: cells[index] ?? '' })).filter(({ name }) => name !== '');
  if (/^\d+$/.test(column)) return belowHeading(cellsAt(Number(column) - 1, rows));

  const isWanted = (cell: string) => cell.toLowerCase() === column.trim().toLowerCase();
  const headings = rows.slice(0, MAX_TITLE_ROWS + 1).find(({ cells }) => cells.some(isWanted));
  if (headings?.cells.filter(isWanted).length !== 1) {
    throw new BadInput(`No single column is headed "${column}". Give a heading, or a column's number from 1.`);
  }
  const below = rows.filter(({ line }) => line > headings.line);
  return cellsAt(headings.cells.findIndex(isWanted), below).filter(({ name }) => !isWanted(name));
}

/** Drops a heading such as `Name`, its repeats in lists that were joined, and a title set apart above it. */
function belowHeading(names: ListedName[]): ListedName[] {
  const at = names.slice(0, MAX_TITLE_ROWS + 1).findLastIndex(({ name }, index) => {
    const isFirstOfItsKind = names.findIndex((other) => other.name === name) === index;
    return isFirstOfItsKind && (index === 0 ? HEADING : /^names?$/i).test(name);
  });
  const [title, heading] = [names[at - 1], names[at]];
  if (!heading) return names;
  if (title && title.line === heading.line - 1) {
    throw new BadInput(
      `Line ${heading.line} is the heading "${heading.name}", so it is unclear whether the lines above it are names. Delete them, or the heading.`,
    );
  }
  return names.slice(at + 1).filter(({ name }) => name !== heading.name);
}
