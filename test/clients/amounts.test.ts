import { expect, test } from 'vitest';
import { readAmount } from '../../clients/amounts.ts';
import { dollars } from '../../domain/money.ts';

test.each([
  ['5', 500],
  [' $12.50 ', 1250],
  ['12,50', 1250],
  ['12,5 $', 1250],
  ['1,000.00', 100_000],
  ['1.000,00', 100_000],
  ['1 000', 100_000],
  ['1\u202F000,5', 100_050],
  ["1'000.50", 100_050],
  ['1,000,000', 100_000_000],
  ['.5', 50],
  ['5.', 500],
  ['0.29', 29],
  ['0.500', 50],
  ['１２', 1200],
  ['0', 0],
  [dollars(Number.MAX_SAFE_INTEGER), Number.MAX_SAFE_INTEGER],
])('%j is %i cents', (typed, cents) => {
  expect(readAmount(typed)).toEqual({ cents });
});

test.each([
  ['1,000', /thousands or a decimal.*type 1000/],
  ['12.500', /thousands or a decimal/],
  ['0.005', /whole cents/],
  ['1,000.005', /whole cents/],
  ['-5', /below zero/],
  ['', /Type an amount/],
  ['.', /not an amount/],
  ['1e3', /not an amount/],
  ['5²', /not an amount/],
  ['1,00,0', /not an amount/],
  ['1.000.00', /not an amount/],
  ['€5', /not an amount/],
  ['90071992547409.92', /too large/],
])('%j is explained, not guessed', (typed, problem) => {
  expect(readAmount(typed).problem).toMatch(problem);
});
