// The docs are held to the product: their examples run, and their links and lists are whole.

import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { PROBLEM_CODES } from '../api/problems.ts';
import { routeList } from '../api/routes.ts';
import { loadHouse } from '../clients/cli/house-module.ts';
import { STEP_TYPES } from '../domain/games/shown.ts';
import { BACKDROPS, PICTURES } from '../domain/games/slot/pictures.ts';
import { REVISION_0 } from '../domain/rules/document.ts';
import { systemRuntime } from '../functions/core/runtime.ts';
import { startLocalHouse } from '../infra/local/local-house.ts';
import { scratchFolder } from './support/cli.ts';
import { testHouse } from './support/house.ts';
import { brokenLinks } from './support/markdown-links.ts';

const read = (page) => readFileSync(page, 'utf8');
const run = async (...command) => (await promisify(execFile)(...command)).stdout;

/** A page's marked block, aimed at the test's own house. */
function blockOf(page, { url }) {
  const [, code] = /<!-- The tests run this block. -->\n```\w+\n(.*?)```/s.exec(read(page));
  return code.replace('http://127.0.0.1:3000', url);
}

test("the tutorial's commands run, and its view counts the spin that came before it", async () => {
  const { path, file } = scratchFolder();
  const page = read('docs/tutorial.md');
  const blocks = [...page.matchAll(/```sh\n(.*?)```/gs)].map(([, code]) => code);
  const start = (definition) =>
    startLocalHouse({
      definition,
      port: 0,
      dataDir: file('.reel-ledger'),
      notify: expect.fail,
      runtime: { ...systemRuntime, log() {} },
    });
  // Where the reader's checkout would be found by its own name.
  mkdirSync(file('node_modules'));
  symlinkSync(resolve('.'), file('node_modules/reel-ledger'), 'junction');
  const env = { ...process.env, NODE: process.execPath, CLI: resolve('dist/cli.js'), XDG_CONFIG_HOME: path };
  async function follow(script, definition) {
    const house = await start(definition);
    const aimed = script.replace('http://127.0.0.1:3000', house.url).replaceAll('npx reel-ledger', '"$NODE" "$CLI"');
    return run('bash', ['-e', '-o', 'pipefail', '-c', aimed], { cwd: path, env }).finally(house.stop);
  }

  const output = await follow(blocks.slice(0, -1).join(''));
  const { winCents } = JSON.parse(output.split('\n')[0]).events[0];
  for (const shown of [
    '"requestKey":{"S":"c:first-spin"}',
    `3 Spun ${9900 + winCents}`,
    'idempotent-replayed: true',
    '"to":3',
    '"classic":{"spins":1',
    '1 draw proved',
    'the root of 1 checkpoint',
  ]) {
    expect(output).toContain(shown);
  }

  const definition = await loadHouse({ house: file('house.mjs', /```js\n(.*?)```/s.exec(page)[1]) });
  const { row } = JSON.parse(await follow(blocks[0].split('\n\n')[0].concat('\n', blocks.at(-1)), definition));
  expect(row).toEqual({ spins: 1, paid: Number(winCents > 0) });
});

test('npx runs the command line of a checkout without building it again', async () => {
  const { path, file } = scratchFolder();
  const builtAt = () => statSync('dist/cli.js').mtimeMs;
  const before = builtAt();
  // An empty cache, as on a new machine: npx then links the checkout, and runs its `prepare` script.
  const env = { ...process.env, npm_config_cache: file('npm'), npm_config_offline: 'true', XDG_CONFIG_HOME: path };
  expect(await run('bash', ['-c', 'npx reel-ledger odds examples/lantern-night.json'], { env })).toContain(
    'Lantern Night',
  );
  expect(builtAt()).toBe(before);
});

test("the slots page's walk-through publishes a tuned game", async () => {
  const house = await testHouse();
  const script = blockOf('docs/slots.md', house).replaceAll('npx reel-ledger', '"$NODE" "$CLI"');
  const env = {
    ...process.env,
    NODE: process.execPath,
    CLI: resolve('dist/cli.js'),
    XDG_CONFIG_HOME: scratchFolder().path,
  };
  const output = await run('bash', ['-e', '-c', script], { cwd: scratchFolder().path, env });
  expect(output).toMatch(/^first-light +First Light +1 +open +(95\.9|96\.0)\d%$/m);
});

test("the API page's client example runs", async () => {
  const house = await testHouse();
  const env = { ...process.env, REEL_LEDGER_TOKEN: await house.token('bo') };
  const output = await run(process.execPath, ['--input-type=module', '-e', blockOf('docs/api.md', house)], { env });
  expect(output).toMatch(/\] \d+\ninsufficient_funds The machine holds too little/);
});

test('the API page has every route, error code and step', () => {
  const page = read('docs/api.md');
  const names = [...routeList.map(([, { method, path }]) => `${method} ${path}`), ...PROBLEM_CODES, ...STEP_TYPES];
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

const inCode = (names) => names.map((name) => `\`${name}\``).join(', ');

/** A line for each field at the top. */
function jsonBlock(object) {
  const inOneLine = (value) => JSON.stringify(value, null, 1).replace(/\n */g, ' ');
  const lines = Object.entries(object).map(([key, value]) => `  "${key}": ${inOneLine(value)}`);
  return ['```json', '{', lines.join(',\n'), '}', '```'].join('\n');
}

test.each([
  [
    'slots',
    'pictures',
    `The built-in pictures are ${inCode(PICTURES)}.\n\nThe built-in backdrops are ${inCode(BACKDROPS)}.`,
  ],
  ['games', 'revision-0', jsonBlock(REVISION_0.rules)],
])('docs/%s.md has the current %s', async (page, name, text) => {
  const [path, opening, closing] = [`docs/${page}.md`, `<!-- generated:${name} -->`, `<!-- /generated:${name} -->`];
  const [before, , after] = read(path).split(new RegExp(`${opening}|${closing}`));
  expect(after, `${path} lacks ${opening} and ${closing}`).toBeDefined();
  await expect(
    `${before}${opening}\n\n${text}\n\n${closing}${after}`,
    'To rewrite the page, run: npx vitest run test/docs.test.ts -t current --update',
  ).toMatchFileSnapshot(resolve(path));
});

test("the deployment page's table has each of the construct's props, with its default", () => {
  const props = [...read('infra/aws/props.ts').matchAll(/@default (.*)\s+\*\/\s+readonly (\w+)/g)];
  // After a dash comes prose, which may start with the prop that stands in.
  const cellOf = (text) => (text.startsWith('- ') ? (/^- (`\w+`)/.exec(text)?.[1] ?? 'none') : `\`${text}\``);
  const rows = [...read('docs/deploying.md').matchAll(/^\| (`.*?) \| (.*?) \|/gm)];
  const listed = rows.flatMap(([, names, cell]) => names.match(/\w+/g).map((name) => [name, cell]));
  expect(Object.fromEntries(listed), 'Edit the table under "Settings" in docs/deploying.md').toEqual(
    Object.fromEntries(props.map(([, text, name]) => [name, cellOf(text)])),
  );
});

const docs = readdirSync('docs')
  .filter((file) => file.endsWith('.md'))
  .map((file) => `docs/${file}`);

const pages = ['README.md', 'CHANGELOG.md', 'examples/studio/README.md', ...docs];

test.each(pages)('every link in %s leads somewhere', (page) => {
  expect(brokenLinks('.', page)).toEqual([]);
});

test.each(pages)('every path of the source that %s names exists', (page) => {
  const code = read(page).match(/`[^`\n]+`/g) ?? [];
  const paths = code.flatMap(
    (text) =>
      text.match(/(?<=[` ])(\.ci|api|clients|domain|examples|functions|infra|scripts|test|testing)\/[\w./-]+/g) ?? [],
  );
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
});

test('the README lists every page', () => {
  expect(docs.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});
