import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { canonicalJson, sha256Hex } from '../../../../domain/core/hash.ts';
import { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { checkLimits } from '../../../../domain/games/slot/limits.ts';
import { slotOdds } from '../../../../domain/games/slot/odds/sheet.ts';
import { BACKDROPS, PICTURES } from '../../../../domain/games/slot/pictures.ts';
import { largeSlot } from '../../../support/slots.ts';

const exampleOf = (id) => SlotDefinition.parse(JSON.parse(readFileSync(`examples/${id}.json`, 'utf8')));

test('every picture that a definition may name is among the art of the pages', () => {
  const names = [...PICTURES, ...BACKDROPS.map((name) => `backdrops/${name}`)];
  expect(names.filter((name) => !existsSync(`clients/web/art/${name}.svg`))).toEqual([]);
});

test.each(['lantern-night', 'deep-reef'])('%s has the odds that it was designed for', (id) => {
  const odds = slotOdds(exampleOf(id));
  const [triggering, windows] = odds.triggerChance.split('/').map(Number);
  expect(odds.warning).toBeNull();
  expect(odds.rtpPercent).toBeCloseTo(96, 1);
  expect(odds.base.winChancePercent).toSatisfy((percent) => percent > 25 && percent < 36);
  expect(windows / triggering).toSatisfy((rounds) => rounds > 80 && rounds < 150);
});

// A new house starts with these odds. `npx vitest run slot/examples --update` saves them anew.
test.each(['windfall', 'magpie', 'updraft'])('%s returns 95% to 97% however it is bought, as is saved', async (id) => {
  const definition = exampleOf(id);
  const odds = slotOdds(definition);
  for (const { rtpPercent } of [odds, ...Object.values(odds.buys)]) expect(Math.abs(rtpPercent - 96)).toBeLessThan(1);
  const saved = { definitionHash: sha256Hex(canonicalJson(definition)), odds };
  await expect(`${JSON.stringify(saved)}\n`).toMatchFileSnapshot(`../../../../examples/odds/${id}.json`);
});

test('almanac can be published, and returns about 96%', () => {
  const definition = exampleOf('almanac');
  checkLimits(definition);
  const { warning, rtpPercent, marginPercent } = slotOdds(definition, { effort: 0.05 });
  expect(warning).toBeNull();
  expect(Math.abs(rtpPercent - 96)).toBeLessThan(Math.min(1.5 * marginPercent, 6));
});

test.each(['lantern-night', 'deep-reef', 'windfall', 'magpie', 'updraft'])('%s has its own art and theme', (id) => {
  const { symbols, theme } = exampleOf(id);
  expect(symbols.filter(({ picture }) => !PICTURES.includes(picture))).toEqual([]);
  expect(Object.keys(theme)).toEqual(expect.arrayContaining(['backdrop', 'bonusBackdrop', 'colors', 'sounds']));
});

test('the fullest tables that a slot can use are accepted', () => {
  const slot = largeSlot();
  const counts = (length) => Object.fromEntries(Array.from({ length }, (_, at) => [at + 1, 1]));
  const forEverySymbol = (value) => Object.fromEntries(slot.symbols.map(({ id }) => [id, value]));
  for (const tables of [
    { pays: forEverySymbol(counts(6)), scatters: {} },
    { pays: {}, scatters: forEverySymbol({ pays: counts(36), freeSpins: counts(36) }) },
  ]) {
    expect(SlotDefinition.safeParse({ ...slot, ...tables }).error).toBeUndefined();
  }
});
