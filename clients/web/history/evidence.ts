/** What the browser checks a history against, and saves: its receipts, its keys and, for the whole house, checkpoints. */
import * as z from 'zod';
import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import type { Client } from '../../../api/client/methods.ts';
import type { VerifyOptions } from '../../../domain/audit/verify.ts';
import { counted } from '../../../domain/counted.ts';
import { parseCheckpoint } from '../../../domain/signatures/statements.ts';
import { type KnownKey, knownKeys, learnKeys, presentKeys } from '../house/known-keys.ts';
import { type KeptReceipt, keptReceipts } from '../house/receipts.ts';
import { download, fileStamp } from '../parts/download.ts';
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

/** Saves a file that `verify` reads with `flag`. This and those that call it give what to tell the person. */
function save(what: string, count: number, file: string, flag: string, text: string): string {
  const name = `reel-ledger-${file.replace('.', `-${fileStamp()}.`)}`;
  download(name, name.endsWith('.json') ? 'application/json' : 'text/plain', [text]);
  return `Saved ${counted(count, what)} as ${name}, for reel-ledger verify ${flag}.`;
}

export function saveSignedReceipts(stream: string | undefined): string {
  const lines = keptReceipts(stream).flatMap(({ signed }) => (signed ? `${signed.base64}\n` : []));
  if (lines.length > 0) return save('signed receipt', lines.length, 'receipts.txt', '--receipt', lines.join(''));
  return 'This browser has no signed receipts for this history yet. It keeps one for each action.';
}

export function saveUnsignedReceipts(stream: string | undefined): string {
  const receipts = keptReceipts(stream).flatMap(({ signed, ...plain }) => (signed ? [] : plain));
  return save('unsigned receipt', receipts.length, 'unsigned-receipts.json', '--receipt', JSON.stringify(receipts));
}

export function saveKeys(): string {
  const lines = knownKeys().map(({ text }) => `${text}\n`);
  if (lines.length > 0) return save('key', lines.length, 'keys.txt', '--key', lines.join(''));
  return 'The house has given this browser no key yet.';
}

/** `latest` is from the check on show. If that failed, it is not the one kept, and the proof takes both. */
export function saveCheckpoints(latest: string | null): string {
  const notes = [...new Set([verifiedCheckpoint.read(), latest])].filter((note) => note !== null);
  if (notes.length > 0) return save('checkpoint', notes.length, 'checkpoints.txt', '--checkpoint', notes.join(''));
  return 'The house has given this browser no checkpoint yet.';
}
