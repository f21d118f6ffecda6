/** Checks that a house has only added to its history. It takes two public requests, and no export. */
import { bytesToHex } from '@noble/hashes/utils.js';
import { isConsistent, type TreeHead } from '../../domain/core/merkle-tree.ts';
import { fromBase64 } from '../../domain/core/signed-note.ts';
import { counted } from '../../domain/counted.ts';
import { openNotes } from '../../domain/signatures/signed-notes.ts';
import { admission, parseCheckpoint } from '../../domain/signatures/statements.ts';
import type { CallOptions, Client } from './methods.ts';

type PublicClient = Pick<Client, 'getConsistencyProof'>;

/** Whether the house proves that its journal at `newer` starts with the one at `older`. */
export async function provesPrefix(
  client: PublicClient,
  older: TreeHead,
  newer: TreeHead,
  options?: CallOptions,
): Promise<boolean> {
  const needsProof = older.entries > 0 && older.entries < newer.entries;
  const sizes = { from: older.entries, to: newer.entries };
  const { proof } = needsProof ? await client.getConsistencyProof(sizes, options) : { proof: [] };
  const hashes = Array.isArray(proof) ? proof.map((hash) => fromBase64(hash)) : [];
  return (
    hashes.every((hash): hash is Uint8Array => hash?.length === 32) &&
    isConsistent(older, newer, hashes.map(bytesToHex))
  );
}

interface Checkpoints {
  /** Read it before asking for `present`, or another tab or process could replace it with a newer one. */
  kept: string | null;
  present: string;
  /** Without any, no signature is checked. */
  keys: string[];
}

/** Why the present checkpoint cannot be taken to extend the kept one, or null if it is proved to. */
export async function checkpointFault(
  client: PublicClient,
  { kept: given, present, keys }: Checkpoints,
  options?: CallOptions,
): Promise<string | null> {
  // Every journal starts with an empty one, even that of a backup which is then loaded with its own origin.
  const kept = given && parseCheckpoint(given).entries > 0 ? given : null;
  const [older, newer] = [parseCheckpoint(kept ?? present), parseCheckpoint(present)];
  if (older.origin !== newer.origin) {
    return `The house signs as ${newer.origin}, and the kept checkpoint is of ${older.origin}. It is another house, or it was started afresh.`;
  }
  for (const [which, note] of Object.entries({ present, kept })) {
    const [fault] = openNotes({ keys, checkpoints: note ? [note] : [], receipts: [] }).faults;
    if (fault) return `The ${which} checkpoint cannot be trusted. ${fault.message}`;
  }
  if (await provesPrefix(client, older, newer, options)) return null;
  const [then, now] = [older, newer].map(({ entries }) => counted(entries, 'entry', 'entries'));
  const change =
    newer.entries < older.entries
      ? `The journal was shortened: the house signed ${then} before, and signs ${now} now.`
      : `The house's journal of ${now} is not proved to start with the ${then} that it signed before.`;
  return change + (admission(older, [newer]) || ' Its history was rewritten, or restored from a backup.');
}
