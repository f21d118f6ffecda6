import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path within this package, whether the code runs from its source or from a bundle in `dist`. */
export function packageFile(...parts: string[]): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json'))) {
    if (folder === dirname(folder)) throw new Error('This code is not inside the reel-ledger package.');
    folder = dirname(folder);
  }
  return join(folder, ...parts);
}
