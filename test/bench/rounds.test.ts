import { expect, test } from 'vitest';
import { median, quantile, timeRounds } from './rounds.ts';

test('quantiles sort by value, and fall between neighbours', () => {
  expect(median([10, 9, 100])).toBe(10);
  expect(quantile([4, 1, 3, 2], 0.5)).toBe(2.5);
  expect(quantile([7], 0.99)).toBe(7);
});

test('contenders take equal turns in changing order, and the warm-up is dropped', async () => {
  let steps = '';
  const contender = (name) => () => async () => {
    steps += name;
  };
  const times = await timeRounds({ a: contender('a'), b: contender('b') }, { rounds: 3, turns: 5, stepsPerTurn: 2 });
  expect([times.a.length, times.b.length]).toEqual([3, 3]);
  const turns = steps.match(/.{4}/g);
  expect(turns).toHaveLength(4 * 5);
  expect(new Set(turns)).toEqual(new Set(['aabb', 'bbaa']));
});
