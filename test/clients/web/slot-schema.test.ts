import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { slotOdds } from '../../../domain/games/slot/odds/sheet.ts';
import { exampleSlots, randomSlots } from '../../support/random-slots.ts';
import { HARBOUR } from '../../support/slots.ts';

const schema = JSON.parse(readFileSync('dist/web/slot.schema.json', 'utf8'));
const fits = new Ajv().compile(schema);

test("the JSON Schema takes every slot, a designer's file and a saved one", () => {
  const withFiles = {
    ...HARBOUR,
    $schema: 'slot.schema.json',
    reels: 'strips.csv',
    freeSpins: { reels: { file: 'strips.xlsx', sheet: 'Free' } },
    buys: { bonus: { costCoins: 9, reels: { file: 'strips.csv', range: 'E:G' } } },
  };
  const saved = {
    $schema: 'x',
    id: 'harbour',
    revision: 1,
    open: true,
    definition: withFiles,
    odds: slotOdds(HARBOUR),
  };
  for (const file of [...exampleSlots(), ...randomSlots('any', 100), withFiles, saved])
    expect(fits(file) || fits.errors).toBe(true);
});

test('it refuses a misspelt field and a wrong value, in a saved file too', () => {
  for (const wrong of [
    { tumbel: {} },
    { name: undefined },
    { rows: 9 },
    { wild: { symbol: 'W', expand: true } },
    { scatters: { S: { freespins: {} } } },
    { reels: { file: 'strips.csv', shet: 'A' } },
    { multiplier: [[2]] },
    { theme: { sounds: { voice: 'kazoo' } } },
  ]) {
    const definition = { ...HARBOUR, ...wrong };
    expect([fits(definition), fits({ definition })], JSON.stringify(wrong)).toEqual([false, false]);
  }
  expect(fits({ revison: 1, definition: HARBOUR })).toBe(false);
});

test('it describes every field, and suggests the shipped names', () => {
  const bare = [];
  JSON.stringify(schema, (key, part) => {
    if (key === 'properties') bare.push(...Object.keys(part).filter((name) => !part[name].description));
    return part;
  });
  expect(bare, 'Add these to scripts/slot-field-words.ts').toEqual([]);
  const { symbols, theme } = schema.definitions.slot.properties;
  expect(symbols.items.properties.picture.examples).toContain('koi');
  expect(theme.properties.backdrop.examples).toContain('reef');
});
