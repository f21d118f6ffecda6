/** Makes `dist`: the command line, the package's exports, the Lambda bundles and the web pages. */
import { rm } from 'node:fs/promises';
import { build } from 'esbuild';
import { buildCli } from './build-cli.ts';
import { buildFunctions } from './build-functions.ts';
import { buildWeb } from './build-web.ts';

/** In the exports, our own files are bundled; dependencies are left to npm, so that users get their fixes. */
const ownCodeOnly = { bundle: true, packages: 'external', format: 'esm', target: 'es2023' } as const;
const portable = { client: 'api/index.ts', domain: 'domain/index.ts' };

await rm('dist', { recursive: true, force: true });
await Promise.all([
  buildFunctions(),
  buildWeb(),
  buildCli(),
  build({
    ...ownCodeOnly,
    entryPoints: { ...portable, cdk: 'infra/aws/reel-ledger.ts', testing: 'testing/index.ts' },
    outdir: 'dist/node',
    platform: 'node',
    // One copy of each class, so that an error from the test kit's client is an instance of the client's `ApiError`.
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
  }),
  build({ ...ownCodeOnly, entryPoints: portable, outdir: 'dist/browser', platform: 'browser' }),
]);
