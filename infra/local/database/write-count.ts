/**
 * A file beside a database that says how many writes it has at least. Without it, a write-ahead log that lost its end
 * would look like one that ended there. A count that is out of date is only too low, so the file is never synced, and
 * a failure to update it is harmless.
 */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

/** A fixed width lets each count overwrite the last in place. */
const DIGITS = 16;

export function readWriteCount(path: string): number | null {
  const text = existsSync(path) ? readFileSync(path, 'latin1') : '';
  return /^\d+\n$/.test(text) ? Number(text) : null;
}

export function saveWriteCount(path: string, count: number): void {
  try {
    writeFileSync(path, `${String(count).padStart(DIGITS, '0')}\n`, { flag: existsSync(path) ? 'r+' : 'w' });
  } catch {
    // If the disk is failing, the database's own write reports it.
  }
}
