// Holds the source to the direction of its imports, and `domain` to being pure.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

/** Which of our folders each may import from, besides itself. The first prefix that fits a file decides. */
const MAY_IMPORT = {
  'domain/': [],
  'api/': ['domain/'],
  'functions/': ['domain/', 'api/'],
  'infra/aws/': ['domain/', 'api/', 'functions/', 'infra/page-headers', 'infra/package-files', 'cdk.json'],
  'infra/local/': ['domain/', 'api/', 'functions/', 'infra/page-headers'],
  'infra/backup/': ['domain/', 'functions/', 'infra/local/'],
  'infra/': ['api/'],
  'testing/': ['domain/', 'api/', 'functions/', 'infra/local/'],
  'clients/cli/serve/': ['domain/', 'api/', 'clients/cli/', 'functions/runtime', 'infra/local/', 'infra/package-files'],
  'clients/cli/backups.ts': ['domain/', 'clients/cli/', 'infra/backup/', 'infra/local/'],
  'clients/cli/': [
    'domain/',
    'api/',
    'clients/amounts',
    'clients/csv',
    'clients/sentences',
    'clients/summary-tables',
    'clients/bet-refusal',
    'package.json',
  ],
  'clients/web/': [
    'domain/',
    'api/',
    'clients/amounts',
    'clients/bet-refusal',
    'clients/csv',
    'clients/sentences',
    'clients/summary-tables',
  ],
  'clients/': ['domain/', 'api/'],
};

const PURE_PACKAGES =
  /^(zod|@exodus\/bytes\/.*|safe-stable-stringify|@noble\/(hashes|curves)\/.*|@scure\/base|#sha256|#ed25519)$/;
const IMPURE =
  /\b(Date\.now|new Date\(\)|Math\.random|random(Bytes|UUID|Int)|getRandomValues|(process|console|performance|globalThis|window)\.|fetch\(|setTimeout|setInterval)/g;

function breaches(file, source) {
  const layer = Object.keys(MAY_IMPORT).find((prefix) => file.startsWith(prefix));
  const isAllowed = (name) => {
    if (name.startsWith('.')) {
      return [layer, ...MAY_IMPORT[layer]].some((prefix) => posix.join(posix.dirname(file), name).startsWith(prefix));
    }
    if (layer === 'domain/') return PURE_PACKAGES.test(name) || (file.endsWith('/native.ts') && name === 'node:crypto');
    return !['api/', 'clients/web/', 'clients/'].includes(layer) || !/^(node:|@aws|aws-)/.test(name);
  };
  const imports = ts.preProcessFile(source).importedFiles.map(({ fileName }) => fileName);
  const effects = layer === 'domain/' ? (source.match(IMPURE) ?? []) : [];
  return [...imports.filter((name) => !isAllowed(name)), ...effects].map((what) => `${file}: ${what}`);
}

test('imports go one way, and domain has no I/O, clock or randomness', () => {
  const files = ['domain', 'api', 'functions', 'infra', 'clients', 'testing']
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path.replaceAll(sep, '/')}`),
    )
    .filter((file) => /\.tsx?$/.test(file));
  expect(files).toContain('domain/player/decide.ts');
  expect(files.flatMap((file) => breaches(file, readFileSync(file, 'utf8')))).toEqual([]);
});

test.each([
  ['domain/a.ts', "import type { Page } from '../api/answers/shapes.ts';"],
  ['domain/a.ts', "import { readFile } from 'node:fs';"],
  ['domain/a.ts', 'const now = Date.now();'],
  ['api/a.ts', "import 'node:http';"],
  ['functions/a.ts', "export * from '../infra/local/sign-in/tokens.ts';"],
  ['infra/local/a.ts', "import '../../testing/forced-draws.ts';"],
  ['infra/aws/a.ts', "import '../local/tokens.ts';"],
  ['clients/cli/a.ts', "await import('../../infra/local/local-house.ts');"],
])('%s may not have: %s', (file, source) => {
  expect(breaches(file, source)).toHaveLength(1);
});
