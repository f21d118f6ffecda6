import AdmZip from 'adm-zip';
import { expect, test } from 'vitest';
import { BadInput } from '../../../clients/cli/failure.ts';
import { readTableFile } from '../../../clients/cli/files/table-file.ts';
import { namesIn } from '../../../clients/cli/roster/name-list.ts';
import { stripsIn } from '../../../clients/cli/slots/strips-csv.ts';
import { scratchFolder } from '../../support/cli.ts';
import { workbook } from '../../support/workbook.ts';

const read = (bytes, sheet = undefined) =>
  readTableFile(scratchFolder().file('list', bytes), { sheet }, (option, value) => `${option}=${value}`);
const GUESTS = workbook({ Guests: [['Ann']] });

function zipOf(files, start = undefined) {
  const zip = new AdmZip(start);
  for (const [path, content] of Object.entries(files)) zip.addFile(path, content).header.method = 8;
  return zip.toBuffer();
}

test.each([
  ['text, which is never split', ' Lee,\u00A0"Zoë"; <&> ', 'Lee, "Zoë"; <&>'],
  ['digits as text', '007', '007'],
  ['a long number', 123456789012345, '123456789012345'],
  ['a whole number stored with a point', { value: '7.0' }, '7'],
  ['a fraction', { value: '1.1000000000000001' }, '1.1'],
  ['leading zeros', { value: 7, format: '00000' }, '00007'],
  ['leading zeros after text', { value: 7, format: '"R&D-"000' }, 'R&D-007'],
  ['a format that adds no leading zeros', { value: 1234, format: '#,##0.00' }, '1234'],
  ['text in a cell that would pad a number', { type: 'str', value: 'A7', format: '000' }, 'A7'],
  ['a date', { value: 46450, format: 'd/m/yy' }, '2027-03-04'],
  ['a time', { value: 46450.75, format: 'd/m/yy h:mm' }, '2027-03-04 18:00:00'],
  ['a tick', { type: 'b', value: 1 }, 'TRUE'],
  ['a formula', { type: 'str', formula: 'B1&C1', value: 'Ann Lee' }, 'Ann Lee'],
  ['a formula with leading zeros', { formula: 'ROW()', value: 1, format: '000' }, '001'],
  ['a formula that gives a blank', { type: 'str', formula: '""', value: '' }, ''],
])('a cell holds %s', async (_, cell, text) => {
  expect(await read(workbook({ Sheet1: [[cell, 'x']] }))).toEqual([{ line: 1, lastLine: 1, cells: [text, 'x'] }]);
});

test('a list has the row numbers of its sheet, past a title and empty rows', async () => {
  const rows = [[], [null, 'Quiz night'], [], [null, 'Badge', 'Name'], [null, 7, 'Ann'], [null, ' '], [null, 8, 'Bob']];
  expect(namesIn(await read(workbook({ Guests: rows })), { columns: ['Name'], refColumn: 'Badge' })).toEqual([
    { line: 5, name: 'Ann', ref: '7' },
    { line: 7, name: 'Bob', ref: '8' },
  ]);
});

test.each([
  [{ type: 'e', formula: 'NA()', value: '#N/A' }, '#N/A'],
  [{ formula: 'A1' }, '#UNCALCULATED!'],
  [{ formula: 'A1', value: '' }, '#UNCALCULATED!'],
])('the formula %j spoils a name, a reference or a strip, and nothing beside them', async (cell, shown) => {
  const rows = [
    ['Name', 'Badge', 'Paid'],
    ['Ann', 1, cell],
    [cell, 2],
    ['Cid', cell],
  ];
  const names = namesIn(await read(workbook({ Guests: rows })), { columns: ['Name'], refColumn: 'Badge' });
  expect(names.map(({ fault }) => fault)).toEqual([undefined, ...Array(2).fill(expect.stringContaining(shown))]);

  const strips = await read(
    workbook({
      Reels: [
        ['A', 'B', 'A'],
        ['B', 'A', cell],
      ],
    }),
  );
  expect(() => stripsIn(strips, ['A', 'B'])).toThrow(`Line 2, reel 3 has "${shown}"`);
});

test('the only sheet with anything in it is read, and among several one must be named', async () => {
  expect(await read(workbook({ Empty: [], Chart: null, Guests: [['Ann']] }))).toMatchObject([{ cells: ['Ann'] }]);
  const several = workbook({ Staff: [['Ann']], Empty: [], 'Day 2 ': [['Bob']] });
  await expect(read(several)).rejects.toThrow('several sheets. Choose from "Staff", "Day 2 ", as in sheet=Staff.');
  expect(await read(several, 'day 2')).toMatchObject([{ cells: ['Bob'] }]);
  await expect(read(several, 'Day 3')).rejects.toThrow(/no sheet "Day 3".+"Staff", "Day 2 "/);
  await expect(read('Ann', 'Staff')).rejects.toThrow('is not an .xlsx workbook, so it has no sheet "Staff"');
});

const OLD_OFFICE = Buffer.from('d0cf11e0a1b11ae1', 'hex');

function withWrongLetter() {
  const zip = new AdmZip(GUESTS);
  zip.addFile('xl/sharedStrings.xml', '<sst><si><t>Ann</t></si></sst>').header.method = 0;
  return Buffer.from(zip.toBuffer().toString('latin1').replace('>Ann<', '>Amn<'), 'latin1');
}

test.each([
  ['old', () => OLD_OFFICE, 'such as .xls'],
  ['encrypted', () => Buffer.concat([OLD_OFFICE, Buffer.from('EncryptedPackage', 'utf16le')]), 'a password'],
  ['OpenDocument', () => zipOf({ 'content.xml': '<document/>' }), 'such as .ods'],
  ['empty', () => workbook({ Sheet1: [] }), 'nothing in any sheet'],
  ['cut off', () => GUESTS.subarray(0, -40), 'is damaged'],
  ['changed in one letter', withWrongLetter, 'is damaged'],
  [
    'not UTF-8 inside',
    () => zipOf({ 'xl/sharedStrings.xml': Buffer.from('<sst><si><t>Zoë</t></si></sst>', 'latin1') }, GUESTS),
    'is damaged',
  ],
  ['huge once unpacked', () => zipOf({ 'xl/more.xml': Buffer.alloc(33 * 2 ** 20, ' ') }, GUESTS), 'over 32 MB'],
  ['filled in its far corner', () => workbook({ Sheet1: [['Ann'], [{ value: 1, at: 'XFD400' }]] }), 'cell XFD400'],
])('a workbook that is %s is refused with the cause', async (_, make, cause) => {
  const error = await read(make()).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(BadInput);
  expect(error.message).toContain(cause);
});
