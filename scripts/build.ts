/** Makes `dist`: the command line, the package's exports, the Lambda bundles and the web pages. */
import { rm, writeFile } from 'node:fs/promises';
import { type BuildOptions, build } from 'esbuild';
import { PROVIDE_REQUIRE } from '../infra/aws/bundling.ts';
import manifest from '../package.json' with { type: 'json' };
import { buildFunctions } from './build-functions.ts';
import { slotJsonSchema } from './slot-schema.ts';

/**
 * Dependencies are left to npm, so that users get their fixes. Development dependencies are bundled: the libraries that
 * only the command line uses, and the AWS SDK, whose newer packages will not run on Node 20, and depend on each other by
 * ranges that no pin holds.
 */
const external = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

/** Every command loads these as it starts, which takes half as long from the bundle as from their many files. */
const BUNDLED_IN_CLI = ['@exodus/bytes', 'safe-stable-stringify', 'uuid', 'zod'];

const FOR_BROWSERS = { bundle: true, platform: 'browser', format: 'esm', target: 'es2023' } satisfies BuildOptions;

const FOR_NODE = {
  ...FOR_BROWSERS,
  platform: 'node',
  // The SDK's ES modules can be tree-shaken.
  mainFields: ['module', 'main'],
  // One copy of each class, so that an error from the test kit's client is an instance of the client's `ApiError`.
  splitting: true,
  chunkNames: 'chunks/[name]-[hash]',
} satisfies BuildOptions;

const portable = { client: 'api/index.ts', domain: 'domain/index.ts' };

await rm('dist', { recursive: true, force: true });
await Promise.all([
  buildFunctions(),
  build({
    ...FOR_NODE,
    entryPoints: {
      cli: 'clients/cli/main.ts',
      'odds-worker': 'infra/threads/odds-worker.ts',
      'judge-worker': 'infra/threads/judge-worker.ts',
    },
    outdir: 'dist',
    external: external.filter((name) => !BUNDLED_IN_CLI.includes(name)),
    banner: PROVIDE_REQUIRE,
  }),
  build({
    ...FOR_NODE,
    entryPoints: { ...portable, cdk: 'infra/aws/reel-ledger.ts', testing: 'testing/index.ts' },
    outdir: 'dist/node',
    external,
  }),
  build({ ...FOR_BROWSERS, entryPoints: portable, outdir: 'dist/browser', external }),
  // The pages as CloudFront and `serve` both serve them: plain files, with nothing inline and nothing from elsewhere.
  build({
    ...FOR_BROWSERS,
    entryPoints: [
      'clients/web/index.html',
      'clients/web/art/**/*.svg',
      'clients/web/main.tsx',
      'clients/web/office/slots/json/tools.ts',
      'clients/web/office/slots/odds-worker.ts',
      'clients/web/style.css',
    ],
    outdir: 'dist/web',
    loader: { '.html': 'copy', '.svg': 'copy' },
    minify: true,
  }),
]);
await writeFile('dist/web/slot.schema.json', JSON.stringify(slotJsonSchema()));
