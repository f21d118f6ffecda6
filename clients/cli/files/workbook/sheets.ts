/** Reads a workbook's sheets as rows of text. A row's `line` is its number in the sheet. */
import readExcelFile from 'read-excel-file/universal';
import { BadInput } from '../../failure.ts';
import { type Row, withPlainSpaces } from '../csv-rows.ts';
import { pack, unpack } from './parts.ts';
import { withShownCells } from './shown-cells.ts';

/** The rows that hold anything, by the name of their sheet. `name` is what to call the file in a message. */
export async function sheetsIn(bytes: Buffer, name: string): Promise<Map<string, Row[]>> {
  try {
    const sheets = await readExcelFile(pack(withShownCells(unpack(bytes, name), name)), { parseNumber: numberText });
    // A sheet that is a chart has no `data`.
    return new Map(sheets.map(({ sheet, data = [] }) => [sheet, data.flatMap(filledRow)]));
  } catch (error) {
    if (error instanceof BadInput) throw error;
    throw new BadInput(
      `${name} is damaged or incomplete (${(error as Error).message}). Fetch it again, or open it in a spreadsheet and save it.`,
    );
  }
}

function filledRow(values: unknown[], index: number): Row[] {
  const cells = values.map(cellText);
  return cells.some(Boolean) ? [{ line: index + 1, lastLine: index + 1, cells }] : [];
}

function cellText(value: unknown): string {
  if (value instanceof Date) return (value.toJSON() ?? '#NUM!').replace(/(T00:00:00)?\.\d+Z$/, '').replace('T', ' ');
  return typeof value === 'boolean' ? String(value).toUpperCase() : withPlainSpaces(String(value ?? '')).trim();
}

/** A spreadsheet shows 15 digits at most, which hides that it stores 1.1 as 1.1000000000000001. */
function numberText(stored: string): string {
  return /^\d+$/.test(stored) ? stored : String(Number(Number(stored).toPrecision(15)));
}
