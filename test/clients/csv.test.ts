import { expect, test } from 'vitest';
import { Figure, toCsv } from '../../clients/csv.ts';

test('text that a spreadsheet would run stays text, and numbers stay numbers', () => {
  const rows = [
    ['=1+1', ' @x', '-2', 'a;=1', 'say "hi", Zoë'],
    [Figure.ofCents(-123_450), -2, null],
  ];
  expect(toCsv(rows)).toBe(`\uFEFF'=1+1,' @x,'-2,"a;=1","say ""hi"", Zoë"\r\n-1234.50,-2,\r\n`);
});
