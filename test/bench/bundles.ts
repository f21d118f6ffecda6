/** All that is timed runs as plain JavaScript, so that no side pays for a TypeScript loader. */
import { readdir, symlink } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { FUNCTION_BUNDLING } from '../../scripts/build-functions.ts';

const PROCESSES = 'test/bench/processes';

export async function bundleBench(folder: string): Promise<void> {
  await Promise.all([
    // Packages stay outside, so every contender loads the same copy of the SDK.
    symlink(resolve('node_modules'), join(folder, 'node_modules'), 'junction'),
    build({
      entryPoints: (await readdir(PROCESSES)).map((file) => join(PROCESSES, file)),
      outdir: folder,
      outExtension: { '.js': '.mjs' },
      bundle: true,
      packages: 'external',
      platform: 'node',
      format: 'esm',
      target: 'node20',
    }),
    build({ ...FUNCTION_BUNDLING, entryPoints: ['test/bench/contenders/bare-handler.ts'], outdir: folder }),
  ]);
}
