/** Which files of a studio's folder are the house's assets, for `serve` and for the stack alike. */
import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { assetType } from '../domain/games/slot/assets.ts';

/** Why the folder cannot be used, as a sentence, or null. */
export function assetFolderProblem(folder: string): string | null {
  try {
    readdirSync(folder);
    return null;
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    const why = { ENOENT: 'there is no such folder', ENOTDIR: 'it is a file, not a folder' }[code] ?? message;
    return `The assets in ${folder} cannot be read: ${why}.`;
  }
}

/**
 * Each asset's path by its name, or with `only`, just that one's. A name is spelt as the folder lists it, so its case
 * matters on any disk, as it does in S3. Its accents are composed, however they were saved.
 */
export function listAssets(folder: string, only?: string): Map<string, string> {
  const root = realpathSync(folder);
  const found = new Map<string, string>();

  /** A link counts only if it leads to another of the assets. */
  function add(name: string, path: string): void {
    const inFolder = `assets${path.slice(root.length).replaceAll(sep, '/')}`;
    if (path.startsWith(root + sep) && assetType(inFolder) && statSync(path).isFile()) found.set(name, path);
  }

  function walk(parent: string, parentName: string): void {
    for (const entry of readdirSync(parent).sort()) {
      const name = `${parentName}/${entry.normalize()}`;
      if (entry.startsWith('.') || (only && !`${only}/`.startsWith(`${name}/`))) continue;
      const path = join(parent, entry);
      if (!existsSync(path)) continue;
      if (lstatSync(path).isDirectory()) walk(path, name);
      else if (assetType(name)) add(name, realpathSync(path));
    }
  }
  walk(root, 'assets');
  return found;
}
