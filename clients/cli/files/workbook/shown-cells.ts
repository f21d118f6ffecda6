/**
 * Turns into text the cells that read-excel-file would silently misread. It gives 7 for a badge that is shown as 007,
 * and a blank for a formula that failed or was never calculated, which would drop a name or shorten a strip.
 */
import { format, isDateFormat } from 'numfmt';
import { BadInput } from '../../failure.ts';
import { columnIndex } from '../cell-range.ts';
import type { Parts } from './parts.ts';

/** Spelt like a spreadsheet's own errors, so that whatever refuses those refuses this. */
const NOT_CALCULATED = '#UNCALCULATED!';

/** read-excel-file fills in every blank above and to the left of a value, so one far cell could take gigabytes. */
const MAX_CELLS = 5_000_000;

/** `name` is what to call the file in a message. */
export function withShownCells(parts: Parts, name: string): Parts {
  const formats = paddingFormats(parts.get('xl/styles.xml') ?? '');
  let cellCount = 0;

  function inSheet(xml: string): string {
    let [height, width] = [0, 0];
    const pieces = xml.split(/(?=<(?:\w+:)?c\s)/).map((piece) => {
      const [cell, tag = '', content = ''] = /^(<(?:\w+:)?c\s[^>]*(?<!\/)>)(.*?)<\/(?:\w+:)?c>/s.exec(piece) ?? [];
      if (!cell) return piece;
      const [address = '', letters = '', row = 0] = /^([A-Z]+)(\d+)$/.exec(attribute(tag, 'r')) ?? [];
      const column = columnIndex(letters) + 1;
      [height, width] = [Math.max(height, Number(row)), Math.max(width, column)];
      if (cellCount + height * width > MAX_CELLS) {
        throw new BadInput(
          `${name} is too large: a sheet reaches as far as cell ${address}. Copy the cells that you need to a new workbook.`,
        );
      }
      const shown = shownText(tag, content, formats);
      return shown ? `<c r="${address}" t="str"><v>${shown}</v></c>${piece.slice(cell.length)}` : piece;
    });
    cellCount += height * width;
    return pieces.join('');
  }
  return new Map([...parts].map(([path, xml]) => [path, /<(\w+:)?sheetData\b/.test(xml) ? inSheet(xml) : xml]));
}

/** As XML, or null for a cell that is read right as it is. */
function shownText(tag: string, content: string, formats: (string | undefined)[]): string | null {
  const type = attribute(tag, 't') || 'n';
  const value = /<(?:\w+:)?v\b[^<>]*>([^<]*)/.exec(content)?.[1];
  const isBlankText = type === 'str' && value !== undefined;
  if (!value) return /<(\w+:)?f\b/.test(content) && !isBlankText ? NOT_CALCULATED : null;
  if (type === 'e') return value;
  const code = type === 'n' && formats[Number(attribute(tag, 's'))];
  return code ? format(code, Number(value)).replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`) : null;
}

/** For each style of cell, its number format, if that adds leading zeros. None of the built-in formats does. */
function paddingFormats(styles: string): (string | undefined)[] {
  const codes = new Map(
    tags(styles, 'numFmt').map((tag) => [attribute(tag, 'numFmtId'), attribute(tag, 'formatCode')]),
  );
  const [, cellStyles = ''] = styles.split(/<\/?(?:\w+:)?cellXfs\b/);
  return tags(cellStyles, 'xf').map((tag) => {
    const code = codes.get(attribute(tag, 'numFmtId')) ?? '';
    return /00/.test(code.replace(/\.0+|\[.*?\]/g, '')) && !isDateFormat(code) ? code : undefined;
  });
}

function tags(xml: string, name: string): string[] {
  return xml.match(new RegExp(`<(\\w+:)?${name}\\b[^<]*`, 'g')) ?? [];
}

const ENTITIES: Record<string, string> = { quot: '"', apos: "'", lt: '<', gt: '>', amp: '&' };

function attribute(tag: string, name: string): string {
  const value = new RegExp(`\\s${name}=(["'])(.*?)\\1`).exec(tag)?.[2] ?? '';
  return value.replace(
    /&(#?)(\w+);/g,
    (_, isNumber, entity) => (isNumber ? String.fromCodePoint(Number(`0${entity}`)) : ENTITIES[entity]) ?? '',
  );
}
