import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf } from '../../domain/json.ts';

test('the size that is counted is that of the JSON, as stored snapshots have it', () => {
  const agrees = fc.property(fc.json({ stringUnit: 'binary' }), fc.double(), (json, number) => {
    const value = { json: JSON.parse(json), numbers: [number, -0, 1e21, -7], absent: undefined, holes: [undefined] };
    expect(bytesOf(value)).toBe(Buffer.byteLength(JSON.stringify(value)));
  });
  fc.assert(agrees, { seed: 1, numRuns: 1000 });
});
