/** Reads a file of rows and columns, such as a list of names or a slot's strips, from text or from a workbook. */
import { BadInput } from '../failure.ts';
import type { Row, Table } from './csv-rows.ts';
import { decodeText, nameOf, readSmallFile } from './text-file.ts';

export interface TableOptions {
  encoding?: string | undefined;
  sheet?: string | undefined;
}

/** How the user gives an option with a value, for a message: as a flag, or as a field of a file. */
type SpellOption = (option: keyof TableOptions, value: string) => string;

/** Its first bytes say what kind it is, since standard input has no name and a download may have the wrong one. */
export async function readTableFile(path: string, options: TableOptions, spell: SpellOption): Promise<Table> {
  const bytes = await readSmallFile(path);
  const name = nameOf(path);
  const start = bytes.toString('latin1', 0, 4);
  if (start === 'PK\x03\x04') {
    const { sheetsIn } = await import('./workbook/sheets.ts');
    return chooseSheet(await sheetsIn(bytes, name), options.sheet, name, spell);
  }
  // Office keeps an encrypted workbook in the container of its older files.
  if (start === '\xd0\xcf\x11\xe0') {
    throw new BadInput(
      bytes.includes('EncryptedPackage', 0, 'utf16le')
        ? `${name} is protected by a password. Save a copy without one.`
        : `${name} is in an old Office format, such as .xls. Save it as .xlsx.`,
    );
  }
  if (options.sheet !== undefined) {
    throw new BadInput(`${name} is not an .xlsx workbook, so it has no sheet "${options.sheet}".`);
  }
  return decodeText(bytes, path, {
    encoding: options.encoding,
    advise: (example) =>
      `Save it as an .xlsx workbook or as CSV in UTF-8, or name its encoding, as in ${spell('encoding', example)}.`,
  });
}

function chooseSheet(sheets: Map<string, Row[]>, wanted: string | undefined, name: string, spell: SpellOption): Row[] {
  const filled = [...sheets].filter(([, rows]) => rows.length > 0);
  const [first] = filled;
  if (!first) throw new BadInput(`${name} has nothing in any sheet.`);
  // No two sheets of a workbook differ only in case.
  const key = (sheet: string) => sheet.normalize().trim().toLowerCase();
  const exact = filled.filter(([sheet]) => sheet === wanted);
  const candidates = filled.filter(([sheet]) => wanted === undefined || key(sheet) === key(wanted));
  const [chosen, rival] = exact.length > 0 ? exact : candidates;
  if (chosen && !rival) return chosen[1];

  const fault = chosen ? 'has several sheets' : `has no sheet "${wanted}" with anything in it`;
  const names = filled.map(([sheet]) => `"${sheet}"`).join(', ');
  throw new BadInput(`${name} ${fault}. Choose from ${names}, as in ${spell('sheet', first[0])}.`);
}
