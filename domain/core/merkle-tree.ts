/**
 * The RFC 6962 Merkle tree over the journal's entries. One hash, its root, stands for all of them. To add a leaf or
 * find the root, it is enough to keep the tree's right edge: the roots of its complete subtrees, largest first.
 */
import { hexToBytes } from '@noble/hashes/utils.js';
import { canonicalJson, sha256Hex } from './hash.ts';
import type { JournalEntry } from './journal.ts';

/** In hex. It has one hash for each 1 in the number of leaves, written in binary. */
export type RightEdge = readonly string[];

const parentOf = (left: string, right: string) => sha256Hex(hexToBytes(`01${left}${right}`));

export function leafOf({ index, at, commits: ranges }: JournalEntry): string {
  // With its keys in order, `canonicalJson` need not sort them.
  const commits = ranges.map(({ from, hash, stream, to }) => ({ from, hash, stream, to }));
  return sha256Hex(`\0${canonicalJson({ at, commits, index })}`);
}

/** The edge after this entry, from the edge of the entries before it. */
export function edgeWith(edge: RightEdge, entry: JournalEntry): RightEdge {
  const next = [...edge];
  let subtree = leafOf(entry);
  // Two subtrees of one size join, as a carry does when 1 is added in binary.
  for (let leaves = entry.index; leaves % 2 === 1; leaves = (leaves - 1) / 2)
    subtree = parentOf(next.pop() ?? '', subtree);
  return [...next, subtree];
}

export function rootOf(edge: RightEdge): string {
  return edge.length === 0 ? sha256Hex('') : edge.reduceRight((right, left) => parentOf(left, right));
}

/** The tree at some size. */
export interface TreeHead {
  entries: number;
  /** In hex. */
  root: string;
}

/** The leaves from `start` up to `end`, which is not one of them. `place` counts the complete subtrees to its left. */
interface Subtree {
  start: number;
  end: number;
  place: number;
}

/**
 * The subtrees whose roots prove that the tree of `to` leaves extends that of `from`: the one that ends the older tree,
 * then each sibling on the way up from it. The first is left out if it is the whole of the older tree.
 */
export function proofSubtrees(from: number, to: number): Subtree[] {
  if (from === 0) return [];
  const siblings: Subtree[] = [];
  let [start, end, place] = [0, to, 0];
  while (from < end) {
    let half = 1;
    while (2 * half < end - start) half *= 2;
    const middle = start + half;
    if (from <= middle) {
      siblings.unshift({ start: middle, end, place: place + 1 });
      end = middle;
    } else {
      siblings.unshift({ start, end: middle, place: place++ });
      start = middle;
    }
  }
  return start > 0 ? [{ start, end, place }, ...siblings] : siblings;
}

/** Whether this consistency proof, in hex, shows that the newer tree starts with all the leaves of the older. */
export function isConsistent(older: TreeHead, newer: TreeHead, proof: string[]): boolean {
  if (older.entries > newer.entries) return false;
  const subtrees = proofSubtrees(older.entries, newer.entries);
  if (proof.length !== subtrees.length) return false;
  if (older.entries === 0) return older.root === rootOf([]);
  let [olderRoot, newerRoot] = [older.root, older.root];
  for (const [at, { end }] of subtrees.entries()) {
    const hash = proof[at] as string;
    if (end === older.entries) [olderRoot, newerRoot] = [hash, hash];
    else if (end < older.entries) [olderRoot, newerRoot] = [parentOf(hash, olderRoot), parentOf(hash, newerRoot)];
    else newerRoot = parentOf(newerRoot, hash);
  }
  return olderRoot === older.root && newerRoot === newer.root;
}
