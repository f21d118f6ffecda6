/** Builds the last release from this repository's history, with its own dependencies, to run beside today's code. */
import { execFileSync, execSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

export const LAST_RELEASE = '239e9f0';

/** The release's own benchmark fills a data folder as that release keeps one. */
const FILL_HOUSE = `
  import { DataFolder } from './infra/local/folder/data-folder.ts';
  import { storePlayers } from './test/bench/large-house.ts';
  await storePlayers(new DataFolder(process.argv[2]), Number(process.argv[3]));`;

/** Leaves `dist/cli.js` and `fill-house.mjs <data folder> <players>` in a new folder. npm needs the user's own settings. */
export async function buildRelease(folder: string): Promise<void> {
  mkdirSync(folder);
  execFileSync('git', ['archive', '--output', join(folder, 'source.tar'), LAST_RELEASE]);
  const inFolder = { cwd: folder, stdio: ['ignore', process.stderr, process.stderr] };
  execSync('tar -xf source.tar && node scripts/install.js && npm run --silent build', inFolder);
  // Only now, since every part's process imports this file.
  const { build } = await import('esbuild');
  await build({
    stdin: { contents: FILL_HOUSE, resolveDir: folder },
    outfile: join(folder, 'fill-house.mjs'),
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
}
