// Holds the source to the direction of its imports, `domain` to being pure, and the core to knowing no casino.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

/** Which of our folders each may import from, besides itself. The first prefix that fits a file decides. */
const MAY_IMPORT = {
  'domain/core/': [],
  'domain/': [],
  'api/': ['domain/'],
  'functions/core/': ['domain/core/'],
  'functions/': ['domain/', 'api/'],
  'infra/aws/': [
    'domain/',
    'api/',
    'functions/',
    'infra/asset-folder',
    'infra/page-headers',
    'infra/package-files',
    'cdk.json',
  ],
  'infra/local/': ['domain/', 'api/', 'functions/', 'infra/asset-folder', 'infra/page-headers', 'infra/threads/'],
  'infra/threads/': ['domain/', 'infra/package-files'],
  'infra/backup/': ['domain/', 'functions/', 'infra/local/'],
  'infra/': ['domain/', 'api/'],
  'testing/': ['domain/', 'api/', 'functions/', 'infra/asset-folder', 'infra/local/', 'infra/threads/'],
  'clients/cli/serve/': [
    'domain/',
    'api/',
    'clients/cli/',
    'functions/core/runtime',
    'infra/local/',
    'infra/package-files',
  ],
  'clients/cli/backups.ts': ['domain/', 'clients/cli/', 'infra/backup/', 'infra/local/'],
  'clients/cli/': [
    'infra/local/folder/file-lock',
    'domain/',
    'api/',
    'clients/amounts',
    'clients/csv',
    'clients/sentences',
    'clients/summary-tables',
    'clients/bet-refusal',
    'infra/threads/',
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

/** Not even a comment in the core may need these. */
const CASINO = /player|game|prize|slot|spin|spun|booth|wallet|stake|roster|booking|casino|house/gi;

const importsIn = (source) => ts.preProcessFile(source).importedFiles.map(({ fileName }) => fileName);

const sources = new Map(
  ['domain', 'api', 'functions', 'infra', 'clients', 'testing']
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path.replaceAll(sep, '/')}`),
    )
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => [file, readFileSync(file, 'utf8')]),
);

function breaches(file, source) {
  const layer = Object.keys(MAY_IMPORT).find((prefix) => file.startsWith(prefix));
  const isDomain = file.startsWith('domain/');
  const isAllowed = (name) => {
    if (name.startsWith('.')) {
      return [layer, ...MAY_IMPORT[layer]].some((prefix) => posix.join(posix.dirname(file), name).startsWith(prefix));
    }
    if (layer === 'functions/core/') return /^(node:.*|lru-cache|@msgpack\/msgpack)$/.test(name);
    if (isDomain) return PURE_PACKAGES.test(name) || (file.endsWith('/native.ts') && name === 'node:crypto');
    return !['api/', 'clients/web/', 'clients/'].includes(layer) || !/^(node:|@aws|aws-)/.test(name);
  };
  const effects = isDomain ? (source.match(IMPURE) ?? []) : [];
  const casinoWords = layer.endsWith('/core/') ? (source.match(CASINO) ?? []) : [];
  return [...importsIn(source).filter((name) => !isAllowed(name)), ...effects, ...casinoWords].map(
    (what) => `${file}: ${what}`,
  );
}

test('imports go one way, domain has no I/O, clock or randomness, and the core knows no casino', () => {
  expect([...sources.keys()]).toContain('functions/core/stream-store.ts');
  expect([...sources].flatMap(([file, source]) => breaches(file, source))).toEqual([]);
});

/** The first circle of imports among these files, counting those of types alone. */
function circleIn(files) {
  const cleared = new Set();
  function follow(path) {
    const file = path.at(-1);
    if (path.indexOf(file) < path.length - 1) return path.slice(path.indexOf(file));
    if (cleared.has(file)) return null;
    for (const name of importsIn(files.get(file) ?? '')) {
      const circle = follow([...path, posix.join(posix.dirname(file), name)]);
      if (circle) return circle;
    }
    cleared.add(file);
    return null;
  }
  return [...files.keys()].map((file) => follow([file])).find(Boolean) ?? null;
}

test('no files import in a circle', () => {
  expect(circleIn(sources)).toBeNull();
  const circular = { 'a.ts': "import './b.ts';", 'b.ts': "import type { A } from './a.ts';" };
  expect(circleIn(new Map(Object.entries(circular)))).toEqual(['a.ts', 'b.ts', 'a.ts']);
});

test.each([
  ['domain/a.ts', "import type { Page } from '../api/answers/shapes.ts';"],
  ['domain/a.ts', "import { readFile } from 'node:fs';"],
  ['domain/a.ts', 'const now = Date.now();'],
  ['domain/core/a.ts', "import type { AnyEvent } from '../events.ts';"],
  ['functions/core/a.ts', "import '../../domain/streams.ts';"],
  ['functions/core/a.ts', "import '@aws-sdk/lib-dynamodb';"],
  ['functions/core/a.ts', 'const needsPrize = true;'],
  ['api/a.ts', "import 'node:http';"],
  ['functions/a.ts', "export * from '../infra/local/sign-in/tokens.ts';"],
  ['infra/local/a.ts', "import '../../testing/forced-draws.ts';"],
  ['infra/aws/a.ts', "import '../local/tokens.ts';"],
  ['clients/cli/a.ts', "await import('../../infra/local/local-house.ts');"],
])('%s may not have: %s', (file, source) => {
  expect(breaches(file, source)).toHaveLength(1);
});
