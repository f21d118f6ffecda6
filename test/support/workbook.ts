// Writes small .xlsx workbooks.
import AdmZip from 'adm-zip';

const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

/**
 * `sheets` has the rows of each sheet by its name, or null for a chart. A cell is text, a number, null, or
 * `{ type, formula, value, format, at }` as the file stores it.
 */
export function workbook(sheets) {
  const strings = [];
  const formats = [];
  function cellXml(cell, address) {
    if (cell === null) return '';
    if (typeof cell === 'string') return cellXml({ type: 's', value: strings.push(cell) - 1 }, address);
    const { type = 'n', formula, value, format, at = address } = typeof cell === 'number' ? { value: cell } : cell;
    const content = `${formula ? `<f>${escaped(formula)}</f>` : ''}${value === undefined ? '' : `<v>${value}</v>`}`;
    return `<c r="${at}" s="${format ? formats.push(format) : 0}" t="${type}">${content}</c>`;
  }
  const rowXml = (cells, row) =>
    `<row>${cells.map((cell, column) => cellXml(cell, `${String.fromCharCode(65 + column)}${row + 1}`)).join('')}</row>`;
  const each = (items, xml) => items.map(xml).join('');

  const zip = new AdmZip();
  const entries = Object.entries(sheets);
  for (const [id, [, rows]] of entries.entries()) {
    if (rows)
      zip.addFile(`xl/worksheets/${id}.xml`, `<worksheet><sheetData>${each(rows, rowXml)}</sheetData></worksheet>`);
  }
  const sheetXml = ([name], id) => `<sheet name="${escaped(name)}" sheetId="${id + 1}" r:id="r${id}"/>`;
  const relationXml = ([, rows], id) =>
    `<Relationship Id="r${id}" Type="${RELATIONS}/${rows ? 'worksheet' : 'chartsheet'}" Target="worksheets/${id}.xml"/>`;
  const codes = each(formats, (code, index) => `<numFmt numFmtId="${164 + index}" formatCode="${escaped(code)}"/>`);
  const styles = each(formats, (_, index) => `<xf numFmtId="${164 + index}"/>`);
  zip.addFile(
    'xl/workbook.xml',
    `<workbook xmlns:r="${RELATIONS}"><sheets>${each(entries, sheetXml)}</sheets></workbook>`,
  );
  zip.addFile('xl/_rels/workbook.xml.rels', `<Relationships>${each(entries, relationXml)}</Relationships>`);
  zip.addFile('xl/sharedStrings.xml', `<sst>${each(strings, (text) => `<si><t>${escaped(text)}</t></si>`)}</sst>`);
  zip.addFile(
    'xl/styles.xml',
    `<styleSheet><numFmts>${codes}</numFmts><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/>${styles}</cellXfs></styleSheet>`,
  );
  return zip.toBuffer();
}
