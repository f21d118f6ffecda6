import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { checkLimits } from '../../../../domain/games/slot/limits.ts';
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

test.each(['windfall', 'magpie', 'almanac'])(
  '%s can be published, and returns about 96% however it is bought',
  (id) => {
    const definition = SlotDefinition.parse(JSON.parse(readFileSync(`examples/${id}.json`, 'utf8')));
    checkLimits(definition);
    const odds = slotOdds(definition, { effort: 0.05 });
    expect(odds.warning).toBeNull();
    for (const { rtpPercent, marginPercent } of [odds, ...Object.values(odds.buys)]) {
      expect(Math.abs(rtpPercent - 96)).toBeLessThan(Math.min(1.5 * marginPercent, 6));
    }
  },
);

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
