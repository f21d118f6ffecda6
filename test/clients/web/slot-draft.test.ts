import { expect, test } from 'vitest';
import { fieldsOf } from '../../../clients/web/office/slots/form-fields.ts';
import { sourceOf } from '../../../clients/web/office/slots/json/source.ts';
import { changesBetween } from '../../../clients/web/office/slots/slot-changes.ts';
import {
  definitionIn,
  draftOf,
  placed,
  withoutSymbol,
  withTyped,
} from '../../../clients/web/office/slots/slot-draft.ts';
import { STARTER } from '../../../clients/web/office/slots/starter.ts';
import { withSymbolAdded } from '../../../clients/web/office/slots/symbol-edits.ts';
import { slotOdds } from '../../../domain/games/slot/odds/sheet.ts';
import { exampleSlots, randomSlots } from '../../support/random-slots.ts';
import { HARBOUR, largeSlot } from '../../support/slots.ts';
import { EVERYTHING, TUMBLING } from './slot-games.ts';

const type = (draft, key, text, isFinal = false) => withTyped(draft, sourceOf(draft.json), key, text, isFinal);

function read(draft) {
  const source = sourceOf(draft.json);
  const { definition = null, problems = [] } = source.document ? definitionIn(source.document) : {};
  const { marks, byField } = placed(problems, draft, source, fieldsOf(source.document ?? {}));
  return {
    definition: marks.length + byField.size === 0 ? definition : null,
    problems: Object.fromEntries(byField),
    marks: marks.map(({ from, to, message }) => [draft.json.slice(from, to), message]),
  };
}

function typed(fields, symbolA = {}) {
  const ofA = Object.entries(symbolA).map(([column, text]) => [`symbols.2.${column}`, text]);
  return read([...Object.entries(fields), ...ofA].reduce((draft, edit) => type(draft, ...edit), draftOf(HARBOUR)));
}

/** With ids that are also numbers, words of the format, and names that every object has. */
const ODD = {
  ...JSON.parse(
    JSON.stringify(HARBOUR).replaceAll('"A"', '"constructor"').replaceAll('"B"', '"7"').replaceAll('"W"', '"left"'),
  ),
  $schema: './slot.schema.json',
  name: ' Spaced "name" ',
  direction: 'left',
  groups: {},
  freeSpins: { wild: null, multiplier: null, scatters: {} },
  buys: { '7': { name: '7', costCoins: 9 } },
  theme: { backdrop: 'assets/a b.png', colors: {}, sounds: { voice: 'harp' } },
  meta: JSON.parse('{"__proto__":[],"reels":[["7"]],"a.b":[null,1e21,-0.5,"\\n\u2028"],"definition":{}}'),
};
ODD.symbols[3].picture = 'assets/seven.png';

const GAMES = [
  ODD,
  STARTER,
  TUMBLING,
  EVERYTHING,
  { ...HARBOUR, scatters: {}, freeSpins: {} },
  ...exampleSlots(),
  ...randomSlots('any', 25),
];

test('no field is lost, added or changed by the JSON, by any field of the form, or by a renaming and back', () => {
  for (const [game, definition] of GAMES.entries()) {
    const draft = draftOf(definition);
    expect(read(draft).definition).toEqual(definition);
    expect(read(type(draft, 'costCoins', '21')).definition).toEqual({ ...definition, costCoins: 21 });
    const source = sourceOf(draft.json);
    const fields = fieldsOf(source.document).filter(
      ({ text, symbol }) => text === text.trim() && (!symbol || symbol.index % 4 === game % 4),
    );
    for (const { key, text } of fields) expect(withTyped(draft, source, key, text), key).toEqual(draft);

    const renamed = (from, idOf) =>
      definition.symbols.reduce((it, { id }, n) => type(it, `symbols.${n}.id`, idOf(id, n)), from);
    const away = renamed(draft, (_, n) => `new${n}`);
    expect(read(away).definition).toMatchObject({ symbols: definition.symbols.map((_, n) => ({ id: `new${n}` })) });
    expect(read(away).definition.meta).toEqual(definition.meta);
    expect(read(renamed(away, (id) => id)).definition).toEqual(definition);
  }
  expect(read(draftOf(largeSlot())).definition).toEqual(largeSlot());
});

test('strips print one to a line, and the form rewrites only what it changes', () => {
  expect(draftOf(HARBOUR).json).toContain('"reels": [\n    ["A", "B", "W", "B", "S", "B"],\n    ["B",');
  const json = JSON.stringify(HARBOUR, null, '\t');
  expect(type({ json, typed: {} }, 'wild.multiplier', ' 03')).toEqual({
    json: json.replace('"multiplier": 2', '"multiplier": 3'),
    typed: { 'wild.multiplier': { text: ' 03', over: '3' } },
  });
});

test.each([
  ['"rows": 3,', '"rows": 3', '"symbols"', 'A comma is missing'],
  ['"rows": 3,', '"rows": 3, "r\\u006fws": 4,', '"r\\u006fws"', '"rows" is given twice'],
  ['"rows": 3,', '"rows": 3, "meta": 12345678901234567891,', '12345678901234567891', 'too large'],
  ['"rows": 3,', `"meta": ${'['.repeat(200)}${']'.repeat(200)},`, '{', 'nested too deeply'],
  ['"rows": 3,', '"rows": 3, "tum.ble": {},', '"tum.ble"', 'is not a known field'],
  ['"rows": 3,', '', '{', 'rows is required'],
  ['["A", "B", "W"', '["A", "Q", "W"', '"Q"', 'not in symbols'],
  ['"most": 50', '"reels": "free.csv"', '"reels": "free.csv"', 'only the command line'],
])('a problem in the JSON is marked at its spot: %#', (before, after, spot, message) => {
  const draft = { json: draftOf(HARBOUR).json.replace(before, after), typed: {} };
  expect(read(draft)).toMatchObject({ definition: null, marks: [[spot, expect.stringContaining(message)]] });
  if (!sourceOf(draft.json).document) expect(type(draft, 'name', 'Other')).toBe(draft);
});

test('renaming never makes two symbols one, and removing marks each use', () => {
  expect(typed({}, { id: 'B' }).problems).toEqual({ 'symbols.2.id': 'Another symbol or a group has the id B.' });
  const removed = withoutSymbol(draftOf(HARBOUR), sourceOf(draftOf(HARBOUR).json), 2);
  expect(read(removed).marks.map(([spot]) => spot)).toEqual(['"A"', '"A"', '"A"']);
  expect(type(removed, 'symbols.2.id', 'A', true).json).toBe(removed.json);

  const added = { json: JSON.stringify(withSymbolAdded(JSON.parse(removed.json))), typed: {} };
  const passing = type(type(added, 'symbols.3.id', 'A'), 'symbols.3.id', 'ACE');
  expect(JSON.parse(passing.json).reels).toEqual(HARBOUR.reels);
  expect(read(type(added, 'symbols.3.id', 'A', true)).definition.reels).toEqual(HARBOUR.reels);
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
  expect(typed(fields, symbolA)).toEqual({ definition: null, problems, marks: expect.anything() });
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
