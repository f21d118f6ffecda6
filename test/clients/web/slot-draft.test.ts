import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { changesBetween } from '../../../clients/web/office/slots/slot-changes.ts';
import { draftOf, readDraft } from '../../../clients/web/office/slots/slot-draft.ts';
import { STARTER } from '../../../clients/web/office/slots/starter.ts';
import { slotOdds } from '../../../domain/games/slot/odds/sheet.ts';
import { HARBOUR, largeSlot } from '../../support/slots.ts';
import { EVERYTHING, TUMBLING } from './slot-games.ts';

const example = (name) => JSON.parse(readFileSync(`examples/${name}.json`, 'utf8'));

function typed(fields, symbolA = {}) {
  const draft = draftOf(HARBOUR);
  Object.assign(draft.fields, fields);
  Object.assign(draft.symbols[2], symbolA);
  return readDraft(draft);
}

test('a definition is the same after a trip through the form', () => {
  for (const definition of [
    HARBOUR,
    STARTER,
    largeSlot({ ways: true }),
    example('lantern-night'),
    example('deep-reef'),
    TUMBLING,
    EVERYTHING,
    { ...HARBOUR, wild: { symbol: 'W', multiplier: [[2, 1]], sticky: true }, scatters: {}, freeSpins: {} },
  ]) {
    expect(readDraft(draftOf(definition))).toEqual({ definition, problems: {} });
  }
});

test('a new slot begins with a return that a house could offer', () => {
  const { rtpPercent } = slotOdds(STARTER);
  expect(rtpPercent).toBeGreaterThan(90);
  expect(rtpPercent).toBeLessThan(98);
});

test.each(['2:1 3:1000', '2: 1, 3: 1,000', '2:1,3:1000,', ' 2 : 1;\t3 : 1000 '])('the table "%s" is read', (pays) => {
  expect(typed({}, { pays }).definition.pays.A).toEqual({ 2: 1, 3: 1000 });
});

test.each([
  [{ reels: 'A B\nA X\nB' }, {}, { reels: 'Reel 2, stop 2 is "X", which is not among the symbols.' }],
  [{ lines: '0 0 0\n0 3 0' }, {}, { lines: 'Line 2 must give a row from 0 to 2 for each of the 3 reels.' }],
  [{ rows: '' }, {}, { rows: expect.stringContaining('This must be a whole number from 1 to 8') }],
  [{ coinCents: '1 0.05' }, {}, { coinCents: expect.stringMatching(/^Value 2 must be a whole number/) }],
  [{ coinCents: '1,500' }, {}, { coinCents: expect.stringContaining('could mean thousands') }],
  [{ 'freeSpins.reels': 'A\nA\nQ' }, {}, { 'freeSpins.reels': expect.stringMatching(/^Reel 3, stop 1 is "Q"/) }],
  [{ 'wild.symbol': 'Z' }, {}, { 'wild.symbol': 'This is "Z", which is not among the symbols.' }],
  [{}, { pays: '4:10' }, { 'symbols.2.pays': 'The entry for 4 is not a count from 1 to 3.' }],
  [{}, { pays: '3:1 3:2' }, { 'symbols.2.pays': 'The count 3 is given twice.' }],
  [{}, { pays: 'ten' }, { 'symbols.2.pays': expect.stringContaining('such as 3:10') }],
  [{}, { freeSpins: '3:5' }, { 'symbols.2.pays': expect.stringContaining('a scatter pays by Scatter pays') }],
  [{}, { picture: 'dog' }, { 'symbols.2.picture': expect.stringContaining('one emoji') }],
])('a problem is filed under its field: %j %j', (fields, symbolA, problems) => {
  expect(typed(fields, symbolA)).toEqual({ definition: null, problems });
});

test('changes name the setting, the symbol, the line and the stop', () => {
  const { definition } = typed(
    { reels: 'A B W B S A\nB A B S W B\nA B', lines: '1 1 1\n0 0 0\n2 2 2' },
    { pays: '3:10' },
  );
  expect(changesBetween({ open: true, definition: HARBOUR }, { open: false, definition }).map(Object.values)).toEqual([
    ['Open', 'Yes', 'No'],
    ['Pays of A', '2:1 3:10', '3:10'],
    ['Line 3', '2 1 0', '2 2 2'],
    ['Reel 1, stop 6', 'B', 'A'],
    ['Reel 3', '7 stops', '2 stops'],
  ]);
});

test('a draft without other rules has the shape that browsers have stored', () => {
  expect(Object.keys(draftOf(HARBOUR))).toEqual(['fields', 'symbols']);
});

test.each([
  ['{"tumble":', /^This is not JSON/],
  ['[]', /^This must be a JSON object/],
  ['{"costCoins":3}', /^costCoins is given both here and in its own field/],
  ['{"booster":{"symbol":"Q","multiplier":2}}', /^booster.symbol is "Q"/],
  ['{"scatters":{"S":{"tumbles":1}}}', /^scatters.S.tumbles must be true or false/],
])('the other rules %s are refused', (rest, problem) => {
  expect(readDraft({ ...draftOf(HARBOUR), rest }).problems).toEqual({ rest: expect.stringMatching(problem) });
});

test('changes name a rule that the form has no field for', () => {
  const definition = { ...TUMBLING, tumble: { step: 2 }, meta: { 'a.b': 1 }, buys: { bonus: { costCoins: 9 } } };
  const changes = changesBetween({ open: true, definition: TUMBLING }, { open: true, definition });
  expect(changes.map(Object.values)).toEqual([
    ['tumble.step', '1', '2'],
    ['buys.bonus.name', '"Bonus"', 'None'],
    ['buys.bonus.costCoins', '600', '9'],
    ['buys.bonus.freeSpins', '2', 'None'],
    ['meta."a.b"', 'None', '1'],
  ]);
});
