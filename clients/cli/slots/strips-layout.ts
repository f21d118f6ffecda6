/** Finds the cells of a sheet that hold one set of strips. A layout that could be read in two ways is refused. */
import { BadInput } from '../failure.ts';
import { columnName, formatRange } from '../files/cell-range.ts';
import type { Row } from '../files/csv-rows.ts';

/** `range` would settle it, if those are the cells that the designer means. */
export class UnclearStrips extends BadInput {
  constructor(
    message: string,
    readonly range?: string,
  ) {
    super(message);
  }
}

export interface Layout {
  /** The line of the headings, or else of the first stop. */
  top: number;
  /** One for each stop. */
  rows: Row[];
  /** The column of each reel, from the first reel. */
  reels: number[];
  /** The column that numbers the stops, if one does. */
  stopNumbers?: number | undefined;
}

type IsSymbol = (cell: string) => boolean;

/** As in `Reel 1`, `R1`, `FG_Reel1` and `Reel 1 (free)`. All but the number names the set. */
export const REEL_HEADING =
  /^(?:.{0,40}[ _.:-])?(?:r|reel|strip|walze|rouleau|rodillo|rullo)[ _#-]*(?<number>\d\d?)(?: ?\(.*\))?$/i;
const STOP_HEADING = /^(?:(?:stop|position|pos|index|row)\b.*|no\.?|#)$/i;
const REMARK_HEADING = /^(?:note|comment|remark)s?$/i;

/** A remark that names a set of strips or a footer. */
const LABEL = /^(?:total|sum|count|base|paid|free|bonus)s?(?: \w+)?:?$/i;

export const ADD_HEADINGS = 'Give each reel a column, not a row, under the headings Reel 1, Reel 2 and so on.';

/** How many reels a sheet could be meant to hold. */
const REEL_COUNTS = { least: 3, most: 8 };

const isNumber = (cell: string) => /^\d+$/.test(cell);

export function isHeadingRow({ cells }: Row, isSymbol: IsSymbol): boolean {
  return cells.filter((cell) => REEL_HEADING.test(cell) && !isSymbol(cell)).length > 1;
}

/** Null if no line has reels' headings. */
export function layoutByHeadings(all: Row[], isSymbol: IsSymbol): Layout | null {
  const sets = setsIn(all, isSymbol);
  const [set] = sets;
  if (!set) return null;
  const { headings, numbers, reels, rows, range } = set;
  if (sets.length > 1 && sets.every((each) => each.reels.length >= REEL_COUNTS.least)) {
    const ranges = sets.slice(0, 10).map((each) => each.range);
    throw new UnclearStrips(`It holds ${sets.length} sets of strips: ${ranges.join(', ')}.`, range);
  }
  if (sets.length > 1 || !countsUp(numbers.sort((a, b) => a - b))) {
    const { line, cells } = (sets.find((each) => each.reels.length < REEL_COUNTS.least) ?? set).headings;
    const found = cells.filter((cell) => REEL_HEADING.test(cell)).slice(0, 16);
    throw new UnclearStrips(
      `The headings on line ${line} (${found.join(', ')}) are not one set of reels, numbered from 1 with none missing.`,
    );
  }
  const above = all.find(({ line, cells }) => line < headings.line && cells.filter(isSymbol).length > 2);
  if (above) throw new UnclearStrips(`Line ${above.line} holds symbols, but is above the headings.`, range);

  // Six reels could be two sets of three.
  const isOverHalves = ({ cells }: Row) => reels.length === 6 && cells[reels[3] ?? 0] && !cells[reels[2] ?? 0];
  const titles = all.find((row) => row.line < headings.line && isOverHalves(row));
  if (titles) {
    throw new UnclearStrips(
      `Line ${titles.line} has a title above reel 4, so another set of strips may begin there. If so, head each set from Reel 1. If not, delete that title.`,
    );
  }

  const others = filledColumns(rows).filter((column) => !reels.includes(column));
  const headingOf = (column: number) => headings.cells[column] ?? '';
  const startsCounting = (column: number) =>
    countsUp(rows.slice(0, 3).map(({ cells }) => Number(cells[column] || NaN)));
  const stopNumbers = others.find((column) =>
    headingOf(column) ? STOP_HEADING.test(headingOf(column)) : column < Math.min(...reels) && startsCounting(column),
  );
  const unknown = others.find((column) => column !== stopNumbers && !REMARK_HEADING.test(headingOf(column)));
  if (unknown === undefined) {
    const labelled = rows.find(({ cells }) => others.some((at) => at !== stopNumbers && LABEL.test(cells[at] ?? '')));
    if (!labelled) return { top: headings.line, rows, reels, stopNumbers };
    throw new UnclearStrips(
      `The remark on line ${labelled.line} may mark a footer or one of several sets of strips. Delete it, or give the range of one set's symbols.`,
    );
  }

  const heading = headingOf(unknown).slice(0, 40);
  const column = `Column ${columnName(unknown)}, ${heading ? `headed "${heading}"` : 'which has no heading'},`;
  if (/weight|prob|freq/i.test(heading)) {
    throw new UnclearStrips(
      `${column} weights the stops, but all stops are equally likely. Repeat a symbol to make it likelier, and delete the weights.`,
    );
  }
  // A column that touches the reels may be one of them, so no range without it is suggested.
  const standsApart = unknown > Math.max(...reels) + 1;
  throw new UnclearStrips(
    `${column} is not headed as a reel, as Stop or as Notes. Head it so, delete it, or leave it out with a range.`,
    standsApart ? range : undefined,
  );
}

/** Each run of headings with one name and no number twice, with the rows between it and the next line of headings. */
function setsIn(all: Row[], isSymbol: IsSymbol) {
  const starts = all.flatMap((headings, at) => (isHeadingRow(headings, isSymbol) ? [{ headings, at }] : []));
  return starts.flatMap(({ headings, at }, index) => {
    const runs: { name: string; columns: Map<number, number> }[] = [];
    for (const [column, cell] of headings.cells.entries()) {
      const digits = REEL_HEADING.exec(cell)?.groups?.number;
      if (digits === undefined) continue;
      const name = cell.toLowerCase().replace(new RegExp(`${digits}(?= ?\\(|$)|[ _#-]`, 'g'), '');
      const run = runs.at(-1);
      if (run?.name === name && !run.columns.has(Number(digits))) run.columns.set(Number(digits), column);
      else runs.push({ name, columns: new Map([[Number(digits), column]]) });
    }
    const rows = all.slice(at + 1, starts[index + 1]?.at);
    return runs.map(({ columns }) => {
      const reels = [...columns].sort(([a], [b]) => a - b).map(([, column]) => column);
      const last = rows.findLast(({ cells }) => reels.some((column) => isSymbol(cells[column] ?? ''))) ?? headings;
      return {
        headings,
        numbers: [...columns.keys()],
        reels,
        rows,
        range: formatRange(reels, headings.line, last.line),
      };
    });
  });
}

/** Every column from the first that holds anything to the last is a reel. */
export function bareLayout(rows: Row[]): Layout {
  const [left = 0, ...others] = filledColumns(rows);
  const width = (others.at(-1) ?? left) - left + 1;
  if (width > REEL_COUNTS.most) throw new UnclearStrips(`It has ${width} columns, and no headings. ${ADD_HEADINGS}`);
  return { top: rows[0]?.line ?? 1, rows, reels: Array.from({ length: width }, (_, reel) => left + reel) };
}

/** Why a block of symbols without headings could be meant another way than a reel in each column, or null. */
export function otherReading({ rows, reels }: Layout, reelCount: number | undefined): string | null {
  const lines = rows.map(({ cells }) => reels.map((column) => cells[column] ?? ''));
  const [first = []] = lines;
  if (first.every(isNumber) && countsUp(first.map(Number))) return 'The first line could number the reels';
  if (first.every((cell) => REEL_HEADING.test(cell))) return 'The first line could be headings';
  const numeric = reels.find((column) => rows.every(({ cells }) => !cells[column] || isNumber(cells[column])));
  if (numeric !== undefined) return `Column ${columnName(numeric)} could number or weight the stops`;
  const hasGap = lines.some((cells) => cells.slice(0, cells.findLastIndex(Boolean)).includes(''));
  const { least, most } = reelCount ? { least: reelCount, most: reelCount } : REEL_COUNTS;
  if (hasGap || rows.length < least || rows.length > most) return null;
  return `Each of its ${rows.length} lines could be a reel`;
}

function filledColumns(rows: Row[]): number[] {
  const columns = new Set(rows.flatMap(({ cells }) => cells.flatMap((cell, column) => (cell ? column : []))));
  return [...columns].sort((a, b) => a - b);
}

/** From 0 or from 1. */
function countsUp(numbers: number[]): boolean {
  return [0, 1].some((first) => numbers.every((number, index) => number === first + index));
}
