/** Proves that the journal only grew between two of its sizes, from the edges that its entries already store. */
import { leafOf, proofSubtrees, rootOf } from '../../../domain/core/merkle-tree.ts';
import { ExplainedFault } from '../faults.ts';
import type { Journal } from './journal.ts';

/** In hex. The journal must have `to` entries. It reads at most two for each level of the tree. */
export async function consistencyProof(journal: Journal, from: number, to: number): Promise<string[]> {
  const subtrees = proofSubtrees(from, to);
  const entries = await journal.entriesAt(subtrees.flatMap(({ end }) => (end <= from ? from - 1 : [end - 2, end - 1])));
  function entryAt(index: number) {
    const entry = entries.get(index);
    if (!entry) throw new ExplainedFault(`Entry ${index} of the journal is missing.`);
    return entry;
  }
  // A subtree of the older tree is on that tree's edge. Any other is the edge just before its last leaf, and that leaf.
  return subtrees.map(({ end, place }) =>
    end <= from
      ? (entryAt(from - 1).edge[place] as string)
      : rootOf([...entryAt(end - 2).edge.slice(place), leafOf(entryAt(end - 1))]),
  );
}
