/**
 * How commands sign in to a house that is served with `--host`. `serve` leaves a key where only its own user can read
 * it, under each of the house's addresses, so a command finds it from `--url` alone.
 */
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { configFolder } from '../config-folder.ts';
import { fileFailure } from '../failure.ts';

/** `url` is on 127.0.0.1, and the key is sent nowhere else. */
const OwnerKey = z.object({ url: z.string(), key: z.string() });
type OwnerKey = z.infer<typeof OwnerKey>;

function keyPath(origin: string): string {
  const url = new URL(origin);
  if (url.hostname === 'localhost') url.hostname = '127.0.0.1';
  return join(configFolder(), 'serving', `${encodeURIComponent(url.origin)}.json`);
}

export async function writeOwnerKey(origin: string, ownerKey: OwnerKey): Promise<void> {
  const path = keyPath(origin);
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    // A file that is there already would keep its permissions.
    await rm(path, { force: true });
    await writeFile(path, JSON.stringify(ownerKey), { mode: 0o600, flag: 'wx' });
  } catch (error) {
    throw fileFailure('write', path, error);
  }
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
