import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { expect, test } from 'vitest';
import { createClient } from '../../../../api/client/client.ts';
import { edgeWith, isConsistent, rootOf } from '../../../../domain/core/merkle-tree.ts';
import { DerivedTable } from '../../../../functions/core/derived-table.ts';
import { consistencyProof } from '../../../../functions/core/journal/consistency-proof.ts';
import { Journal } from '../../../../functions/core/journal/journal.ts';
import { DERIVED_TABLE } from '../../../../functions/core/schema.ts';
import { MemoryTable } from '../../../simulation/memory-table.ts';
import { testHouse } from '../../../support/house.ts';

const sha256 = (...parts) =>
  createHash('sha256')
    .update(Buffer.concat(parts.map((part) => Buffer.from(part))))
    .digest();
const splitOf = ({ length }) => 2 ** Math.ceil(Math.log2(length) - 1);

/** These two are RFC 6962, section 2.1, as it is written. */
function treeHash(leaves) {
  if (leaves.length === 1) return sha256([0], leaves[0]);
  return sha256([1], treeHash(leaves.slice(0, splitOf(leaves))), treeHash(leaves.slice(splitOf(leaves))));
}

function subproof(size, leaves, isWhole) {
  if (size === leaves.length) return isWhole ? [] : [treeHash(leaves)];
  const [left, right] = [leaves.slice(0, splitOf(leaves)), leaves.slice(splitOf(leaves))];
  return size <= left.length
    ? [...subproof(size, left, isWhole), treeHash(right)]
    : [...subproof(size - left.length, right, false), treeHash(left)];
}

async function filled(table, size) {
  const [journal, leaves, heads] = [new Journal(new DerivedTable(table)), [], [{ entries: 0, root: rootOf([]) }]];
  for (let [index, edge] = [0, []]; index < size; index++) {
    const entry = {
      index,
      at: '2026-12-22T10:00:00.000Z',
      commits: [{ stream: 's', from: index + 1, to: index + 1, hash: 'h' }],
    };
    edge = edgeWith(edge, entry);
    await journal.append({ ...entry, edge, lagMs: null });
    leaves.push(canonicalize(entry));
    heads.push({ entries: index + 1, root: rootOf(edge) });
  }
  return { journal, leaves, heads };
}

const inMemory = () => new MemoryTable('derived', DERIVED_TABLE, { nowMs: () => 0 });
const OTHER = '0'.repeat(64);

test("each proof between small sizes is the RFC's, and holds for nothing but those two trees", async () => {
  const { journal, leaves, heads } = await filled(inMemory(), 20);
  for (const newer of heads) {
    for (const older of heads.slice(0, newer.entries + 1)) {
      const proof = await consistencyProof(journal, older.entries, newer.entries);
      const expected = older.entries === 0 ? [] : subproof(older.entries, leaves.slice(0, newer.entries), true);
      expect(proof).toEqual(expected.map((hash) => hash.toString('hex')));
      expect(isConsistent(older, newer, proof)).toBe(true);
      const forgeries = [
        [{ ...older, root: OTHER }, newer, proof],
        [older, newer, [...proof, OTHER]],
        ...(older.entries > 0 ? [[older, { ...newer, root: OTHER }, proof]] : []),
        ...(older === newer ? [] : [[newer, older, proof]]),
        ...proof.flatMap((_, at) =>
          [proof.with(at, OTHER), proof.toSpliced(at, 1)].map((each) => [older, newer, each]),
        ),
      ];
      expect(forgeries.filter((forgery) => isConsistent(...forgery))).toEqual([]);
    }
  }
});

test('a proof across blocks of the journal reads at most two entries for each level of the tree', async () => {
  const table = inMemory();
  const { journal, heads } = await filled(table, 10_100);
  const getMany = table.getMany.bind(table);
  for (const from of [1, 4097, 9999, 10_000, 10_001, 10_099]) {
    let reads = 0;
    table.getMany = (keys) => {
      reads += keys.length;
      return getMany(keys);
    };
    expect(isConsistent(heads[from], heads.at(-1), await consistencyProof(journal, from, 10_100))).toBe(true);
    expect(reads).toBeLessThanOrEqual(2 * Math.ceil(Math.log2(10_100)) + 1);
  }
});

test('the route needs no sign-in, takes two calls, and refuses sizes that the journal never had in at most one', async () => {
  const house = await testHouse();
  const { leaves } = await filled(house.storage.derived, 7);
  const anyone = createClient({ url: house.url });
  expect(await anyone.getConsistencyProof({ from: 3, to: 7 })).toEqual({
    proof: subproof(3, leaves, true).map((hash) => hash.toString('base64')),
  });
  expect(house.wire.calls.splice(0).map(({ operation }) => operation)).toEqual(['Query', 'BatchGetItem']);
  for (const [sizes, cause] of [
    [{ from: 1, to: 8 }, "to must not be more than the journal's size, which is 7"],
    [{ from: 1, to: Number.MAX_SAFE_INTEGER }, 'which is 7'],
    [{ from: 5, to: 4 }, 'from must not be more than to'],
    [{ from: -1, to: 4 }, 'from must be a whole number'],
    [{ from: 1 }, 'to '],
  ]) {
    await expect(anyone.getConsistencyProof(sizes)).rejects.toMatchObject({
      status: 400,
      message: expect.stringContaining(cause),
    });
    expect(house.wire.calls.splice(0).length).toBeLessThanOrEqual(1);
  }
});
