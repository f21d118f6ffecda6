/** Splits a list into rows and cells. */
import { CsvError, parse } from 'csv-parse/sync';
import { sum } from '../../../domain/sum.ts';
import { BadInput } from '../failure.ts';

export interface Row {
  line: number;
  /** Later than `line` if a quoted cell holds a line break. */
  lastLine: number;
  cells: string[];
}

/** Text that is still to be split, or the rows of a workbook's sheet. */
export type Table = string | Row[];

/** On a tie the first wins, so those that are rare inside a cell come first. */
const DELIMITERS = ['\t', ';', ',', '|'];

const QUOTED_CELL = /(?<=^|[\t;,|]) ?"[^"]*(?:""[^"]*)*" ?(?=$|[\t;,|])/gm;
const SAMPLE_ROWS = 10;

/** The rows that hold anything. `isHeading` recognises a heading that the user named. */
export function rowsOf(text: Table, isHeading: (cell: string) => boolean): Row[] {
  if (typeof text !== 'string') return text;
  if (/^```/m.test(text)) throw new BadInput('The file still has the ``` lines of Markdown. Delete them.');
  // Excel's own way to name the delimiter.
  const [hint = '', named] = /^"?sep=([,;\t|])"?(?=\n)/i.exec(text) ?? [];
  const body = withPlainSpaces(text.slice(hint.length));
  const delimiter = named ? [named] : delimitersOf(body, isHeading);
  // A space beside a quotation mark would make it part of the name.
  const edge = `[${delimiter.join('')}]`;
  const unpadded = body.replace(new RegExp(`(?<=^|${edge}) (?=")|(?<=") (?=$|${edge})`, 'gm'), '');
  const lines = unpadded.split('\n');
  const dialect = { delimiter, record_delimiter: '\n', relax_column_count: true };

  const rows: Row[] = [];
  let line = 1;
  const keep = (record: string[], { lines: lastLine }: { lines: number }) => {
    // A stray quotation mark is harmless within its line. Across lines it swallows people, so there parsing is strict.
    if (lastLine > line) parse(lines.slice(line - 1, lastLine).join('\n'), dialect);
    const cells = record.map((cell) => cell.trim());
    if (cells.some(Boolean)) rows.push({ line, lastLine, cells });
    line = lastLine + 1;
    return null;
  };
  try {
    parse(unpadded, { ...dialect, relax_quotes: true, on_record: keep });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new BadInput(`Line ${line} opens a quotation mark that is never closed. Close it or delete it.`);
  }
  return rows;
}

export function withPlainSpaces(text: string): string {
  return text.replace(/\p{Zs}+/gu, ' ');
}

/**
 * One delimiter or, if the file keeps to none, all that could be, so that no two cells pass for one name.
 * csv-parse's own `delimiter_auto` throws on any letter outside ASCII.
 */
function delimitersOf(text: string, isHeading: (cell: string) => boolean): string[] {
  // Titles and summaries would mislead the guess, so it starts at the heading and skips lines of one cell.
  const lines = text.split('\n');
  const uncoversHeading = (line: string, delimiter: string) =>
    line.includes(delimiter) && line.split(delimiter).some((cell) => isHeading(cell.replaceAll('"', '')));
  const start = lines.findIndex((line) => DELIMITERS.some((delimiter) => uncoversHeading(line, delimiter)));
  const candidates = DELIMITERS.filter((delimiter) => start < 0 || uncoversHeading(lines[start] ?? '', delimiter));
  const sample = lines
    .slice(Math.max(start, 0))
    .join('\n')
    .replace(QUOTED_CELL, '""')
    .split('\n')
    .filter((line) => candidates.some((each) => line.includes(each)))
    .slice(0, SAMPLE_ROWS);

  const [best] = candidates
    .map((delimiter) => {
      const counts = sample.map((line) => line.split(delimiter).length - 1);
      const changes = counts.map((count, row) => Math.abs(count - (counts[row - 1] ?? count)));
      const halfQuoted = sample.flatMap((line) => line.split(delimiter)).filter((cell) => /.""|""./.test(cell));
      return { delimiter, uses: sum(counts), misfits: sum(changes) + halfQuoted.length };
    })
    .filter(({ uses }) => uses > 0 && uses >= sample.length)
    .sort((a, b) => a.misfits - b.misfits || b.uses - a.uses);
  return best ? [best.delimiter] : candidates;
}
