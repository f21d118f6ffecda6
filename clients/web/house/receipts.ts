/**
 * A history can be rewritten so that it agrees with itself, but not so that it agrees with receipts kept here.
 * Each receipt is an item of its own in `localStorage`, so that two tabs never overwrite each other's.
 */
import * as z from 'zod';
import { Receipt } from '../../../domain/core/commit.ts';
import { parseSignedReceipt } from '../../../domain/signatures/statements.ts';
import { kept, keptNames } from '../parts/kept.ts';

/** About half a megabyte, and a few seconds of checking signatures. */
export const MAX_RECEIPTS = 1000;

export interface KeptReceipt extends Receipt {
  /** Null if the house did not sign it. */
  signed: { base64: string; origin: string; keyId: string } | null;
}

const PREFIX = 'reel-ledger receipt ';
const nameOf = ({ stream, version, hash }: Receipt) => `${PREFIX}${stream} ${version} ${hash}`;
const byStreamThenVersion = (a: Receipt, b: Receipt) => a.stream.localeCompare(b.stream) || a.version - b.version;

/** The unsigned receipts that release 1.0.0 kept, in one list. */
const earlierList = kept('browser', 'receipts', z.array(Receipt));

/** By name, those for which there was no room. They last as long as the page. */
const unstored = new Map<string, KeptReceipt>();

export const countUnstored = () => unstored.size;

function storedReceipts(): Receipt[] {
  return keptNames().flatMap((name) => {
    const [kind, stream, version, hash] = name.split(' ');
    if (kind !== 'receipt') return [];
    return Receipt.safeParse({ stream, version: Number(version), hash }).data ?? [];
  });
}

/** A note that is damaged, or is about another commit, counts as no signature. */
function withNote({ stream, version, hash }: Receipt, base64: string | null): KeptReceipt {
  const receipt = { stream, version, hash, signed: null };
  try {
    const { origin, pins, signatures } = parseSignedReceipt(base64 ?? '');
    const keyId = signatures[0]?.keyId;
    const isRight = base64 && keyId && nameOf(pins[0]) === nameOf(receipt);
    return isRight ? { ...receipt, signed: { base64, origin, keyId } } : receipt;
  } catch {
    return receipt;
  }
}

export function keptReceipts(stream?: string): KeptReceipt[] {
  const all = [
    ...(earlierList.read() ?? []).map((receipt) => withNote(receipt, null)),
    ...storedReceipts().map((receipt) => withNote(receipt, localStorage.getItem(nameOf(receipt)))),
    ...unstored.values(),
  ];
  return [...new Map(all.map((receipt) => [nameOf(receipt), receipt])).values()]
    .filter((receipt) => stream === undefined || receipt.stream === stream)
    .sort(byStreamThenVersion);
}

export function keepReceipt(receipt: Receipt, signedBase64: string | null): KeptReceipt {
  const added = withNote(receipt, signedBase64);
  unstored.set(nameOf(added), added);
  for (const [name, waiting] of unstored) {
    if (!store(waiting)) break;
    unstored.delete(name);
  }
  return added;
}

/** False if there is no room. */
function store(receipt: KeptReceipt): boolean {
  const name = nameOf(receipt);
  try {
    const note = localStorage.getItem(name);
    // The first signature stands, whatever a replay comes with.
    if (note) return true;
    const stored = storedReceipts();
    const dropped = note === null && stored.length >= MAX_RECEIPTS ? leastMissed([...stored, receipt]) : undefined;
    if (dropped === null) return false;
    localStorage.setItem(name, receipt.signed?.base64 ?? '');
    if (dropped) localStorage.removeItem(nameOf(dropped));
    return true;
  } catch {
    return false;
  }
}

export function forgetReceipts(stream?: string): void {
  const isMeant = (receipt: Receipt) => stream === undefined || receipt.stream === stream;
  for (const receipt of storedReceipts().filter(isMeant)) localStorage.removeItem(nameOf(receipt));
  for (const [name, receipt] of unstored) if (isMeant(receipt)) unstored.delete(name);
  const left = (earlierList.read() ?? []).filter((receipt) => !isMeant(receipt));
  earlierList.write(left.length > 0 ? left : null);
}

/**
 * The receipt to drop when there are too many, or null if none can be spared.
 *
 * A rewrite is caught by any receipt that was given before it, for a commit from the first changed one on. Keeping only
 * the newest would let a house rewrite history and then sign over it. So the one with the closest neighbours goes,
 * which keeps them spread over the whole stream. A stream's first and last stay, and so do two for one version.
 */
export function leastMissed(receipts: Receipt[]): Receipt | null {
  const inOrder = receipts.toSorted(byStreamThenVersion);
  let least: { receipt: Receipt; gap: number } | null = null;
  for (const [index, receipt] of inOrder.entries()) {
    const [before, after] = [inOrder[index - 1], inOrder[index + 1]];
    if (before?.stream !== receipt.stream || after?.stream !== receipt.stream) continue;
    if (before.version === receipt.version || after.version === receipt.version) continue;
    const gap = after.version - before.version;
    if (!least || gap <= least.gap) least = { receipt, gap };
  }
  return least?.receipt ?? null;
}
