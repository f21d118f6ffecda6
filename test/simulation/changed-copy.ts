// The simulation with one file changed. Only that file and those that depend on it are copied: the rest are the modules
// that this process has loaded, which are already optimized.
import { createRequire } from 'node:module';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const ROOT = fileURLToPath(new URL('../../', import.meta.url));
const require = createRequire(import.meta.url);

const bundle = (more) =>
  build({
    absWorkingDir: ROOT,
    entryPoints: ['test/simulation/simulate.ts'],
    bundle: true,
    write: false,
    platform: 'node',
    format: 'cjs',
    ...more,
  });

let sound;

/** `simulate`, with `contents` in place of `file`, which is named from the repository's root. */
export async function simulationOver(file, contents) {
  sound ??= bundle({ metafile: true, packages: 'external' });
  const { inputs } = (await sound).metafile;
  const copied = new Set([file]);
  for (const changed of copied) {
    for (const [path, { imports }] of Object.entries(inputs)) {
      if (imports.some((imported) => imported.path === changed)) copied.add(path);
    }
  }

  const shared = new Map([['zod', await import('zod')]]);
  const nameOf = (path) => relative(ROOT, path).replaceAll('\\', '/');
  function setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => (nameOf(path) === file ? { contents, loader: 'ts' } : null));
    bundler.onResolve({ filter: /^\..*\.ts$/ }, async ({ importer, path: original }) => {
      const { path } = inputs[nameOf(importer)]?.imports.find((imported) => imported.original === original) ?? {};
      if (!path || copied.has(path)) return null;
      shared.set(path, await import(ROOT + path));
      return { path, external: true };
    });
  }
  const { outputFiles } = await bundle({ external: ['zod'], plugins: [{ name: 'change', setup }] });
  const module = { exports: {} };
  new Function('module', 'require', outputFiles[0].text)(module, (name) => shared.get(name) ?? require(name));
  return module.exports.simulate;
}
