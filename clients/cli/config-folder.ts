/** Where the command line keeps a user's sign-ins and signed receipts. */
import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

export function configFolder(): string {
  const { XDG_CONFIG_HOME, APPDATA } = process.env;
  const base = XDG_CONFIG_HOME || (process.platform === 'win32' && APPDATA) || join(homedir(), '.config');
  return join(base, 'reel-ledger');
}

/** Only its user can read it. It is renamed into place, so a command that runs meanwhile never reads half of it. */
export async function saveSecret(path: string, value: object): Promise<void> {
  const draft = `${path}.${randomUUID()}`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(draft, JSON.stringify(value), { mode: 0o600 })
    .then(() => rename(draft, path))
    .finally(() => rm(draft, { force: true }));
}
