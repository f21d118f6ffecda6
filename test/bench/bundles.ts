/** All that is timed runs as plain JavaScript, so that no side pays for a TypeScript loader. */
import { readdir, symlink } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';

const PROCESSES = 'test/bench/processes';

export async function bundleBench(folder: string): Promise<void> {
  const common = { outdir: folder, outExtension: { '.js': '.mjs' }, bundle: true, target: 'node20' };
  await Promise.all([
    // Packages stay outside, so every contender loads the same copy of the SDK.
    symlink(resolve('node_modules'), join(folder, 'node_modules'), 'junction'),
    build({
      ...common,
      entryPoints: (await readdir(PROCESSES)).map((file) => join(PROCESSES, file)),
      packages: 'external',
      platform: 'node',
      format: 'esm',
    }),
    build({
      ...common,
      entryPoints: ['test/bench/contenders/bare-handler.ts'],
      minify: true,
      platform: 'node',
      format: 'esm',
      mainFields: ['module', 'main'],
      banner: { js: "import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);" },
    }),
  ]);
}
