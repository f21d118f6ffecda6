import { expect, test } from 'vitest';
import { leastMissed } from '../../../clients/web/house/receipts.ts';

const receipt = (stream, version, hash = 'a') => ({ stream, version, hash });

test('a long run of play leaves receipts spread over all of it, and no other stream loses its only one', () => {
  let kept = [receipt('quiet', 7)];
  for (let version = 1; version <= 2000; version++) {
    kept.push(receipt('busy', version));
    const dropped = kept.length > 50 && leastMissed(kept);
    kept = kept.filter((other) => other !== dropped);
  }
  const [quiet, ...versions] = kept.map(({ version }) => version);
  expect([quiet, versions.length, versions[0], versions.at(-1)]).toEqual([7, 49, 1, 2000]);
  const gaps = versions.slice(1).map((version, index) => version - versions[index]);
  expect(Math.max(...gaps)).toBeLessThan((2 * 2000) / 48);
});

test("two receipts for one version are never dropped, nor a stream's first and last", () => {
  const needed = [receipt('s', 1), receipt('s', 2), receipt('s', 2, 'b'), receipt('s', 90), receipt('t', 3)];
  expect(leastMissed(needed)).toBeNull();
  expect(leastMissed([...needed, receipt('s', 40)])).toEqual(receipt('s', 40));
});
