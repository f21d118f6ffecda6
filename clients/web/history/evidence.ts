/** What the browser checks a history against: its receipts, its keys and, for the whole house, checkpoints. */
import * as z from 'zod';
import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import type { Client } from '../../../api/client/methods.ts';
import type { VerifyOptions } from '../../../domain/audit/verify.ts';
import { parseCheckpoint } from '../../../domain/signatures/statements.ts';
import { type KnownKey, knownKeys, learnKeys, presentKeys } from '../house/known-keys.ts';
import { type KeptReceipt, keptReceipts } from '../house/receipts.ts';
import { kept } from '../parts/kept.ts';

export interface Evidence {
  /** Those under the name that the house has now. */
  keys: KnownKey[];
  /** The ids of the keys that this browser had not seen before this check. */
  newKeyIds: string[];
  receipts: KeptReceipt[];
  /** The one that the house gave for this check. Null for one player, or if it gave none. */
  checkpoint: string | null;
  earlierCheckpoint: string | null;
}

/** From the last check that passed. That check showed it to extend every one before it, so one is enough. */
export const verifiedCheckpoint = kept(
  'browser',
  'checkpoint',
  z.string().refine((note) => parseCheckpoint(note)),
);

/** Call it before reading the history. Otherwise it could name commits that were made after the read. */
export async function gatherEvidence(client: Client, player: PlayerAnswer | null): Promise<Evidence> {
  const knownBefore = knownKeys().map(({ id }) => id);
  const receipts = keptReceipts(player?.stream);
  const earlierCheckpoint = player ? null : verifiedCheckpoint.read();
  const checkpoint = player ? null : await client.getCheckpoint().catch(() => null);
  await learnKeys(client);
  const keys = presentKeys();
  const newKeyIds = keys.map(({ id }) => id).filter((id) => !knownBefore.includes(id));
  return { keys, newKeyIds, receipts, checkpoint, earlierCheckpoint };
}

/**
 * A receipt that the house signed under an earlier name is still checked, though without its signature. Otherwise a
 * house could escape all its receipts by changing its name.
 */
export function verifyOptions({ keys, receipts, checkpoint, earlierCheckpoint }: Evidence): VerifyOptions {
  return {
    keys: keys.map(({ text }) => text),
    receipts: receipts.map(({ signed, ...plain }) =>
      signed && signed.origin === keys[0]?.origin ? signed.base64 : plain,
    ),
    checkpoints: [earlierCheckpoint, checkpoint].filter((note) => note !== null),
  };
}

/** A house that was restored or started afresh has no journal at first, and `verify` judges no checkpoint without one. */
export function isJournalGone({ checkpoint, earlierCheckpoint }: Evidence): boolean {
  if (!checkpoint || !earlierCheckpoint) return false;
  return parseCheckpoint(checkpoint).entries === 0 && parseCheckpoint(earlierCheckpoint).entries > 0;
}
