import { writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { slotJsonSchema } from './slot-schema.ts';

/** The pages as CloudFront and `serve` both serve them: plain files, with nothing inline and nothing from elsewhere. */
export async function buildWeb(outdir = 'dist/web'): Promise<void> {
  await build({
    entryPoints: [
      'clients/web/index.html',
      'clients/web/art/**/*.svg',
      'clients/web/main.tsx',
      'clients/web/office/slots/json/tools.ts',
      'clients/web/office/slots/odds-worker.ts',
      'clients/web/style.css',
    ],
    outdir,
    loader: { '.html': 'copy', '.svg': 'copy' },
    bundle: true,
    minify: true,
    platform: 'browser',
    format: 'esm',
    target: 'es2023',
  });
  await writeFile(`${outdir}/slot.schema.json`, JSON.stringify(slotJsonSchema()));
}
