/** Keeps the signed receipt of every command that this user sends: a folder for each house, with one receipt on a line. */
import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseSignedReceipt } from '../../../domain/signatures/statements.ts';
import { configFolder } from '../config-folder.ts';
import { warn } from '../terminal.ts';

/** Keeps each file well below the 2 MB that `verify` reads. */
const RECEIPTS_PER_FILE = 2000;

/** `origin` is the name that the house signs under. Its URL would not do, since one port can serve many houses in turn. */
export function receiptFolder(origin: string): string {
  return join(configFolder(), 'receipts', origin.replace(/[^\w-]/g, '_'));
}

/** A receipt that cannot be kept is no reason to stop a command that has been carried out, so this only warns. */
export function receiptKeeper(): (signedReceipt: string) => void {
  const run = `${new Date().toISOString().replaceAll(':', '')}-${process.pid}`;
  let [kept, hasWarned] = [0, false];
  return (signedReceipt) => {
    try {
      const folder = receiptFolder(parseSignedReceipt(signedReceipt).origin);
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      appendFileSync(join(folder, `${run}-${Math.floor(kept++ / RECEIPTS_PER_FILE)}.txt`), `${signedReceipt}\n`);
    } catch (error) {
      if (!hasWarned) warn(`Signed receipts are not being kept. ${(error as Error).message}`);
      hasWarned = true;
    }
  };
}
