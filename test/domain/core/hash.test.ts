import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonicalJson } from '../../../domain/core/hash.ts';
import * as native from '../../../domain/core/sha256/native.ts';
import * as portable from '../../../domain/core/sha256/portable.ts';

const text = fc.string({ unit: 'binary', size: 'medium' });

test('canonical JSON agrees with the reference implementation of RFC 8785', () => {
  const agrees = fc.property(fc.json({ stringUnit: 'binary' }), fc.nat(), (json, number) => {
    const value = { b: JSON.parse(json), [number]: -0, 10: 1e21, '\uFB33': 1, '😀': undefined, '🎰': '\u007F\u2028' };
    expect(canonicalJson(value)).toBe(canonicalize(value));
    // Read back, its keys are sorted already, unless they look like numbers.
    for (const sorted of [[value.b], value].map((each) => JSON.parse(canonicalize(each))))
      expect(canonicalJson(sorted)).toBe(canonicalize(sorted));
  });
  fc.assert(agrees, { seed: 1, numRuns: 500 });
});

test('browsers and Node hash alike', () => {
  const agree = fc.property(text, text, (key, message) => {
    expect(portable.sha256Hex(message)).toBe(native.sha256Hex(message));
    const [inBrowser, inNode] = [portable.hmacWith(key), native.hmacWith(key)];
    for (const each of [message, `${message}0`, `${message}1`, ''])
      expect([...inNode(each)]).toEqual([...inBrowser(each)]);
  });
  fc.assert(agree, { seed: 1, numRuns: 200, examples: [63, 64, 65].map((length) => ['k'.repeat(length), '']) });
});
