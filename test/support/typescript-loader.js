// Lets Node import TypeScript. Unlike tsx it adds nothing to a function's text, which Playwright sends to a page.
import { readFileSync } from 'node:fs';
import { register } from 'node:module';
import { fileURLToPath } from 'node:url';
import { isMainThread } from 'node:worker_threads';
import { transform } from 'esbuild';

// Node loads this file again on a thread of its own, where it calls `load`.
if (isMainThread) register(import.meta.url);

const tsconfigRaw = readFileSync(new URL('../../tsconfig.json', import.meta.url), 'utf8');

export async function load(url, context, nextLoad) {
  const loader = /\.(tsx?)$/.exec(new URL(url).pathname)?.[1];
  if (!loader) return nextLoad(url, context);
  const sourcefile = fileURLToPath(url);
  const options = { loader, sourcefile, tsconfigRaw, sourcemap: 'inline', sourcesContent: false };
  const { code } = await transform(readFileSync(sourcefile), options);
  return { format: 'module', source: code, shortCircuit: true };
}
