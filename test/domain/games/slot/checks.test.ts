// checks.jsonl has a small game for each mechanic, with rounds and returns from a separate implementation.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { seededDraws } from '../../../../domain/core/draws.ts';
import { compile, offerOf } from '../../../../domain/games/slot/compile.ts';
import { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { checkLimits } from '../../../../domain/games/slot/limits.ts';
import { exactReturns } from '../../../../domain/games/slot/odds/exact/rounds.ts';
import { playAndRecord } from '../../../../domain/games/slot/record.ts';

const draws = seededDraws('5f6de4c2f18ecbbfc1919851cd0770b7', '7dbf887dbe97259c5e48b76afa459c06');
const checks = readFileSync(new URL('checks.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test.each(checks)('$mechanic plays and returns as was worked out elsewhere', ({ definition, buy, ...expected }) => {
  const slot = compile(SlotDefinition.parse(definition));
  const offer = offerOf(slot, buy);
  checkLimits(definition);
  const rounds = Array.from({ length: 1000 }, (_, nonce) => {
    const { record, coins } = playAndRecord(slot, offer, draws(nonce));
    return { nonce, draws: [], ...record, coins };
  });
  expect(expected.rounds.map(({ nonce }) => rounds[nonce])).toEqual(expected.rounds);
  expect(rounds.reduce((sum, { coins }) => sum + coins, 0)).toBe(expected.coinsOfFirst1000);
  const exact = exactReturns(slot).get(offer)?.rtpPercent;
  expect(exact).toEqual(expected.rtpPercent && expect.closeTo(expected.rtpPercent, 7));
});
