import { expect, test } from 'vitest';
import { probableRepeats } from '../../../clients/cli/roster/probable-repeats.ts';

/** Each person is a name and a reference. The first of the list is on line 1. */
const repeats = (list, players) =>
  probableRepeats(
    list.map(([name, ref], index) => ({ line: index + 1, name, ref })),
    players.map(([displayName, ref]) => ({ displayName, ref })),
  );
const eitherWay = (a, b) => [repeats([['Ann', a]], [['ann', b]]).size, repeats([['Ann', b]], [['ann', a]]).size];

test.each([
  ['0041', '41'],
  ['000', '0'],
  ['="0041"', '0041'],
  ["'0041", '41'],
  ["'A41", 'A41'],
  ['123456789012', '1.23457E+11'],
  ['123456789012', '1,23E+11'],
  ['1.23E+11', '1.23457E+11'],
  ['12E3', '1.20E+04'],
  ['12E3', '12000'],
  ['1234567890123456', '1234567890123450'],
  ['00123456789012345678901', '123456789012345000000'],
  ['+447700900123', '447700900123'],
  ['+447700900123', '4.47701E+11'],
  ['+1-555-0100', '-654'],
  ['(41)', '-41'],
  ['12', '12.0'],
  ['1.10', '1,1'],
  ['1234567', '1,234,567'],
  ['1234567', '1.234.567,00'],
  ['1234567', '1\u202F234\u202F567'],
  ['1234567', "1'234'567"],
  ['1234567', '12,34,567'],
  ['41', '$41.00'],
  ['1-2', '02-Jan'],
  ['1-2', '1/2/2027'],
  ['1.3', '01. Mrz'],
  ['1/8', '01-août'],
  ['1-2', '1月2日'],
  ['MAR1', '01-Mar'],
  ['SEPT2', '2027-09-02'],
  ['3-45', 'Mar-45'],
  ['3-4567', 'Mar-67'],
  ['2027-03-04', '3/4/27'],
  ['2027-03-04', '46450'],
  ['1:2', '1:02:00 AM'],
])('%s and %s are probably one person, whichever came first', (a, b) => {
  expect(eitherWay(a, b)).toEqual([1, 1]);
});

test.each([
  ['0041', '0042'],
  ['41', '410'],
  ['1.1', '11'],
  ['A041', 'A41'],
  ['A-1', 'B-1'],
  ['123456789012', '123456789013'],
  ['123456789012', '1.23458E+11'],
  ['1234567890123456', '1234567890123457'],
  ['1-2', '03-Jan'],
  ['1-1', '1-2'],
  ['100-200', '300-400'],
  ['46450', '46480'],
  ['1E999', '2E999'],
  ['0041', '0041'],
])('%s and %s are left to be matched exactly', (a, b) => {
  expect(eitherWay(a, b)).toEqual([0, 0]);
});

const ROSTER = Object.entries({ Ann: '0041', Łukasz: '0042', Cy: '41' });
const RESAVED = Object.entries({ Ann: '41', '?ukasz': '42', Cy: '41', Dee: '44' });

test('in a list that was saved again, a spoilt name is caught too, and a newcomer is not', () => {
  expect([...repeats(RESAVED, ROSTER)]).toEqual([
    [1, expect.stringContaining('as "Ann" with the reference 0041. This line has 41,')],
    [2, expect.stringContaining('as "Łukasz" with the reference 0042.')],
  ]);
});

test('a line with a spoilt name is caught each time that it comes', () => {
  expect([...repeats([...RESAVED, RESAVED[1]], ROSTER).keys()]).toEqual([1, 2, 5]);
});

test('by itself, a like reference with another name is another person, unless only its zeros differ', () => {
  expect(repeats([['Bo', '2-1']], [['Ann', '1-2']]).size).toBe(0);
  expect([...repeats([['Lucas', '42']], ROSTER)]).toEqual([[1, expect.stringContaining('the reference 0042.')]]);
  expect(repeats([['Cyril', '41']], ROSTER).size).toBe(0);
});

test('two copies of a list in one file add nobody twice', () => {
  expect([...repeats([ROSTER[0], RESAVED[0]], [])]).toEqual([[2, expect.stringContaining('as line 1 with')]]);
});
