import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { slotOdds } from '../../../../domain/games/slot/odds/sheet.ts';
import { PICTURES } from '../../../../domain/games/slot/pictures.ts';
import { largeSlot } from '../../../support/slots.ts';

test('every picture that a definition may name is among the art of the pages', () => {
  expect(PICTURES.filter((name) => !existsSync(`clients/web/art/${name}.svg`))).toEqual([]);
});

test.each(['lantern-night', 'deep-reef'])('%s has the odds that it was designed for', (id) => {
  const odds = slotOdds(SlotDefinition.parse(JSON.parse(readFileSync(`examples/${id}.json`, 'utf8'))));
  const [triggering, windows] = odds.triggerChance.split('/').map(Number);
  expect(odds.warning).toBeNull();
  expect(odds.rtpPercent).toBeCloseTo(96, 1);
  expect(odds.base.winChancePercent).toSatisfy((percent) => percent > 25 && percent < 36);
  expect(windows / triggering).toSatisfy((rounds) => rounds > 80 && rounds < 150);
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
