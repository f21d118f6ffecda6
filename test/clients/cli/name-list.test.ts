import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BadInput } from '../../../clients/cli/failure.ts';
import { decodeText } from '../../../clients/cli/files/text-file.ts';
import { namesIn } from '../../../clients/cli/roster/name-list.ts';

const bytes = (text) => Buffer.from(text, 'latin1');
const listed = async (file, column = undefined, encoding = undefined) =>
  namesIn(decodeText(Buffer.from(file), 'The file', { encoding }), { columns: column && [column].flat() });
const names = async (file, encoding = undefined) => (await listed(file, undefined, encoding)).map(({ name }) => name);

test.each([
  ['windows-1252', bytes('Bj\xf6rn\r\nO\x92Neil\r\n\x8aimon\r\n'), ['Björn', 'O’Neil', 'Šimon']],
  ['windows-1252', bytes('Jos\xe9\r\nAnn\r\nAna\xefs\r\n'), ['José', 'Ann', 'Anaïs']],
  ['windows-1252', bytes('Zo\xeb\r\nAnn\r\nIn\xeas\r\n'), ['Zoë', 'Ann', 'Inês']],
  ['windows-1252', bytes('Fran\xe7ois\r\nAnn\r\nIn\xeas\r\n'), ['François', 'Ann', 'Inês']],
  ['windows-1252', bytes('Ren\xe9e\r\nAnn\r\nSe\xe1n\r\n'), ['Renée', 'Ann', 'Seán']],
  ['windows-1252', bytes(`${'\n'.repeat(300_000)}Ren\xe9e\n`), ['Renée']],
  ['windows-1251', bytes('\xc0\xed\xed\xe0\n\xc1\xee\xf0\xe8\xf1\n'), ['Анна', 'Борис']],
  ['macintosh', bytes('Bj\x9arn\rZo\x91\r'), ['Björn', 'Zoë']],
  ['macintosh', bytes('Jos\x8e\r\nRen\x8ee\r\n'), ['José', 'Renée']],
  ['shift_jis', bytes('\x93\x63\x92\x86\r\n'), ['田中']],
  ['utf-16be', Buffer.from('Al', 'utf16le').swap16(), ['Al']],
  ['utf-16le', Buffer.from('"7-7"\n"1.2"', 'utf16le'), ['7-7', '1.2']],
])('a list in %s is refused until its encoding is named (%#)', async (encoding, file, expected) => {
  await expect(names(file)).rejects.toThrow(/is not UTF-8 text|UTF-16 without a byte-order mark/);
  expect(await names(file, encoding)).toEqual(expected);
});

test('a byte-order mark outranks the encoding that is named, and bytes that do not fit that are refused', async () => {
  expect(await names('\uFEFFZoë', 'windows-1252')).toEqual(['Zoë']);
  await expect(names(bytes('Ann\n\x93'), 'shift_jis')).rejects.toThrow('is not SHIFT_JIS text');
});

test.each([
  ['two files joined', '\uFEFFName\nAnn\n\uFEFFName\nBob\x1a', ['Ann', 'Bob']],
  ['a title above the heading', 'Guest list\n\nName\nAnn', ['Ann']],
  ["Excel's hint and empty columns", 'sep=;\n;Name;\n;Ann;\n;;\n;Bob;', ['Ann', 'Bob']],
  ['a stray comma, left for the name rules to refuse', 'Ann\nLee, Bob\nCid', ['Ann', 'Lee, Bob', 'Cid']],
  ['a heading of two words', 'Guest Name\nAnn', ['Ann']],
  ['a question for a heading', 'What is your name?\nAnn', ['Ann']],
  ['a name that only holds the word', 'Namey\nNo Name', ['Namey', 'No Name']],
  ['a name that could be a heading elsewhere', 'Ann\nPlayer', ['Ann', 'Player']],
])('reads %s', async (_, file, expected) => {
  expect(await names(file)).toEqual(expected);
});

test('a column is chosen by heading or number, and lines are counted past a cell of several', async () => {
  const file = 'Remark,Name\n"one\ntwo, three",Ann\n\nnone,\nlate,"Bob"';
  const expected = [
    { line: 2, name: 'Ann' },
    { line: 5, name: '', fault: 'The name is blank.' },
    { line: 6, name: 'Bob' },
  ];
  expect(await listed(file, 'name')).toEqual(expected);
  expect(await listed(file, '2')).toEqual(expected);
  await expect(listed(file, 'Guest')).rejects.toThrow('No single column is headed "Guest"');
  await expect(listed('Name,Paid\nAnn,3\nTotal,3', 'Name')).rejects.toThrow('Line 3 looks like a row of totals');
});

const ATTENDANCE = [
  '1. Overview',
  'Name\tQuiz night, round two',
  'Began\t3/4/27, 7:02 PM',
  'Ended\t3/4/27, 8:40 PM',
  'Present\t2',
  'Length\t1h 38m',
  '',
  '2. People',
  'Name\tJoined\tRole',
  'Ann Lee\t3/4/27, 7:02 PM\tHost',
  'Bob Ray\t3/4/27, 7:09 PM\tGuest',
  '',
  '3. Reactions',
  'Kind\tName\tAt',
  'Applause\tBob Ray\t3/4/27, 8:00 PM',
].join('\r\n');

test.each([
  ['tabs, with commas in every row', 'Name\tBorn, where\nAnn Lee\tOslo, NO', 'Name', ['Ann Lee']],
  ['the same by number', 'Name\tBorn, where\nAnn Lee\tOslo, NO', '1', ['Ann Lee']],
  ['semicolons, with more commas', 'Name;Eats, drinks, likes\nAnn;figs, tea, chess', 'name', ['Ann']],
  ['commas, with more semicolons', 'Name,Days\nAnn,Mo;Tu;We\nBob,Mo;Tu;Fr', '1', ['Ann', 'Bob']],
  ['more commas inside quotation marks', '1;"Lee, Ann, Dr"\n2;"Ray, Bob, Jr"', '2', ['Lee, Ann, Dr', 'Ray, Bob, Jr']],
  ['bars', 'Name|Age\nAnn|30', 'Name', ['Ann']],
  ["a form's question as the heading", 'Sent,Your name\n3/4/27,Ann', '2', ['Ann']],
  ['no heading', '1,Ann\n2,Bob', '2', ['Ann', 'Bob']],
  ['a title right above a table', 'Quiz night\nName;Age\nAnn;30', '1', ['Ann']],
  ['a quotation mark within its line', 'Name,Says\nAnn,"Hi" to all\nBob,6\'2"', 'Name', ['Ann', 'Bob']],
  ['two columns', 'Last,First\nLee,Ann\n,Cher', ['First', 'Last'], ['Ann Lee', 'Cher']],
  ['two columns by number', 'Last name,First name\nLee,Ann', ['2', '1'], ['Ann Lee']],
  ['an attendance report', ATTENDANCE, 'Name', ['Ann Lee', 'Bob Ray', 'Bob Ray']],
])('reads a table with %s', async (_, file, column, expected) => {
  expect(await listed(file, column)).toEqual(expected.map((name) => ({ line: expect.any(Number), name })));
});

test.each([
  ['Name,Says\nAnn,"hello\nBob,hi\nCid,"so, so"\nDee,bye', 'Name', 'Line 2 opens a quotation mark'],
  ['Sent,Wer\n3/4/27,Ann\n3/5/27,Bob', '2', 'Line 1 may be a heading'],
  ['Wer,Team\nAnn,Owls', '1', 'Line 1 may be a heading'],
  ['Quiz night\nAnn,30\nBob,31', '1', 'Line 1 may be a heading or a title'],
  ['Name,Age\nAnn,30\n\nPrinted on Monday', 'Name', 'Line 4 stands apart'],
  ['Age,Name\n30,Ann\n,\n,Printed on Monday\n,Page 1', 'Name', 'Line 4 stands apart'],
  ['Name,Name\nAnn,Lee', 'Name', 'No single column'],
  ['First,Age\nLast,Age', ['First', 'Last'], 'No line has all'],
  ['Ann,30', '3', 'holds no names'],
])('does not guess at the table %j', async (file, column, sentence) => {
  await expect(listed(file, column)).rejects.toThrow(sentence);
});

test.each([
  ['Name,Age\nAnn,30\nLee, Bob,31', 'Name', 'more columns than the table'],
  ['Ann,30\nBob,31\nCid\tLee,32', '1', 'holds a tab'],
  ["Name\n’t Hart\n'Bob'", undefined, 'single quotation marks'],
])('only the last line of %j is at fault', async (file, column, sentence) => {
  const faults = (await listed(file, column)).filter(({ fault }) => fault);
  expect(faults).toMatchObject([{ line: 3, fault: expect.stringContaining(sentence) }]);
});

test('says so when ditto marks join two rows', () => {
  const notes = [];
  namesIn('Name,Town\nAnn,Oslo\nBob,"\nCid,"', { columns: ['Name'], onNote: (note) => notes.push(note) });
  expect(notes).toContain('Quotation marks make one row of lines 3 to 4.');
});

test.each([
  ['Ann,Lee\nBob,Ray', 'Line 1 has several columns'],
  ['Name\tAge\nAnn\t30', 'Line 1 has several columns'],
  ['Ann;Bob;Cid', 'Line 1 has several columns'],
  ['Ann\nName\nBob', 'Line 2 is the heading'],
  ['Ann\n\n"Bob\nCid', 'Line 3 opens a quotation mark'],
  ['Name\n\n', 'holds no names'],
  ['{\\rtf1\\ansi Ann}', 'not plain text'],
  ['PK\x03\x04', 'not plain text'],
  ['Name\nAmara\0\nBob\n', 'not plain text'],
  [bytes('Zo\xc3\xab\nBj\xf6rn\n'), 'not UTF-8 text'],
  [bytes('\xff\xfeA\0n'), 'not UTF-16LE text'],
])('does not guess at %j', async (file, sentence) => {
  await expect(listed(file)).rejects.toThrow(sentence);
});

test('any list, however it is saved, gives its names and their lines', async () => {
  const name = fc.constantFrom('Ann', 'Chen Wei', "O'Neil", 'Zoë', 'Анна', '李雷', 'مريم', 'J. R.', '7 of 9', '𠮷田');
  const row = fc.record({ name, blanks: fc.nat(2), quote: fc.constantFrom('', '"'), pad: fc.constantFrom('', '  ') });
  const saving = fc.record({
    heading: fc.constantFrom([], ['Name'], ['"NAMES"']),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r', '\r\r\n'),
    emptyColumn: fc.constantFrom('', ',', ';;', '\t'),
    encode: fc.constantFrom(
      (text) => Buffer.from(text),
      (text) => Buffer.from(`\uFEFF${text}`),
      (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
      (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
    ),
  });
  const property = fc.asyncProperty(fc.array(row, { minLength: 1 }), saving, async (rows, saved) => {
    const lines = [...saved.heading];
    const expected = rows.map(({ name, blanks, quote, pad }) => {
      lines.push(...Array(blanks).fill(''), pad + quote + name + quote + pad);
      return { line: lines.length, name };
    });
    expect(await listed(saved.encode(lines.map((line) => line + saved.emptyColumn).join(saved.lineEnd)))).toEqual(
      expected,
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('any bytes at all give names in order, or a sentence', async () => {
  const piece = fc.oneof(
    fc.constantFrom('"', '""', ',', ';', '\t', '\n', '\r', ' ', 'Name', 'Ann', 'sep=;', '\xff\xfe', '\0').map(bytes),
    fc.uint8Array({ maxLength: 3 }),
  );
  const property = fc.asyncProperty(
    fc.array(piece, { maxLength: 30 }),
    fc.constantFrom(undefined, '2', 'Name'),
    async (pieces, column) => {
      let lines;
      try {
        lines = (await listed(Buffer.concat(pieces), column)).map(({ line }) => line);
      } catch (error) {
        return error instanceof BadInput;
      }
      return lines.length > 0 && lines.every((line, index) => line > (lines[index - 1] ?? 0));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('a list that was pasted with its Markdown fence is refused, so that nobody is called ```', () => {
  expect(() => namesIn('```csv\nName,Badge\nAnn,1\n```', { columns: ['Name'] })).toThrow('lines of Markdown');
});
