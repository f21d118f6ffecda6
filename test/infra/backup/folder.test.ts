import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { checkViews } from '../../../api/client/check-views.ts';
import { verify } from '../../../domain/audit/verify.ts';
import { checkBackup } from '../../../infra/backup/read-backup.ts';
import { restoreFolder } from '../../../infra/backup/restore-folder.ts';
import { writeBackup } from '../../../infra/backup/write-backup.ts';
import { DataFolder } from '../../../infra/local/folder/data-folder.ts';
import { runCli, scratchFolder } from '../../support/cli.ts';
import { copyOf, edit, filesIn, half, releasedFile, served, serveFolder } from '../../support/folders.ts';
import { collect, fileOf, wholeFeed } from '../../support/house.ts';
import { exportOf, GRANT, playALittle } from './played-house.ts';

const quiet = { progress() {}, warn: expect.fail };
const check = (file) => checkBackup(file, () => {});
const save = (data, file) =>
  writeBackup(
    new DataFolder(data),
    async (bytes) => writeFileSync(file, Buffer.concat(await collect(bytes))),
    () => {},
  );

/** A house that was played and stopped, its backup, and what it said of itself. */
let old;
beforeAll(async () => {
  const root = mkdtempSync(join(tmpdir(), 'reel-ledger-test-'));
  const [data, file] = [join(root, 'house'), join(root, 'house.backup')];
  const house = await serveFolder(data);
  const played = await playALittle(house);
  const { manager } = house;
  const [history, journal, keys] = [await exportOf(house), await manager.listJournal(), await manager.getKeys()];
  old = { data, file, ...played, history, journal: journal.items, keys, roster: await manager.listPlayers() };
  await house.stop();
  await save(data, file);
  return () => rmSync(root, { recursive: true });
});

test('a restored house is the old one with new seeds, and goes on from there', async () => {
  const data = scratchFolder().file('restored');
  expect(await runCli(['restore', old.file, '--data', data])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Restored \d+ commits and 3 players into/),
    stderr: '',
  });
  expect(filesIn(join(data, 'checkpoints'))).toEqual(filesIn(join(old.data, 'checkpoints')));
  expect(statSync(join(data, 'house-secret.json')).mode & 0o077).toBe(0);

  const house = await served(data);
  const { manager } = house;
  expect([await manager.getKeys(), await manager.listPlayers()]).toEqual([old.keys, old.roster]);
  expect((await manager.listJournal()).items.slice(0, old.journal.length)).toEqual(old.journal);
  expect(await manager.grantCredit({ id: old.id, ...GRANT }, { key: 'grant' })).toEqual(old.granted);

  const { fairness } = await manager.getPlayer({ id: old.id });
  expect([fairness.serverSeedHash, fairness.nextServerSeedHash].filter((hash) => old.history.includes(hash))).toEqual(
    [],
  );
  await house.as('ann').spin({ id: 'me', game: 'lantern' });
  await house.caughtUp();
  const verdict = await verify(fileOf(await exportOf(house)), { against: fileOf(old.history) });
  expect(verdict).toMatchObject({ faults: [], draws: { unrevealed: 1 }, bookings: 1, pendingBookings: 0 });
  expect([house.isNew, house.notices, house.faults]).toEqual([false, [], []]);
});

test('a backup during play is private, has all that was acknowledged, and refers to nothing missing', async () => {
  const scratch = scratchFolder();
  cpSync(old.data, scratch.file('live'), { recursive: true });
  const live = await served(scratch.file('live'));
  const file = scratch.file('live.backup', 'an older backup that anyone could read');

  const receipts = [];
  let isPlaying = true;
  async function play(desk) {
    for (let visitor = 0; isPlaying && visitor < 200; visitor++) {
      const { id } = (await live.manager.addWalkIn({ name: `Visitor ${desk} ${visitor}` })).player;
      await live.manager.startTurn({ id, games: 1 });
      receipts.push((await live.manager.spin({ id, game: 'prize' })).receipt);
    }
  }
  const desks = Promise.all(['a', 'b'].map(play));
  await expect.poll(() => receipts.length, { timeout: 60_000 }).toBeGreaterThan(3);
  const acknowledged = [...receipts];
  const backup = await runCli(['backup', '--data', live.dataDir, '--out', file, '--json'], {
    env: { TMPDIR: scratch.path },
  });
  isPlaying = false;
  await desks;
  expect(JSON.parse(backup.stdout).players).toBeGreaterThan(acknowledged.length);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readdirSync(scratch.path).sort()).toEqual(['live', 'live.backup']);

  await restoreFolder(await check(file), new DataFolder(scratch.file('restored')), quiet);
  const house = await served(scratch.file('restored'));
  const verdict = await verify(fileOf(await exportOf(house)), { receipts: acknowledged });
  expect(verdict).toMatchObject({ faults: [], pendingBookings: 0 });
  expect((await checkViews(house.manager)).flatMap(({ wrongRows }) => wrongRows)).toEqual([]);
  expect([house.notices, house.faults]).toEqual([[], []]);
});

/** Restores the backup of a released fixture's house, and checks it against that release's own export. */
async function expectRestoredWhole(file, format) {
  const data = scratchFolder().file('restored');
  await restoreFolder(await check(file), new DataFolder(data), quiet);
  const house = await served(data);
  const against = fileOf(readFileSync(releasedFile(`${format}/export.jsonl`)));
  const verdict = await verify(fileOf(await exportOf(house)), { against });
  expect([verdict.faults, house.notices]).toEqual([[], []]);
  expect((await wholeFeed(house.manager)).items).toHaveLength(verdict.commits);
  return house;
}

test.each(['format-1', 'format-2'])('a folder of %s is backed up as it is, and restored whole', async (format) => {
  const [folder, file] = [copyOf(releasedFile(`${format}/stopped`)), scratchFolder().file('backup')];
  await save(folder, file);
  expect(filesIn(folder)).toEqual(filesIn(releasedFile(`${format}/stopped`)));
  await expectRestoredWhole(file, format);
});

test('a released backup restores, with its keys, its profiles and its feed cursors', async () => {
  const said = JSON.parse(readFileSync(releasedFile('format-2/said.json'), 'utf8'));
  const { manager } = await expectRestoredWhole(releasedFile('format-2/house.backup'), 'format-2');
  expect([await manager.getKeys(), await manager.listPlayers()]).toEqual([said.keys, said.players]);
  const { items } = await manager.getFeed({ cursor: said.feedCursor, limit: said.feed.length });
  expect(items.map(({ hash }) => hash)).toEqual(said.feed);

  // The same kind of cursor, from an entry that was written after the backup. The restore has put another in its place.
  const [list] = JSON.parse(Buffer.from(said.feedCursor, 'base64url'));
  const cursor = Buffer.from(JSON.stringify([list, [(await manager.getStatus()).journal.entries, 0]])).toString(
    'base64url',
  );
  await expect(manager.getFeed({ cursor })).rejects.toMatchObject({ status: 409, code: 'cursor_invalid' });
});

test('a released house that had lost commits is restored with a warning, and can then be served', async () => {
  const [scratch, warnings] = [scratchFolder(), []];
  const checkpoint = readdirSync(releasedFile('format-2/killed/checkpoints')).sort().at(-1);
  const note = readFileSync(releasedFile(`format-2/killed/checkpoints/${checkpoint}`), 'utf8');
  const withLater = resealed((lines) => lines.toSpliced(1, 0, JSON.stringify({ checkpoint, note })));
  scratch.file('backup', withLater(readFileSync(releasedFile('format-2/house.backup'))));
  const reporter = { ...quiet, warn: (warning) => warnings.push(warning) };
  await restoreFolder(await check(scratch.file('backup')), new DataFolder(scratch.file('restored')), reporter);
  expect(warnings).toEqual([expect.stringContaining('had lost commits')]);
  expect(readdirSync(scratch.file('restored/lost-checkpoints'))).toHaveLength(1);
  expect((await served(scratch.file('restored'))).notices).toEqual([]);
});

test('a house that is behind its own checkpoints is not backed up', async () => {
  for (const folder of [old.data, releasedFile('format-2/stopped')].map(copyOf)) {
    cpSync(releasedFile('format-2/killed/checkpoints'), join(folder, 'checkpoints'), { recursive: true });
    await expect(save(folder, scratchFolder().file('backup'))).rejects.toThrow('behind its own checkpoints');
  }
});

test('an interrupted restore cannot be served or backed up, and running it again finishes it', async () => {
  const scratch = scratchFolder();
  const [backup, folder] = [await check(old.file), new DataFolder(scratch.file('restored'))];
  for (const stage of ['20 rows', 'seeds']) {
    const progress = (line) => line.includes(stage) && expect.fail('Interrupted');
    await expect(restoreFolder(backup, folder, { ...quiet, progress })).rejects.toThrow('Interrupted');
    await expect(serveFolder(folder.path)).rejects.toThrow('has not finished');
    await expect(save(folder.path, scratch.file('half'))).rejects.toThrow('has not finished');
  }
  await restoreFolder(backup, folder, quiet);
  const verdict = await verify(fileOf(await exportOf(await served(folder.path))), { against: fileOf(old.history) });
  expect(verdict).toMatchObject({ faults: [], commits: backup.commits + 2 * 2 });
});

test('only an empty house is restored into, and any other is left as it was', async () => {
  const [scratch, backup] = [scratchFolder(), await check(old.file)];
  const before = filesIn(old.data);
  const refused = await runCli(['restore', old.file, '--data', old.data]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('is not empty') });
  expect(filesIn(old.data)).toEqual(before);

  scratch.file('house-secret.json', 'the only copy');
  await expect(restoreFolder(backup, new DataFolder(scratch.path), quiet)).rejects.toThrow('is not empty');

  const unused = await served(scratch.file('unused'));
  expect((await runCli(['restore', old.file, '--data', unused.dataDir])).stderr).toContain('is in use by another');
  await unused.stop();
  await restoreFolder(backup, new DataFolder(unused.dataDir), quiet);
  expect(await (await served(unused.dataDir)).manager.getKeys()).toEqual(old.keys);
});

/** Edits the lines, and makes the checksums fit again. */
const resealed = (change) => (bytes) => {
  const text = `${change(String(gunzipSync(bytes)).split('\n').slice(0, -2)).join('\n')}\n`;
  return gzipSync(`${text}{"sha256":"${createHash('sha256').update(text).digest('hex')}"}\n`);
};
const replaced = (from, to) => resealed((lines) => lines.map((line) => line.replace(from, to)));

test.each([
  ['cut short', (bytes) => bytes.subarray(0, -4), 'damaged or cut short'],
  ['one bit wrong', (bytes) => bytes.map((byte, at) => (at === bytes.length >> 1 ? byte ^ 1 : byte)), 'damaged'],
  ['edited', (bytes) => gzipSync(String(gunzipSync(bytes)).replace('"Walt"', '"Walk"')), 'damaged'],
  ['twice over', (bytes) => Buffer.concat([bytes, bytes]), 'damaged'],
  ['empty', () => '', 'cut short'],
  ['unpacked', gunzipSync, 'not a backup'],
  ['an export', () => gzipSync(old.history), 'not a backup'],
  ['from a newer release', replaced('"format":1,"takenAt"', '"format":2,"takenAt"'), 'newer release'],
  ['with a changed commit', replaced(':500,', ':900,'), 'does not match its hash'],
  ['without a commit', resealed((lines) => lines.filter((line) => !line.includes('TurnStarted'))), 'does not follow'],
  ['with a path for a name', replaced('{"checkpoint":"', '{"checkpoint":"../'), 'damaged'],
])('a file that is %s is refused', async (_, spoil, message) => {
  await expect(check(scratchFolder().file('spoiled', spoil(readFileSync(old.file))))).rejects.toThrow(message);
});

test('the commands name what is wrong, and leave nothing behind', async () => {
  const scratch = scratchFolder();
  const [damaged, target, good] = [scratch.file('damaged'), scratch.file('target'), scratch.file('good', 'good')];
  cpSync(old.data, damaged, { recursive: true });
  edit('house.sqlite', half)(damaged);
  const cases = [
    [['backup', '--data', target, '--out', good], 1, 'There is no house'],
    [['backup', '--data', damaged, '--out', good], 1, 'is cut short'],
    [['backup', '--data', damaged, '--out', join(damaged, 'origin')], 2, 'inside the data folder'],
    [['backup', '--data', old.data, '--out', join(target, 'x')], 2, 'Cannot write'],
    [['restore', good, '--data', target], 2, 'is not a backup'],
    [['restore', old.file], 2, '--data or --stack'],
  ];
  const results = await Promise.all(cases.map(([args]) => runCli(args)));
  expect(results).toEqual(cases.map(([, code, text]) => ({ code, stdout: '', stderr: expect.stringContaining(text) })));
  expect([existsSync(target), readFileSync(good, 'utf8')]).toEqual([false, 'good']);
  expect(readdirSync(scratch.path).sort()).toEqual(['damaged', 'good']);
});
