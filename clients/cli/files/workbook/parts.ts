/** Unpacks a workbook's XML. read-excel-file would do so with no bound on the size, and would check no checksum. */
import AdmZip from 'adm-zip';
import { textDecoder } from '../../../../domain/text-decoder.ts';
import { BadInput } from '../../failure.ts';

const MAX_UNPACKED_MEGABYTES = 32;
const UNCOMPRESSED = 0;

/** XML, by its path in the zip file. */
export type Parts = Map<string, string>;

/** `name` is what to call the file in a message. Any error but `BadInput` means that it is damaged. */
export function unpack(bytes: Buffer, name: string): Parts {
  const entries = new AdmZip(bytes).getEntries().filter(({ entryName }) => /\.xml(\.rels)?$/.test(entryName));
  if (!entries.some(({ entryName }) => entryName === 'xl/workbook.xml')) {
    throw new BadInput(
      `${name} is not an .xlsx workbook, but another kind of zip file, such as .ods, .numbers or .xlsb. Save it as .xlsx.`,
    );
  }
  // An entry that unpacks to more than it declares is cut short, and throws.
  if (entries.reduce((total, { header }) => total + header.size, 0) > MAX_UNPACKED_MEGABYTES * 2 ** 20) {
    throw new BadInput(
      `${name} is too large: it unpacks to over ${MAX_UNPACKED_MEGABYTES} MB. Copy the cells that you need to a new workbook.`,
    );
  }
  return new Map(
    entries.map((entry) => {
      const xml = entry.getData();
      return [entry.entryName, textDecoder(xml).decode(xml)];
    }),
  );
}

export function pack(parts: Parts): Buffer {
  const zip = new AdmZip();
  for (const [path, xml] of parts) zip.addFile(path, xml).header.method = UNCOMPRESSED;
  return zip.toBuffer();
}
