import { expect, test } from 'vitest';
import { columnName, parseRange } from '../../../clients/cli/files/cell-range.ts';
import { stripsIn } from '../../../clients/cli/slots/strips-csv.ts';

const IDS = ['A', 'B', '7', '1', '2', '3'];
const read = (text, range = '', ids = IDS) =>
  stripsIn(text, ids, { range: parseRange(range) }).map((strip) => strip.join(''));

function refusalOf(text, range = '') {
  try {
    return { strips: read(text, range) };
  } catch ({ message, range }) {
    return { message, range };
  }
}

const HEADINGS = 'Reel 1,Reel 2,Reel 3';
const STOPS = 'A,B,7\nB,A,A\n,7,B\n,A,';
const STRIPS = ['AB', 'BA7A', '7AB'];

test.each([
  ['no headings', STOPS],
  ['headings', `${HEADINGS}\n${STOPS}`],
  ['headings that name the set, from 0', `BG_Reel0,BG_Reel1,bg_reel 2\n\n${STOPS}`],
  ['headings in another language', 'Walze 1;Walze 2;Walze 3\nA;B;7\nB;A;A\n;7;B\n;A;'],
  ['reels out of order', 'R3|R1|R2\n7|A|B\nA|B|A\nB||7\n||A'],
  ['stop numbers from 0 that run on', '\tR1\tR2\tR3\n0\tA\tB\t7\n1\tB\tA\tA\n2\t\t7\tB\n3\t\tA\t\n4'],
  ['a blank row between numbered stops', `#,${HEADINGS}\n1,A,B,7\n2,B,A,A\n\n3,,7,B\n4,,A`],
  [
    'a title, stops and remarks',
    'My game, v2\n\nStop;Reel 1;Reel 2;Reel 3;Note\n1;A;B;7;new, ok\n2;B;A;A\n3;;7;B\n4;;A',
  ],
  ['quotes, spaces and empty columns', ',R1,R2,,R3\n,"A", B ,,7\n,"B",A,,A\n,,7,,B\n,,A,,\n,,,,'],
])('strips of different lengths are read with %s', (_, text) => {
  expect(read(text)).toEqual(STRIPS);
});

test('strips without headings are read when there are too many lines to be reels', () => {
  expect(read('A,B,A\n'.repeat(9))).toEqual(['A', 'B', 'A'].map((id) => id.repeat(9)));
  expect(() => read('A,B,A\n'.repeat(8))).toThrow('Each of its 8 lines could be a reel');
});

test('a few lines without headings are read if the pay lines show that they are not the reels', () => {
  expect(stripsIn('A,B,A\n'.repeat(4), IDS, { reelCount: 3 })).toEqual([...'ABA'].map((id) => Array(4).fill(id)));
  expect(() => stripsIn('A,B,A\n'.repeat(3), IDS, { reelCount: 3 })).toThrow('Each of its 3 lines could be a reel');
});

test('ids that are numbers are told from stop numbers and counts by the headings', () => {
  expect(read(`Stop,${HEADINGS}\n1,1,3,3\n2,2,3,1\n3,3,1,1`)).toEqual(['123', '331', '311']);
  expect(read(`${HEADINGS}\n1,3,3\n2,3,1\n3,1,1`)).toEqual(['123', '331', '311']);
  expect(read(`Stop,${HEADINGS}\n1,1,3,3\n2,3,3,1\n3,2,2,2`, 'B2:D4')).toEqual(['132', '332', '312']);
});

test('symbols that look like headings are symbols below real headings, and otherwise unclear', () => {
  const ids = ['R1', 'R2', 'R3', 'A'];
  expect(read(`${HEADINGS}\nR1,R2,R3\nA,A,A`, '', ids)).toEqual(['R1A', 'R2A', 'R3A']);
  expect(() => read('R1,R2,R3\nA,A,A', '', ids)).toThrow('The first line could be headings');
});

const SIDE_BY_SIDE = 'A,B,7,,B,B,B\nB,A,A,,A,A,A\n,7,B\n,A';
const BESIDE = `Base R1,Base R2,Base R3,,Free R1,Free R2,Free R3\n${SIDE_BY_SIDE}`;
const STACKED = `${HEADINGS}\n${STOPS}\n,,\nFree\n${HEADINGS}\nB,B,B\nA,A,A`;
const WEIGHTED = 'R1,Weight,R2,Weight,R3,Weight\n1,1,2,2,3,1\n2,1,3,2,1,1';

test.each([
  [STACKED, 'It holds 2 sets of strips: A1:C5, A8:C10.'],
  [`${HEADINGS}\n${STOPS}\n${HEADINGS}\nB,B,B`, '2 sets of strips: A1:C5, A6:C7.'],
  [BESIDE, '2 sets of strips: A1:C5, E1:G3.'],
  [`${HEADINGS},,${HEADINGS}\n${SIDE_BY_SIDE}`, '2 sets of strips: A1:C5, E1:G3.'],
  [`${HEADINGS},,Free Reel 4,Free Reel 5,Free Reel 6\n${SIDE_BY_SIDE}`, '2 sets of strips'],
  [`${HEADINGS}\n${SIDE_BY_SIDE}`, 'Column E, which has no heading, is not headed as a reel'],
  [`${HEADINGS}\n${STOPS}\n\nB,B,B`, 'Line 7 follows a blank row'],
  [`B,B,B\n${HEADINGS}\n${STOPS}`, 'Line 1 holds symbols, but is above the headings.'],
  [`Stop,${HEADINGS}\n1,A,B,7\n2,B,A,A\n3,,7,B\n4,,A\nTotal,2,3,3`, 'Line 6 has "Total" in place of the stop number 5'],
  [`,${HEADINGS}\n0,A,B,7\n1,B,A,A\n2,,7,B\n3,,A\n0,B,B,B`, 'Line 6 has "0" in place of the stop number 4'],
])('%j is refused, with a range that gives the first set', (text, cause) => {
  const { message, range } = refusalOf(text);
  expect(message).toContain(cause);
  expect(read(text, range)).toEqual(STRIPS);
});

test.each([
  [STACKED, 'A8:C10'],
  [STACKED, '$a$9:$c$99'],
  [STACKED, 'A9:C'],
  [BESIDE, 'E:G'],
  [BESIDE, 'E2:G3'],
  ['Left,Middle,Right\nB,B,B\nA,A,A', 'A2:C3'],
])('in %j, the range %s gives its own cells', (text, range) => {
  expect(read(text, range)).toEqual(['BA', 'BA', 'BA']);
});

test('a range settles what is unclear without headings, but overrules no heading', () => {
  expect(read('1,2,3\n3,3,1\n1,1,1', 'A1:C3')).toEqual(['131', '231', '311']);
  expect(read('R3,R1,R2\n7,A,B', 'A2:C2')).toEqual(['A', 'B', '7']);
  expect(() => read(WEIGHTED, 'A2:F3')).toThrow('weights the stops');
  expect(() => read(STACKED, 'A:C')).toThrow('2 sets');
  expect(() => read(STACKED, 'F1:H9')).toThrow('No cell in the range');
});

test('a range that stops short of the symbols says so', () => {
  const notes = [];
  for (const range of ['A1:C5', 'A1:C4', 'A3:C5']) {
    stripsIn(STACKED, IDS, { range: parseRange(range), onNote: (note) => notes.push(note) });
  }
  expect(notes).toEqual([5, 2].map((line) => expect.stringContaining(`Line ${line} holds symbols too`)));
});

test('columns are named as in a spreadsheet', () => {
  expect([0, 25, 26, 701, 702].map(columnName)).toEqual(['A', 'Z', 'AA', 'ZZ', 'AAA']);
  expect(parseRange('Z2:AB40')).toEqual({ left: 25, right: 27, top: 2, bottom: 40 });
  for (const text of ['A1', 'A0:C3', 'C1:A3', 'A3:C1', '1:3', 'Base!A1:C3']) expect(parseRange(text)).toBeNull();
});

test.each([
  ['A,B,7\nB,X,A', 'Line 2, reel 2 has "X", which is not in symbols.'],
  ['a,b,b\nB,A,A', 'Line 1, reel 1 has "a"'],
  ['A,b,7\nB,A,A', 'Line 1, reel 2 has "b"'],
  [`${HEADINGS}\nX,X,X\nB,A,A`, 'Line 2, reel 1 has "X"'],
  ['A,B,7\nB,A,\nA,A,A', 'Line 2, reel 3 is blank, but the strip goes on below.'],
  ['A,B,7\nTotal,1,1', 'Line 2, reel 1 has "Total"'],
  ['Cherry,Bell,Bell', "No cell holds one of the symbols' ids (A, B, 7, 1, 2, 3)"],
  [`${'A,'.repeat(30)}\n`.repeat(3), 'It has 30 columns, and no headings. Give each reel a column, not a row'],
  ['A,B,A,B,A\nB,B,A,A,B\nA,A,B,B', 'Each of its 3 lines could be a reel'],
  ['Reel 1,A,B,A\nReel 2,B,B,A\nReel 3,A,A,B', 'Give each reel a column, not a row'],
  ['Stop,1,2,3\n1,1,3,3\n2,2,3,1\n3,3,1,1', 'under the headings Reel 1, Reel 2'],
  ['1,A,B,B\n2,B,B,A', 'Column A could number or weight the stops'],
  ['A,2,B,1,A,1\nB,1,B,3,A,2', 'Column B could number or weight the stops'],
  ['1,2,3\nA,B,A', 'The first line could number the reels'],
  [SIDE_BY_SIDE, 'Reel 4, in column D, is empty.'],
  [`${STOPS}\n\nB,B,B`, 'Line 6 follows a blank row'],
  [WEIGHTED, 'Column B, headed "Weight", weights the stops'],
  [`Weight,${HEADINGS}\n1,A,B,A\n2,B,B,A`, 'Column A, headed "Weight", weights the stops'],
  [`${HEADINGS}\n1,3,3\n3,3,1\n2,2,2`, 'Each reel ends with the number of stops above it.'],
  [`Stop,${HEADINGS}\n1,1,3,3\n2,3,3,1\n3,2,2,2`, 'Each reel ends with the number of stops above it.'],
  [`${HEADINGS},Notes\nA,B,A,Base\nB,B,A\nB,B,B,Free spins`, 'The remark on line 2 may mark'],
  [`${HEADINGS},Notes\n1,2,1\n2,1,1\n3,3,2,Total`, 'The remark on line 4 may mark'],
  ['Base,,,Free\nR1,R2,R3,R4,R5,R6\nA,B,A,B,B,B', 'Line 1 has a title above reel 4'],
  [`${HEADINGS}\nA,B,A\nB,B,A\n2,A,2\n,3,`, 'Each reel ends with the number of stops above it'],
  ['Reel 1,Reel 2,Reel 4\nA,B,A', '(Reel 1, Reel 2, Reel 4) are not one set of reels'],
  ['Base R1,Free R1,Base R2,Free R2,Base R3,Free R3\nA,B,A,B,A,B', 'are not one set of reels'],
  [`Set,${HEADINGS}\nbase,A,B,A\nfree,B,B,A`, 'Column A, headed "Set"'],
  ['R1,R2,R3,Rel 4\nA,B,A,B', 'Column D, headed "Rel 4", is not headed as a reel'],
])('refuses %j, and offers no range that would misread it', (text, cause) => {
  expect(refusalOf(text)).toEqual({ message: expect.stringContaining(cause), range: undefined });
});
