/** Makes `dist`: the command line, the Lambda bundles and the web pages. */
import { rm } from 'node:fs/promises';
import { build } from 'esbuild';
import { buildFunctions } from './build-functions.ts';
import { buildWeb } from './build-web.ts';

await rm('dist', { recursive: true, force: true });
await Promise.all([
  buildFunctions(),
  buildWeb(),
  build({
    entryPoints: { cli: 'clients/cli/main.ts' },
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
  }),
]);
