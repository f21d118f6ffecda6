import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { exportText, revealSeeds } from '../../api/client/export.ts';
import { closeServer, listenOnLoopback } from '../../infra/local/http/loopback.ts';
import { NODE_FLAGS } from '../../vitest.config.js';
import { readAssembly } from '../infra/aws/assembly.ts';
import { countedFrom } from '../infra/aws/metric-filters.ts';
import { deployToMoto } from '../moto/deployment.ts';
import { BROWSER_FLAGS, findBrowser } from '../support/browser.ts';
import { startDynalite } from '../support/dynalite.ts';
import { collect } from '../support/house.ts';
import { brokenLinks } from '../support/markdown-links.ts';

const scratch = mkdtempSync(join(tmpdir(), 'reel-ledger-package-'));
const { version, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const NODES = [process.execPath, process.env.REEL_LEDGER_NODE_24].filter(Boolean);

// Without what `npm run` adds, so that nothing of the checkout is found by accident.
const env = Object.fromEntries(
  Object.entries({ ...process.env, XDG_CONFIG_HOME: scratch }).filter(
    ([name]) => !/^npm_(package|config_local)/.test(name),
  ),
);

async function run(cwd, command, ...args) {
  const done = promisify(execFile)(command, args, { cwd, env });
  return (await done.catch(({ message, stdout }) => expect.fail(message + stdout))).stdout;
}

const install = (cwd, ...what) => run(cwd, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...what);

async function newProject(name, source, ...flags) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  cpSync('test/package/consumer', folder, { recursive: true });
  await install(folder, await source, ...flags);
  return folder;
}

/** Compiles with one of the checkout's two TypeScripts, which finds the package's types only where it was installed. */
function compile(typescript, folder, ...args) {
  const options = [
    '--strict',
    '--skipDefaultLibCheck',
    '--module',
    'nodenext',
    '--typeRoots',
    resolve('node_modules/@types'),
    '--types',
    'node',
  ];
  return run(
    folder,
    process.execPath,
    ...NODE_FLAGS,
    resolve(`node_modules/${typescript}/bin/tsc`),
    ...options,
    ...args,
  );
}

/** Starts a program for the calling test, and gives the first match in its output. */
async function start(cwd, [command, ...args], pattern, more = {}) {
  const child = spawn(command, args, { cwd, env: { ...env, ...more }, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  onTestFinished(() => child.kill() && exited);
  for await (const line of createInterface(child.stdout)) {
    const [found] = pattern.exec(line) ?? [];
    if (found) return found;
  }
  throw new Error(`${args[0]} ended without printing ${pattern}.`);
}

function serve(folder, node, ...flags) {
  const data = mkdtempSync(join(scratch, 'data-'));
  return start(
    folder,
    [node, 'node_modules/.bin/reel-ledger', 'serve', '--port', '0', '--data', data, '--no-samples', ...flags],
    /http:\S+/,
  );
}

const projects = {};

beforeAll(async () => {
  const packed = run('.', 'npm', 'pack', '--pack-destination', scratch).then(() =>
    join(scratch, `reel-ledger-${version}.tgz`),
  );
  [projects.tarball, projects.git] = await Promise.all([
    // Fails if anything that it brings no longer runs on this Node.
    newProject('tarball', packed, '--engine-strict'),
    newProject('git', `git+${pathToFileURL('.')}`),
  ]);
  // The declarations are checked too, since --skipLibCheck is not given.
  await compile('typescript', projects.tarball, 'play.mts', 'house-types.mts');
  cpSync(join(projects.tarball, 'play.mjs'), join(projects.git, 'play.mjs'));
});
afterAll(() => rmSync(scratch, { recursive: true }));

describe.each(['tarball', 'git'])('installed from a %s', (source) => {
  test.each(NODES)('serves its pages and plays all three games on %s', async (node) => {
    const url = await serve(projects[source], node);
    const page = await (await fetch(url)).text();
    const files = [...page.matchAll(/(?:src|href)="([^"#]+)"/g)].map(([, path]) => new URL(path, url));
    expect(files.length).toBeGreaterThan(1);
    for (const file of files) expect((await fetch(file)).status, file.href).toBe(200);

    const { accessToken } = await (
      await fetch(`${url}/local/tokens`, { method: 'POST', body: '{"subject":"ann"}' })
    ).json();
    const verdict = JSON.parse(await run(projects[source], node, 'play.mjs', url, accessToken));
    expect(verdict).toEqual({ ok: true, draws: { proved: 4, unrevealed: 0 } });

    // The house works its odds out on a thread, from a bundle of its own.
    const publish = ['slots', 'publish', 'lantern-night', 'node_modules/reel-ledger/examples/lantern-night.json'];
    await run(projects[source], node, 'node_modules/.bin/reel-ledger', ...publish, '--url', url);
    expect((await (await fetch(`${url}/v1/slots`)).json()).items).toMatchObject([{ id: 'lantern-night', open: true }]);
  });

  test('has its command, its types and its bundles, and does not bring CDK along', async () => {
    expect(await run(projects[source], 'node_modules/.bin/reel-ledger', '--version')).toContain(version);
    const has = (path) => existsSync(join(projects[source], 'node_modules', path));
    expect(
      ['reel-ledger/dist/types/api/index.d.ts', 'reel-ledger/dist/functions/api/index.mjs', 'aws-cdk-lib'].map(has),
    ).toEqual([true, true, false]);
    const samples = ['players.txt', 'deep-reef.json', 'magpie.json', 'updraft.json', 'windfall.json'];
    expect(samples.filter((name) => !has(`reel-ledger/examples/${name}`))).toEqual([]);
  });

  test('brings no package of the AWS SDK, since npm would choose releases that need a newer Node', () => {
    const { packages } = JSON.parse(readFileSync(join(projects[source], 'package-lock.json'), 'utf8'));
    expect(Object.keys(packages)).toContain('node_modules/jose');
    expect(Object.keys(packages).filter((path) => /@(aws-sdk|smithy)\//.test(path))).toEqual([]);
  });
});

test.each(NODES)(
  'the command and the test kit reach DynamoDB through their own copy of the SDK on %s',
  async (node) => {
    const dynamodb = await startDynalite();
    onTestFinished(dynamodb.stop);
    const url = await serve(projects.tarball, node, '--dynamodb', dynamodb.url);
    expect((await fetch(`${url}/v1/health`)).status).toBe(200);
    const script = `const house = await (await import('reel-ledger/testing')).startHouse({ dynamodb: '${dynamodb.url}' });
    console.log((await house.client('ann').enrol({ name: 'Ann' })).player.name);
    await house.stop();`;
    expect(await run(projects.tarball, node, '--input-type=module', '-e', script)).toBe('Ann\n');
  },
);

test('every link in the Markdown of the tarball leads to a file and a heading that it holds', () => {
  const root = join(projects.tarball, 'node_modules/reel-ledger');
  const pages = readdirSync(root, { recursive: true }).filter(
    (file) => file.endsWith('.md') && !file.startsWith('node_modules'),
  );
  expect(pages).toEqual(expect.arrayContaining(['README.md', 'docs/tutorial.md', 'examples/studio/README.md']));
  expect(pages.flatMap((page) => brokenLinks(root, page))).toEqual([]);
});

test('exports what was promised, and no other module', async () => {
  const script = `for (const name of ['client', 'domain', 'testing', 'dist/cli.js'])
    console.log(await import('reel-ledger/' + name).then((module) => Object.keys(module).join(' '), (error) => error.code))`;
  expect(
    (await run(projects.tarball, process.execPath, '--input-type=module', '-e', script)).trim().split('\n'),
  ).toEqual([
    'ApiError NoAnswerError chooseOwnSeed createClient everyItem exportText isOutcomeUnknown newKey revealSeeds signedReceiptOf wasSeedRenewed',
    'NewerReleaseNeeded REVISION_0 Refusal SlotDefinition UnreadableExport UnreadableNote bestTurn biggestWin bookReducer dailyTotals decide decideBook defineGame defineHouse desk evaluateSlot fold foldView hashOf oddsOf playerNames playerReducer prizeTotals rulesReducer seededDraw seededDraws slotOdds staffActions suggestWinsNeeded suspensions verify z',
    'assertGameUnchanged given playerAdded specify startHouse',
    'ERR_PACKAGE_PATH_NOT_EXPORTED',
  ]);
});

test.each(NODES)(
  "the testing page's example passes under node:test on %s, and leaves nothing running",
  async (node) => {
    const [, example] = /```js\n(.*?)```/s.exec(readFileSync('docs/testing.md', 'utf8'));
    writeFileSync(join(projects.tarball, 'example.mjs'), example);
    // The process ends only once nothing keeps it alive.
    expect(await run(projects.tarball, node, '--test-reporter=tap', 'example.mjs')).toMatch(/^# pass 2$/m);
  },
);

test('the test kit has its types, and works under vitest', async () => {
  const folder = projects.tarball;
  symlinkSync(resolve('node_modules/vitest'), join(folder, 'node_modules/vitest'), 'junction');
  onTestFinished(() => rmSync(join(folder, 'node_modules/vitest')));
  await compile('typescript-7', folder, 'kit.spec.mts', 'house-types.mts', '--skipLibCheck', '--noEmit');
  const report = await run(folder, process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '--reporter=json');
  expect(JSON.parse(report)).toMatchObject({ numPassedTests: 2, success: true });
});

test('the client and the verifier bundle for a browser', async () => {
  const stdin = {
    contents: "export * from 'reel-ledger/client'; export * from 'reel-ledger/domain';",
    resolveDir: projects.tarball,
  };
  const { metafile } = await build({
    stdin,
    bundle: true,
    platform: 'browser',
    format: 'esm',
    write: false,
    metafile: true,
  });
  expect(Object.values(metafile.outputs)[0]).toMatchObject({
    imports: [],
    exports: expect.arrayContaining(['verify', 'createClient']),
  });
});

describe("the studio's example, from the tarball", () => {
  const WHEEL = 'studio.wheel';
  let folder;
  let assembly;
  beforeAll(async () => {
    await install(projects.tarball, ...['aws-cdk-lib', 'constructs'].map((name) => `${name}@${devDependencies[name]}`));
    folder = join(projects.tarball, 'studio');
    cpSync(join(projects.tarball, 'node_modules/reel-ledger/examples/studio'), folder, { recursive: true });
    await run(folder, process.execPath, ...NODE_FLAGS, 'cdk-app.js');
    // Away from the project, so that a bundle cannot lean on `node_modules`.
    renameSync(join(folder, 'cdk.out'), join(scratch, 'cdk.out'));
    assembly = await readAssembly(join(scratch, 'cdk.out'), 'Studio');
  });

  const COMMAND = '../node_modules/.bin/reel-ledger';

  test("is strictly typed by the package's declarations, and passes its own tests", async () => {
    const files = ['studio.test.js', 'site/game.js', 'follow-feed.js', 'cdk-app.js', 'serve-site.js'];
    await compile('typescript-7', folder, '--allowJs', '--checkJs', '--skipLibCheck', '--noEmit', ...files);
    expect(await run(folder, process.execPath, '--test-reporter=tap', 'studio.test.js')).toMatch(/^# pass 9$/m);
  });

  test('synthesizes without a warning, with the bundles and pages prebuilt, and its game on the dashboard', () => {
    const out = join(scratch, 'cdk.out');
    const files = readdirSync(out, { recursive: true });
    const named = (pattern) => files.filter((file) => pattern.test(file));
    expect([/^asset\.\w+\/index\.mjs$/, /^asset\.\w+\/index\.html$/].map((pattern) => named(pattern).length)).toEqual([
      6, 1,
    ]);
    const textOf = (pattern) =>
      named(pattern)
        .map((file) => readFileSync(join(out, file), 'utf8'))
        .join();
    expect(textOf(/^(manifest|Studio\.metadata)\.json$/)).not.toMatch(/aws:cdk:(warning|error)/);
    for (const text of ['house.example.com', 'https://id.example.com/realms/studio', 'CreditCharged']) {
      expect(textOf(/^Studio\.template\.json$/)).toContain(text);
    }
    const { widgets } = JSON.parse(assembly.one('CloudWatch::Dashboard').DashboardBody);
    const { metrics } = widgets.find(({ properties }) => properties.title === 'Spins').properties;
    expect(metrics.map((row) => row[3])).toEqual([WHEEL, 'slots']);
  });

  test('on moto, its bundles play the wheel and fold the tournament within their roles, and refuse a changed wheel', async () => {
    const house = await deployToMoto(assembly, { withinRoles: true });
    onTestFinished(house.stop);
    const { play, api, projector, subscriber, manager } = house;
    const rules = JSON.parse(readFileSync(join(folder, 'rules.json'), 'utf8'));
    await manager.publishRules({ revision: 0, rules });

    // So many spins that each player wins, but for a chance of 4 in a billion.
    const spin = (client, colour) => client.spin({ id: 'me', game: WHEEL, choice: { colour }, count: 50 });
    const standings = [];
    for (const [name, colour] of Object.entries({ Ann: 'blue', Bo: 'green' })) {
      await house.as(name).enrol({ name });
      const { player, events } = await spin(house.as(name), colour);
      const multiple = rules[WHEEL].pays[colour];
      const wins = events.map(({ outcome }) => (outcome.colour === colour ? 10 * multiple : 0));
      expect(events.map(({ winCents }) => winCents)).toEqual(wins);
      standings.unshift({ playerId: player.id, multiple });
    }
    await expect(house.as('Ann').spin({ id: 'me', game: 'bandit' })).rejects.toMatchObject({ code: 'game_closed' });

    const weeks = async () => (await manager.listViewRows({ view: 'tournament' })).items;
    expect(await weeks()).toEqual([]);
    await house.project();
    const [{ id }] = await weeks();
    expect((await house.as('Ann').getViewRow({ view: 'tournament', id })).row).toMatchObject(standings);

    // What the bundle played is what the module plays.
    await revealSeeds(manager);
    writeFileSync(join(folder, 'moto.jsonl'), (await collect(exportText(manager))).join(''));
    const verdict = JSON.parse(await run(folder, COMMAND, 'verify', 'moto.jsonl', '--house', 'house.js', '--json'));
    expect(verdict).toMatchObject({ ok: true, draws: { proved: 100, unrevealed: 0 } });
    expect([play, api, projector, subscriber].flatMap(({ denied }) => denied)).toEqual([]);

    const module = join(assembly.assetFolder(assembly.one('Lambda::Function', 'HousePlay').Code.S3Key), 'house.mjs');
    writeFileSync(module, readFileSync(module, 'utf8').replace('red:4,gold:1', 'red:3,gold:2'));
    const changed = await house.instance();
    await expect(spin(changed.as('Ann'), 'gold')).rejects.toMatchObject({ code: 'game_failed' });
    // A function's stdout may arrive after its answer.
    const counted = () => countedFrom(assembly, play.logGroup, changed.play.lines);
    await vi.waitFor(() => expect(counted()).toMatchObject({ GameFailures: 1 }), { timeout: 60_000 });
  });

  test('is played from its own origin and heard of on the feed, and verifies only with its module', async () => {
    const probe = createServer();
    const site = await listenOnLoopback(probe, 0);
    await closeServer(probe, 0);
    const url = await serve(projects.tarball, process.execPath, '--house', 'studio/house.js', '--allow-origin', site);
    const command = (...args) => run(folder, COMMAND, ...args, '--url', url);
    await command('rules', 'publish', 'rules.json');
    const settings = {
      PORT: new URL(site).port,
      REEL_LEDGER_URL: url,
      REEL_LEDGER_TOKEN: (await command('token', '--role', 'service')).trim(),
    };
    await start(folder, [process.execPath, 'serve-site.js'], /http:\S+/, settings);

    const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_FLAGS });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(site);
    const press = async (name, outcome) => {
      await page.getByRole('button', { name }).click();
      await page.getByRole('button', { name, disabled: false }).waitFor();
      return page.getByRole('status').getByText(outcome).textContent();
    };
    await press('Claim', 'The bonus is in your wallet.');
    expect(await page.locator('#wallet').textContent()).toBe('Wallet: $105.00');
    await press('Claim', "has had today's bonus");

    await page.getByLabel('Colour').selectOption('green');
    await page.getByLabel('Stake').selectOption('$0.50');
    let [spins, said] = [0, ''];
    for (; !said.includes('green'); spins++) said = await press('Spin', /^The wheel stopped on/);
    expect(said).toBe('The wheel stopped on green, and returned $1.50.');
    expect(await page.locator('#wallet').textContent()).toBe(`Wallet: $${(106.5 - spins / 2).toFixed(2)}`);
    expect(await start(folder, [process.execPath, 'follow-feed.js'], /\[.*/, settings)).toContain('"amountCents":500');

    await command('export', '--reveal', '--out', 'house.jsonl');
    const verdictOf = async (...flags) => {
      const args = ['verify', 'house.jsonl', '--json', ...flags];
      const { code = 0, stdout } = await promisify(execFile)(COMMAND, args, { cwd: folder, env }).catch((end) => end);
      const { faults, unchecked } = JSON.parse(stdout);
      return { code, faults, unchecked };
    };
    expect(await verdictOf('--house', 'house.js')).toEqual({ code: 0, faults: [], unchecked: {} });
    expect(await verdictOf()).toEqual({ code: 2, faults: [], unchecked: { [WHEEL]: spins } });
    expect(await page.getByRole('listitem').textContent()).toBe('You: 3×');
  });
});
