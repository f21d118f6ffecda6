/**
 * How commands sign in to a house that is served with `--host`. `serve` leaves a key where only its own user can read
 * it, under each of the house's addresses, so a command finds it from `--url` alone.
 */
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { configFolder, saveSecret } from '../config-folder.ts';
import { cannot } from '../failure.ts';

/** `url` is on 127.0.0.1, and the key is sent nowhere else. */
const OwnerKey = z.object({ url: z.string(), key: z.string() });
type OwnerKey = z.infer<typeof OwnerKey>;

function keyPath(origin: string): string {
  const url = new URL(origin);
  if (url.hostname === 'localhost') url.hostname = '127.0.0.1';
  return join(configFolder(), 'serving', `${encodeURIComponent(url.origin)}.json`);
}

export function writeOwnerKey(origin: string, ownerKey: OwnerKey): Promise<void> {
  return saveSecret(keyPath(origin), ownerKey).catch(cannot('write', keyPath(origin)));
}

/** Null unless this user has started a house at that origin. */
export function readOwnerKey(origin: string): Promise<OwnerKey | null> {
  return readFile(keyPath(origin), 'utf8')
    .then((text) => OwnerKey.parse(JSON.parse(text)))
    .catch(() => null);
}

/** A key that stays behind does no harm, since the next start makes a new one. */
export function removeOwnerKey(origin: string): Promise<void> {
  return rm(keyPath(origin), { force: true }).catch(() => {});
}
