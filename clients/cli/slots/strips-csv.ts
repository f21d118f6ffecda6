/** Reel strips as designers keep them in a spreadsheet: a column for each reel, and a row for each stop. */
import { BadInput } from '../failure.ts';
import { type Row, rowsOf, type Table } from '../files/csv-rows.ts';

const REEL_HEADING = /^(?:(?:\p{L}+ )?(?:reel|strip)|r)[ _#-]*(\d)$/iu;
const STOP_HEADING = /^(?:(?:stop|position|pos|index|row)\b.*|no\.?|#)$/i;

interface Column {
  heading: string;
  /** One for each row, blank where the row has none. */
  cells: string[];
}

/** `ids` are the game's symbols. `onNote` is told of each line or column that is left out on a guess. */
export function stripsIn(table: Table, ids: string[], onNote: (note: string) => void): string[][] {
  const isId = (cell: string) => ids.includes(cell);
  const isHeading = (cell: string) => !isId(cell) && (REEL_HEADING.test(cell) || STOP_HEADING.test(cell));
  const all = rowsOf(table, (cell) => isId(cell.trim()) || isHeading(cell.trim()));

  // Case is ignored here, so that a first line of symbols in the wrong case is refused, and not taken for headings.
  const lowerIds = ids.map((id) => id.toLowerCase());
  const hasSymbols = ({ cells }: Row) => cells.some((cell) => lowerIds.includes(cell.toLowerCase()));
  const headingAt = all.findIndex(({ cells }) => cells.filter(isHeading).length > (cells.some(isId) ? 0 : 1));
  const isHeaded = headingAt >= 0 && !all.slice(0, headingAt).some(({ cells }) => cells.filter(isId).length > 2);
  const start = isHeaded ? headingAt + 1 : all.findIndex(hasSymbols);
  if (start < 0 || !all.slice(start).some(hasSymbols)) {
    throw new BadInput(`No cell holds one of the symbols' ids (${ids.join(', ')}). Give each reel a column of them.`);
  }
  const headings = all[start - 1]?.cells ?? [];
  const rows = all.slice(start).filter(({ cells }) => !isHeaded || cells.join() !== headings.join());
  if (!isHeaded) for (const { line } of all.slice(0, start)) onNote(`Line ${line} was taken as a heading.`);

  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), headings.length);
  if (width > MAX_COLUMNS)
    throw new BadInput(`It has over ${MAX_COLUMNS} columns. Give each reel a column, not a row.`);
  const columns = Array.from({ length: width }, (_, index) => ({
    heading: headings[index] ?? '',
    cells: rows.map(({ cells }) => cells[index] ?? ''),
  })).filter(({ heading, cells }) => REEL_HEADING.test(heading) || cells.some(Boolean));

  if (start === 0) refuseIfNumbersAreUnclear(columns, isId);
  return reelColumns(columns, isId, onNote).map(({ cells }, reel) => {
    const strip = withoutTrailingBlanks(cells);
    const stop = strip.findIndex((cell) => !isId(cell));
    if (stop < 0) return strip;
    const found = strip[stop]
      ? `has "${strip[stop]?.slice(0, 40)}", which is not in symbols`
      : 'is blank, but the strip goes on below';
    throw new BadInput(`Line ${rows[stop]?.line}, reel ${reel + 1} ${found}.`);
  });
}

const MAX_COLUMNS = 24;

/** Leaves out stop numbers and, where the reels have headings, remarks. Headings also give the order. */
function reelColumns(columns: Column[], isId: (cell: string) => boolean, onNote: (note: string) => void): Column[] {
  const numberOf = ({ heading }: Column) => Number(REEL_HEADING.exec(heading)?.[1] ?? Number.NaN);
  const areHeaded = columns.filter((column) => numberOf(column) >= 0).length >= 3;
  const reels = columns.filter((column, index) => {
    const { heading, cells } = column;
    if (numberOf(column) >= 0) return true;
    if (STOP_HEADING.test(heading) || (index === 0 && countsUp(cells) && (areHeaded || !cells.every(isId))))
      return false;
    if (!areHeaded || cells.some(isId)) return true;
    onNote(`The column headed "${heading}" holds no symbols, and was left out.`);
    return false;
  });
  return reels.every((column) => numberOf(column) >= 0) ? reels.sort((a, b) => numberOf(a) - numberOf(b)) : reels;
}

/** Where the symbols' ids are numbers, 1, 2, 3 can be symbols as well as the numbers of reels or stops. */
function refuseIfNumbersAreUnclear(columns: Column[], isId: (cell: string) => boolean): void {
  const [top, left] = [columns.map(({ cells }) => cells[0] ?? ''), columns[0]?.cells ?? []];
  const unclear = [top, left].findIndex((cells) => cells.length > 2 && countsUp(cells) && cells.every(isId));
  if (unclear < 0) return;
  throw new BadInput(
    `${unclear === 0 ? 'The first line could number the reels' : 'The first column could number the stops'} or hold symbols. Add headings such as Stop, Reel 1, Reel 2.`,
  );
}

function countsUp(cells: string[]): boolean {
  const numbers = withoutTrailingBlanks(cells).map((cell) => (cell ? Number(cell) : Number.NaN));
  const [first = Number.NaN] = numbers;
  return (first === 0 || first === 1) && numbers.every((number, index) => number === first + index);
}

function withoutTrailingBlanks(cells: string[]): string[] {
  return cells.slice(0, cells.findLastIndex(Boolean) + 1);
}
