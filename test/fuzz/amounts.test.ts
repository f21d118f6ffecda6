import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAmount } from '../../clients/amounts.ts';
import { dollars } from '../../domain/money.ts';
import { awkwardText, runs } from './mutations.ts';

const nearlyAmounts = fc.string({ unit: fc.constantFrom(..."0001123459..,, '$-e５²\u00a0"), maxLength: 22 });

test('any typed text gives a sentence, or whole cents made of exactly the digits that were typed', () => {
  const significant = (text) => text.replace(/\D/g, '').replace(/^0+|0+$/g, '');
  fc.assert(
    fc.property(fc.oneof({ arbitrary: nearlyAmounts, weight: 4 }, awkwardText), (typed) => {
      const amount = readAmount(typed);
      if ('problem' in amount) return void expect(amount.problem).toMatch(/^[ -~]+\.$/);
      expect(Number.isSafeInteger(amount.cents) && amount.cents >= 0).toBe(true);
      expect(significant(String(amount.cents))).toBe(significant(typed.normalize('NFKC')));
      expect(typed).not.toMatch(/[-e²]/);
    }),
    runs(10_000),
  );
});

test('every amount that the house shows reads back as itself, also with the marks swapped', () => {
  fc.assert(
    fc.property(fc.oneof(fc.nat(1_000_000), fc.maxSafeNat()), (cents) => {
      const swapped = dollars(cents).replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.'));
      expect([readAmount(dollars(cents)), readAmount(swapped)]).toEqual([{ cents }, { cents }]);
    }),
    runs(2000),
  );
});
