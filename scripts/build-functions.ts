import { type BuildOptions, build } from 'esbuild';
import { PROVIDE_REQUIRE } from './provide-require.ts';

/** The SDK goes inside, so that what was tested is what runs. */
export const FUNCTION_BUNDLING = {
  outExtension: { '.js': '.mjs' },
  bundle: true,
  splitting: true,
  minify: true,
  sourcemap: true,
  sourcesContent: false,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  // The SDK's ES modules can be tree-shaken.
  mainFields: ['module', 'main'],
  alias: { '@aws-sdk/credential-provider-node': './functions/lambda-credentials.ts' },
  banner: PROVIDE_REQUIRE,
} satisfies BuildOptions;

/** Each is built apart, since it is deployed apart. What a function imports on first use is a file of its own. */
export function buildFunctions() {
  const bundle = (name: string) =>
    build({
      ...FUNCTION_BUNDLING,
      entryPoints: { index: `functions/${name}/lambda.ts` },
      outdir: `dist/functions/${name}`,
    });
  return Promise.all(['api', 'collector', 'projector', 'publisher'].map(bundle));
}
