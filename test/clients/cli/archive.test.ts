import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hashOf } from '../../../domain/core/commit.ts';
import { insertRecord } from '../../../infra/local/background/stream-feed.ts';
import { lockFile } from '../../../infra/local/folder/file-lock.ts';
import {
  archiveOf,
  DAYS,
  filesIn,
  PROFILE,
  playedHouse,
  rewrite,
  textOf,
  wholeText,
} from '../../support/archived-house.ts';
import { runCli, scratchFolder, startCli } from '../../support/cli.ts';
import { copyOf } from '../../support/folders.ts';
import { commitsOf, journalOf } from '../../support/forgery.ts';
import { reconcile, testHouse, wholeFeed } from '../../support/house.ts';
import { serverThat } from '../../support/server.ts';
import { publishSlot } from '../../support/slots.ts';

let house;
beforeAll(async () => {
  house = await playedHouse();
});
afterAll(() => house.stop());

async function archived(of = house) {
  const folder = scratchFolder().file('archive');
  expect(await archiveOf(of, folder)).toMatchObject({ code: 0, stderr: '' });
  return folder;
}

const jsonOf = async (...args) => JSON.parse((await runCli([...args, '--json'])).stdout);

/** The house behind a server that may change or hold each answer. */
const behind = (of, change) =>
  serverThat(async ({ url, headers: { authorization = '' } }, response) => {
    const answer = await fetch(of.url + url, { headers: { authorization } });
    const text = await change(url, await answer.text());
    response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') }).end(text);
  });

test('an archive has a file a day, with every commit once and no profile, and is read as the export is', async () => {
  const folder = await archived();
  expect(filesIn(folder).map((name) => /^day=(.*)[/\\]\d{12}\.jsonl\.gz$/.exec(name)[1])).toEqual(DAYS);
  const [text, exported] = [wholeText(folder), await house.exported({ journal: true })];
  expect(commitsOf(text)).toEqual((await wholeFeed(house.manager)).items);
  expect(journalOf(text)).toEqual(journalOf(exported));
  for (const personal of Object.values(PROFILE)) expect(text).not.toContain(personal);

  const { file } = scratchFolder();
  const evidence = [
    '--checkpoint',
    file('kept.txt', await house.manager.getCheckpoint()),
    '--key',
    (await house.manager.getKeys()).keys[0],
  ];
  const verdict = await jsonOf('verify', folder, ...evidence);
  expect(verdict).toMatchObject({
    ok: true,
    bookings: 1,
    draws: { unrevealed: 0 },
    coverage: { afterCheckpoint: { commits: 0 } },
  });
  expect(verdict).toEqual(await jsonOf('verify', file('house.jsonl', exported), ...evidence));
  expect(await jsonOf('report', folder)).toEqual(await jsonOf('report', file('house.jsonl')));
  expect((await runCli(['verify', folder, '--against', file('house.jsonl')])).code).toBe(0);
  expect((await runCli(['verify', file('house.jsonl'), '--against', folder])).code).toBe(0);
});

test('a later run adds only what is new, and a file that was taken out', async () => {
  const own = await testHouse();
  const folder = scratchFolder().file('archive');
  expect((await archiveOf(own, folder)).stdout).toContain('Nothing is new.');
  for (const name of ['Ann', 'Bo', 'Cy']) {
    await own.manager.addWalkIn({ name });
    await own.booked();
    expect((await archiveOf(own, folder)).stdout).toContain('Added 1 commit in 1 file.');
  }
  const bytes = () => filesIn(folder).map((name) => readFileSync(join(folder, name)));
  const before = bytes();
  own.wire.calls.length = 0;
  expect(JSON.parse((await archiveOf(own, folder, '--json')).stdout)).toEqual({
    folder,
    entries: 3,
    added: { files: 0, entries: 0, commits: 0 },
  });
  expect(own.wire.calls.filter(({ TableName }) => TableName === 'log')).toEqual([]);

  for (const at of [0, 1, 2]) {
    rmSync(join(folder, filesIn(folder)[at]));
    expect((await archiveOf(own, folder)).stdout).toContain('Added 1 commit in 1 file.');
    expect(bytes()).toEqual(before);
  }
});

test('a run that is killed leaves whole files and no lock, and the next goes on from them', async () => {
  const folder = scratchFolder().file('archive');
  let [proofs, running] = [0, null];
  const url = await behind(house, async (path, text) => {
    if (path.includes('/proofs/') && ++proofs === 3) await running.stop('SIGKILL');
    return text;
  });
  running = startCli(['archive', '--out', folder, '--url', url, '--token', await house.token('al', 'auditor')]);
  await running.ended;
  expect(filesIn(folder)).toHaveLength(2);
  writeFileSync(join(folder, '.partial'), 'half a file');
  expect((await runCli(['verify', folder])).code).toBe(0);
  expect((await archiveOf(house, folder)).stdout).toContain('in 2 files.');
  expect(wholeText(folder)).toBe(wholeText(await archived()));
  expect(existsSync(join(folder, '.partial'))).toBe(false);
});

describe('archive adds nothing', () => {
  test('to a folder of another house, or of a history that the house has lost', async () => {
    // With one seed and a clock that stands still, two houses write the same history until they part.
    const twins = [await testHouse({ feed: false }), await testHouse({ feed: false })];
    const add = async (twin, name) => {
      twin.clock.set(new Date('2026-12-21T10:00:00Z'));
      await twin.manager.addWalkIn({ name }, { key: name });
      await reconcile(twin);
    };
    for (const twin of twins) await add(twin, 'Ann');
    const folder = await archived(twins[0]);
    await add(twins[0], 'Bo');
    await archiveOf(twins[0], folder);
    const refusal = (cause) => ({ code: 1, stderr: expect.stringContaining(cause) });
    expect(await archiveOf(house, folder)).toMatchObject(refusal('is from another house'));
    for (const name of [null, 'Cy', 'Di']) {
      if (name) await add(twins[1], name);
      expect(await archiveOf(twins[1], folder)).toMatchObject(
        refusal('goes on into a history that this house no longer has'),
      );
    }
    expect(filesIn(folder)).toHaveLength(2);
  });

  test.each([
    [
      'a changed commit',
      '/feed',
      (text) => text.replace('"amountCents":300', '"amountCents":301'),
      'The log lacks version 2',
    ],
    [
      'a missing commit',
      '/feed',
      (text) => JSON.stringify({ ...JSON.parse(text), items: JSON.parse(text).items.slice(1) }),
      'The log lacks version 1',
    ],
    [
      'a journal that it does not sign',
      '/journal',
      (text) => text.replace('T10:00', 'T10:01'),
      'not the one that the house signs',
    ],
  ])('if the house gives %s', async (_, route, change, cause) => {
    const folder = scratchFolder().file('archive');
    const url = await behind(house, (path, text) => (path.includes(route) ? change(text) : text));
    expect(await archiveOf({ ...house, url }, folder)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(cause),
    });
    expect(filesIn(folder)).toEqual([]);
  });

  test('beside another run, without an auditor, or where there is no folder', async () => {
    const { file, path } = scratchFolder();
    const unlock = lockFile(file('.lock'));
    expect(await archiveOf(house, path)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Another "archive"'),
    });
    unlock();
    expect(await archiveOf({ ...house, token: () => house.token('pat') }, path)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('auditor'),
    });
    expect(await archiveOf(house, file('plain', ''))).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('it is a file'),
    });
    for (const out of ['-', file('day=2026-12-21')]) expect((await archiveOf(house, out)).code).toBe(2);
    expect(filesIn(path)).toEqual([]);
  });
});

describe('verify and report catch', () => {
  const linesOf = (text) => text.trim().split('\n');
  const copy = (folder, from, to) => cpSync(join(folder, from), join(folder, to));
  const underRevision99 = (text) =>
    text.replace(/.*"game":"harbour".*/, (line) => {
      const commit = JSON.parse(line.replaceAll('"rules":0', '"rules":99'));
      return JSON.stringify({ ...commit, hash: hashOf(commit) });
    });
  const lastEntryDropped = (text) => text.slice(0, text.lastIndexOf('{"journal"'));

  let sound;
  beforeAll(() => {
    sound = mkdtempSync(join(tmpdir(), 'reel-ledger-test-'));
    return () => rmSync(sound, { recursive: true });
  });

  /** The archive is made once, and each case spoils a copy. */
  async function soundCopy() {
    if (filesIn(sound).length === 0) cpSync(await archived(), sound, { recursive: true });
    return copyOf(sound);
  }

  test.each([
    ['a missing first file', (folder, [first]) => rmSync(join(folder, first)), 2, 'from entry 0 on'],
    [
      'a missing later file',
      (folder, [, second]) => rmSync(join(folder, second)),
      2,
      `A file is missing before day=${DAYS[2]}`,
    ],
    [
      'a copy of a file',
      (folder, [first]) => copy(folder, first, first.replace('.jsonl', ' (1).jsonl')),
      2,
      'is a copy of',
    ],
    [
      'a file moved to another day',
      (folder, [first]) => renameSync(join(folder, first), join(folder, first.replace(DAYS[0], DAYS[1]))),
      2,
      'under a wrong name',
    ],
    [
      'a file that was unpacked',
      (folder, [first]) => writeFileSync(join(folder, first), textOf(folder, first)),
      2,
      'not gzipped',
    ],
    ['a file that is cut off', (folder, [, second]) => truncateSync(join(folder, second), 2000), 2, 'is cut off'],
    ['an empty file', (folder, [first]) => rewrite(folder, first, () => ''), 2, 'does not start as'],
    [
      'a file of a later release',
      (folder, [first]) =>
        rewrite(folder, first, (text) => text.replace('"archive":{"format":1', '"archive":{"format":2')),
      2,
      'A newer release',
    ],
    [
      'a line that is no JSON',
      (folder, [, second]) => rewrite(folder, second, (text) => text.replace('"events"', '')),
      2,
      `Line 2 of day=${DAYS[1]}`,
    ],
    [
      'a changed commit',
      (folder, [, second]) => rewrite(folder, second, (text) => text.replace('"amountCents":300', '"amountCents":301')),
      1,
      `It is in day=${DAYS[1]}`,
    ],
    [
      'an invented spin beside an entry, which SQL would count',
      (folder, [first]) => rewrite(folder, first, (text) => text.replace('}}\n', '},"stream":"player-ghost"}\n')),
      1,
      'The entry is malformed',
    ],
    ...['its newest file', 'an old file'].map((where, at) => [
      `a spin in ${where} that hides behind a revision which is not there`,
      (folder, files) => rewrite(folder, files.at(at - 1), underRevision99),
      1,
      at === 0 ? 'the chain is broken' : 'expected a published revision',
    ]),
    [
      'a changed entry',
      (folder, [, second]) => rewrite(folder, second, (text) => text.replace('T10:00', 'T10:01')),
      1,
      `the end of day=${DAYS[1]}`,
    ],
    [
      'a last commit that was dropped',
      (folder, files) => rewrite(folder, files.at(-1), (text) => linesOf(text).slice(0, -1).join('\n')),
      1,
      'shortened, by its journal',
    ],
    [
      'a last entry that was dropped',
      (folder, files) => rewrite(folder, files.at(-1), lastEntryDropped),
      1,
      'changed or cut',
    ],
    [
      'a file with its lines twice',
      (folder, files) => rewrite(folder, files.at(-1), (text) => text + text),
      1,
      'repeated',
    ],
    [
      'commits without their entry',
      (folder, files) =>
        rewrite(folder, files.at(-1), (text) =>
          linesOf(text)
            .toSpliced(
              linesOf(text).findLastIndex((line) => line.startsWith('{"journal"')),
              1,
            )
            .join('\n'),
        ),
      1,
      'by the journal',
    ],
  ])('%s', async (_, spoil, code, cause) => {
    const folder = await soundCopy();
    spoil(folder, filesIn(folder));
    const verified = await runCli(['verify', folder]);
    expect([verified.code, verified.stdout + verified.stderr]).toEqual([code, expect.stringContaining(cause)]);
    expect((await runCli(['report', folder])).stderr).toContain(code === 1 ? 'does not verify' : cause);
  });

  test('two archives of one house that were poured together, and by a checkpoint the newest file missing', async () => {
    const own = await testHouse();
    const [often, once] = ['often', 'once'].map((name) => scratchFolder().file(name));
    for (const name of ['Ann', 'Bo']) {
      await own.manager.addWalkIn({ name });
      await own.booked();
      await archiveOf(own, often);
    }
    await archiveOf(own, once);
    const [, second] = filesIn(often);
    renameSync(join(often, second), join(once, second));
    expect(await runCli(['verify', once])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('both have entry 1'),
    });
    expect(await runCli(['verify', often, '--checkpoint', await own.manager.getCheckpoint()])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('The journal was shortened'),
    });
  });
});

test("what a desktop leaves in the folders, and an editor's line ends, change nothing", async () => {
  const folder = await archived();
  const [expected, [first]] = [await jsonOf('verify', folder), filesIn(folder)];
  mkdirSync(join(folder, 'notes'));
  for (const name of ['README.txt', `day=${DAYS[0]}/.DS_Store`, `day=${DAYS[0]}/Thumbs.db`])
    writeFileSync(join(folder, name), 'x');
  rewrite(folder, first, (text) => `\uFEFF\r\n${text.replaceAll('\n', '\r\n')}`);
  expect(await jsonOf('verify', folder)).toEqual(expected);
});

test('any number of threads gives the same verdict, on a sound archive and on a faulty one', async () => {
  const folder = await archived();
  const onThreads = (...counts) =>
    Promise.all(counts.map((count) => runCli(['verify', folder, '--json', '--threads', count])));
  const sound = await runCli(['verify', folder, '--json']);
  expect(await onThreads('2', '5')).toEqual([sound, sound]);

  for (const name of filesIn(folder).slice(1))
    rewrite(folder, name, (text) => text.replaceAll('"amountCents":300', '"amountCents":3'));
  const faulty = await runCli(['verify', folder, '--json']);
  expect(JSON.parse(faulty.stdout).faults).toHaveLength(3);
  expect(await onThreads('3')).toEqual([faulty]);

  // The start of a line chooses its thread, and JSON takes the last of two fields.
  rewrite(folder, filesIn(folder)[0], (text) => text.replace('"prev"', `"stream":"prizes","prev"`));
  const unreadable = await runCli(['verify', folder, '--json']);
  expect(unreadable).toMatchObject({ code: 2, stderr: expect.stringContaining('names two streams') });
  expect(await onThreads('3')).toEqual([unreadable]);
});

test('an archive that ends before a revision which a commit names is neither sound nor, for two days, dishonest', async () => {
  const own = await testHouse({ feed: false });
  await publishSlot(own);
  const { id } = (await own.manager.addWalkIn({ name: 'Ann' })).player;
  await own.manager.spin({ id, game: 'harbour' });
  await own.projector({ Records: own.items.slice(1).map(insertRecord) });
  const folder = await archived(own);
  expect(await runCli(['verify', folder])).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('does not have yet'),
  });
  expect(await jsonOf('verify', folder)).toMatchObject({ ok: false, faults: [], waiting: [{ version: 2 }] });
  own.clock.advance(2 * 86_400_000);
  await own.manager.addWalkIn({ name: 'Bo' });
  await own.projector({ Records: own.items.slice(-1).map(insertRecord) });
  await archiveOf(own, folder);
  expect(await jsonOf('verify', folder)).toMatchObject({ faults: [{ version: 2 }], waiting: [] });
  await reconcile(own);
  await archiveOf(own, folder);
  expect((await runCli(['verify', folder])).code).toBe(0);
});
