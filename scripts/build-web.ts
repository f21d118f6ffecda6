import { build } from 'esbuild';

/** The pages as CloudFront and `serve` both serve them: plain files, with nothing inline and nothing from elsewhere. */
export function buildWeb(outdir = 'dist/web'): Promise<unknown> {
  return build({
    entryPoints: [
      'clients/web/index.html',
      'clients/web/art/*.svg',
      'clients/web/main.tsx',
      'clients/web/office/slots/tune-worker.ts',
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
}
