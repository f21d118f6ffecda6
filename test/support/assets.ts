import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { scratchFolder } from './cli.ts';

/** The assets of `artFolder`, with their types. */
export const SERVED = {
  'assets/alias.png': 'image/png',
  'assets/café+crème 100%.WEBP': 'image/webp',
  'assets/dragon.png': 'image/png',
  'assets/sounds/win #1.m4a': 'audio/mp4',
};

/** A studio's folder as a Mac saves it, with what else gathers there. Each file holds its own name. */
export function artFolder() {
  const { file } = scratchFolder();
  const strays = ['main.js', 'index.html', '.env', 'dragon.psd', '._dragon.png', '.git/old.png', '../private.png'];
  for (const name of ['dragon.png', 'café+crème 100%.WEBP', 'sounds/win #1.m4a', 'folder.png/notes.txt', ...strays]) {
    mkdirSync(dirname(file(`art/${name}`)), { recursive: true });
    file(`art/${name.normalize('NFD')}`, name);
  }
  const links = {
    'alias.png': 'dragon.png',
    'out.png': '../private.png',
    up: '..',
    'env.png': '.env',
    'loop.png': 'loop.png',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, file(`art/${name}`));
  return file('art');
}
