// Data folders that the releases made. test/process kills a real move.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { ClassicLevel } from 'classic-level';
import { describe, expect, onTestFinished, test } from 'vitest';
import { checkViews } from '../../../../api/client/check-views.ts';
import { exportText } from '../../../../api/client/export.ts';
import { verify } from '../../../../domain/audit/verify.ts';
import { readRecords } from '../../../../infra/local/leveldb/records.ts';
import { expectJournaled, expectSound } from '../../../process/audit.ts';
import { scratchFolder } from '../../../support/cli.ts';
import {
  copyOf,
  edit,
  expectRefusedUntouched,
  filesHolding,
  filesIn,
  flipped,
  half,
  releasedFile,
  remove,
  served,
} from '../../../support/folders.ts';
import { collect, fileOf, rebuild, winPrize } from '../../../support/house.ts';

const released = (name) => copyOf(releasedFile(name));
const saidBy = (format) => JSON.parse(fs.readFileSync(releasedFile(`${format}/said.json`), 'utf8'));
const exportedBy = (format) => fileOf(fs.readFileSync(releasedFile(`${format}/export.jsonl`)));
const exportOf = async (manager) => fileOf((await collect(exportText(manager, { journal: true }))).join(''));
const namesOf = async (manager, query = {}) => (await manager.listPlayers(query)).items.map(({ name }) => name);

describe.each(['format-1', 'format-2'])('a folder of %s', (format) => {
  const said = saidBy(format);

  test('is moved over whole, says so, and plays on', async () => {
    const [folder, lines] = [released(`${format}/stopped`), []];
    const { manager, notices, faults, caughtUp, stop } = await served(folder, { progress: (line) => lines.push(line) });
    await caughtUp();
    const before = await verify(exportedBy(format));
    expect(notices[1]).toContain(`Moved ${before.commits} commits`);
    expect([lines[1], lines.at(-1)]).toEqual(['Moving: 1 row copied', `Moving: ${before.commits} commits checked`]);
    expect(fs.readdirSync(folder).filter((name) => /dynamodb|draft/.test(name))).toEqual([]);

    const after = await verify(await exportOf(manager), { against: exportedBy(format) });
    expect(after).toMatchObject({ faults: [], commits: before.commits });
    expect(await manager.listPlayers()).toMatchObject(said.players);
    expect(await manager.getPrizeTotals()).toMatchObject(said.prizeTotals);
    expect(await namesOf(manager, { removed: true })).toEqual(['Gone']);
    await expectJournaled(manager);
    expect(await rebuild({ manager }, { check: true })).toMatchObject({ wrongSnapshots: [], faults: [] });
    expect((await checkViews(manager)).flatMap(({ wrongRows }) => wrongRows)).toEqual([]);

    const again = await manager.send('POST', '/players', { name: 'Walt' }, { 'idempotency-key': 'add-Walt' });
    expect(again.headers.get('idempotent-replayed')).toBe('true');
    await expectSound(manager, [(await winPrize(manager, again.body.player.id)).receipt]);
    expect([await stop(), faults]).toEqual([true, []]);
    expect((await served(folder)).notices).toEqual([]);
  });

  test('that was killed has all that was acknowledged, and catches up', async () => {
    const { manager, caughtUp } = await served(released(`${format}/killed`));
    await caughtUp();
    expect(await namesOf(manager, { removed: true })).toEqual(['Gone', 'Last']);
    await expectJournaled(manager);
    const receipts = [said.lastReceipt];
    expect(await verify(await exportOf(manager), { receipts })).toMatchObject({ faults: [], pendingBookings: 0 });
  });

  test('is not touched while its own release has it open', async () => {
    const folder = released(`${format}/stopped`);
    const holder = `import { ClassicLevel } from 'classic-level';
      await new ClassicLevel(process.argv[1]).open(); console.log('open'); process.stdin.resume();`;
    const earlier = spawn(process.execPath, ['--input-type=module', '-e', holder, join(folder, 'dynamodb')]);
    onTestFinished(() => void earlier.kill());
    await once(earlier.stdout, 'data');
    await expectRefusedUntouched(folder, 'dynamodb is in use by another reel-ledger');
  });
});

test('its feed cursors, keys, checkpoints and profiles stay good, and an erased profile is in no file', async () => {
  const [folder, said] = [released('format-2/stopped'), saidBy('format-2')];
  const checkpoints = Object.values(filesIn(join(folder, 'checkpoints'))).map((note) =>
    Buffer.from(note, 'latin1').toString(),
  );
  expect(filesHolding(folder, 'B-7731')).not.toEqual([]);
  const { manager } = await served(folder);
  const { items } = await manager.getFeed({ cursor: said.feedCursor, limit: said.feed.length });
  expect(items.map(({ hash }) => hash)).toEqual(said.feed);
  expect(await manager.getKeys()).toEqual(said.keys);
  expect(await verify(await exportOf(manager), { keys: said.keys.keys, checkpoints })).toMatchObject({ ok: true });
  expect(filesHolding(folder, 'Zoë Keptname')).toEqual(['house.sqlite']);
  expect([...filesHolding(folder, 'B-7731'), ...filesHolding(folder, 'Erasedname')]).toEqual([]);
});

const [TABLE, LOG, MANIFEST] = ['000005.ldb', '000006.log', 'MANIFEST-000004'];
const [table, log, manifest, current] = [TABLE, LOG, MANIFEST, 'CURRENT'].map((name) => `dynamodb/${name}`);
const upToRecord = (position) => (bytes) => bytes.subarray(0, readRecords(bytes).records.at(position).offset);

test.each([
  ['no CURRENT', remove(current), `CURRENT is missing (it should hold the one line "${MANIFEST}")`],
  ['an empty CURRENT', edit(current, () => ''), 'CURRENT does not name a manifest'],
  ['no manifest', remove(manifest), `${MANIFEST}, which CURRENT names, is missing`],
  ['a cut manifest', edit(manifest, (bytes) => bytes.subarray(0, 40)), `${MANIFEST} is cut short or corrupt`],
  ['a flipped bit in the manifest', edit(manifest, flipped), `${MANIFEST} is cut short or corrupt`],
  ['no table', remove(table), `${TABLE}, which ${MANIFEST} lists, is missing`],
  ['a cut table', edit(table, half), `${TABLE} is cut short or corrupt`],
  ['a flipped bit in a table', edit(table, flipped), `${TABLE} is cut short or corrupt`],
  ['no log', remove(log), `${LOG}, which ${MANIFEST} lists, is missing`],
  ['a cut log', edit(log, half), `${LOG} is cut short`],
  ['a log that lost a few bytes', edit(log, (bytes) => bytes.subarray(0, -3)), `${LOG} is cut short`],
  ['a flipped bit in the log', edit(log, flipped), `${LOG} is corrupt at byte`],
  ['a flipped bit in the last record', edit(log, (bytes) => flipped(bytes, bytes.length - 9)), `${LOG} is corrupt`],
  ['a zeroed sector in the log', edit(log, (bytes) => bytes.fill(0, 4096, 4608)), `${LOG} is corrupt at byte`],
  ['no database beside the secret', remove('dynamodb'), 'has a house secret, but its database is gone'],
])('a folder with %s is refused, and no file is changed', async (_, damage, fault) => {
  for (const format of ['format-1', 'format-2']) {
    const folder = released(`${format}/stopped`);
    damage(folder);
    await expectRefusedUntouched(folder, fault);
  }
});

test.each([
  ['emptied', () => ''],
  ['cut between two records', upToRecord(-2)],
])('a log that was %s is told by its count of writes, or else by the checkpoints', async (_, cut) => {
  const folder = released('format-2/stopped');
  edit(log, cut)(folder);
  await expectRefusedUntouched(folder, `${LOG} is cut short`);
  edit(log, () => '')(folder);
  remove('dynamodb/WRITES')(folder);
  await expectRefusedUntouched(folder, 'it is behind its own checkpoints');
});

test('a folder that was copied over a later state of itself is refused', async () => {
  const folder = released('format-2/killed');
  fs.cpSync(releasedFile('format-2/stopped'), folder, { recursive: true });
  await expectRefusedUntouched(folder, 'goes on at byte 0 after writes that are missing');
});

test.each([
  ['cut short', (bytes) => bytes.subarray(0, -40)],
  ['cut in its header', (bytes) => bytes.subarray(0, upToRecord(-1)(bytes).length + 3)],
  ['never written, though the file grew', (bytes) => bytes.fill(0, upToRecord(-1)(bytes).length)],
  ['half written, though the file grew', (bytes) => bytes.fill(0, bytes.length - 40)],
])('after a crash, a last record that was %s is no damage', async (_, tear) => {
  const folder = released('format-2/killed');
  edit('dynamodb/000012.log', tear)(folder);
  const { manager, caughtUp } = await served(folder);
  await caughtUp();
  await expectSound(manager, [saidBy('format-2').lastReceipt]);
  expect(await namesOf(manager)).not.toContain('Last');
});

/** Changes the commits of the stream with the most, through LevelDB itself, so that every file is sound. */
const tamper = (change) => async (folder) => {
  const level = new ClassicLevel(join(folder, 'dynamodb'), { valueEncoding: 'json' });
  const rows = await level.iterator({ gt: 'item-log~', lt: 'item-log\x7f' }).all();
  const [, { stream }] = rows.toSorted(([, a], [, b]) => b.version.N - a.version.N)[0];
  await change(
    level,
    rows.filter(([, item]) => item.stream.S === stream.S),
  );
  await level.close();
};

test.each([
  [
    'was changed',
    (level, [, [key, item]]) => level.put(key, { ...item, commit: { S: `${item.commit.S} ` } }),
    'does not match its hash',
  ],
  ['has a gap', (level, [, [key]]) => level.del(key), 'does not follow the commit before it'],
  ['lost its end', (level, rows) => level.del(rows.at(-1)[0]), 'is missing from the log'],
])('a folder in which a chain %s is refused, even if a loss is accepted', async (_, change, fault) => {
  const folder = released('format-2/stopped');
  await tamper(change)(folder);
  await expectRefusedUntouched(folder, fault, { acceptLoss: true });
});

test('a folder behind its own checkpoints is moved only if the loss is accepted, and keeps them as evidence', async () => {
  const folder = released('format-2/stopped');
  fs.cpSync(releasedFile('format-2/killed/checkpoints'), join(folder, 'checkpoints'), { recursive: true });
  const later = fs.readdirSync(join(folder, 'checkpoints')).sort().at(-1);
  await expectRefusedUntouched(folder, `behind its own checkpoints: ${join('checkpoints', later)} signs`);

  await (await served(folder, { acceptLoss: true })).stop();
  expect(fs.readdirSync(join(folder, 'lost-checkpoints'))).toEqual([later]);
  expect((await served(folder)).notices).toEqual([]);
});

test('accepting a loss keeps the damaged files outside, and gives the house as it was before the damage', async () => {
  const folder = released('format-2/killed');
  const { lastReceipt } = saidBy('format-2');
  const isLast = ({ data }) => data.includes(lastReceipt.hash);
  edit('dynamodb/000012.log', (bytes) => flipped(bytes, readRecords(bytes).records.find(isLast).offset + 50))(folder);
  const damaged = filesIn(join(folder, 'dynamodb'));

  const { manager, notices, caughtUp } = await served(folder, { acceptLoss: true });
  await caughtUp();
  const { items } = await manager.listCommits({ stream: lastReceipt.stream, after: lastReceipt.version - 1 });
  expect(items.map(({ actor, events }) => `${actor} ${events[0].type}`)).toEqual(Array(2).fill('restore SeedRotated'));
  await expectSound(manager, []);
  const [, copy] = /are kept in (\S+)\.$/m.exec(notices.join('\n'));
  expect([copy.startsWith(`${folder}-damaged-`), filesIn(join(copy, 'dynamodb'))]).toEqual([true, damaged]);
});

test("the copy that an earlier release kept of a damaged database goes beside the folder, out of an erasure's way", async () => {
  const folder = released('format-2/stopped');
  const [name, files] = ['dynamodb-damaged-20261224T100000Z', filesIn(join(folder, 'dynamodb'))];
  fs.cpSync(join(folder, 'dynamodb'), join(folder, name), { recursive: true });
  await served(folder);
  expect([filesHolding(folder, 'B-7731'), filesIn(join(`${folder}-${name}`, name))]).toEqual([[], files]);
});

describe('a move that was killed', () => {
  const retire = (folder) => fs.renameSync(join(folder, 'dynamodb'), join(folder, 'dynamodb-moved'));
  const leaveDraft = (folder) => {
    for (const name of ['draft.sqlite', 'draft.sqlite-wal']) fs.writeFileSync(join(folder, name), 'Half of one');
  };
  async function leaveOldFiles(folder) {
    await (await served(folder)).stop();
    fs.cpSync(releasedFile('format-2/stopped/dynamodb'), join(folder, 'dynamodb-moved'), { recursive: true });
    remove(`dynamodb-moved/${TABLE}`)(folder);
  }

  test.each([
    ['while copying', [leaveDraft]],
    ['between its two renames', [leaveDraft, retire]],
    ['while deleting the old files', [leaveOldFiles]],
  ])('%s is finished by the next start', async (_, steps) => {
    const folder = released('format-2/stopped');
    for (const step of steps) await step(folder);
    const { manager } = await served(folder);
    expect((await verify(await exportOf(manager), { against: exportedBy('format-2') })).faults).toEqual([]);
    expect(fs.readdirSync(folder).filter((name) => /dynamodb|draft/.test(name))).toEqual([]);
  });
});

test('old files that turn up beside a moved house are never taken for its own, nor deleted', async () => {
  const folder = released('format-2/stopped');
  await (await served(folder)).stop();
  fs.cpSync(releasedFile('format-2/killed/dynamodb'), join(folder, 'dynamodb'), { recursive: true });
  await expectRefusedUntouched(folder, 'has two databases');
});

test.each([
  [
    'before LevelDB had made its files',
    (path) => ['LOCK', 'MANIFEST-000001'].map((name) => fs.writeFileSync(join(path, name), '')),
  ],
  [
    'before it had made a secret',
    async (path) => {
      const level = new ClassicLevel(path);
      await level.open();
      await level.close();
    },
  ],
])('a folder whose release was killed in its first start, %s, becomes a new house', async (_, begin) => {
  const { path, file } = scratchFolder();
  fs.mkdirSync(file('dynamodb'));
  await begin(file('dynamodb'));
  const { manager, isNew } = await served(path);
  expect([isNew, (await manager.addWalkIn({ name: 'Ann' })).player.name]).toEqual([true, 'Ann']);
});

test('where the old tables are behind a link, their files are removed there, and nothing else is', async () => {
  const [folder, elsewhere] = [released('format-2/stopped'), scratchFolder().file('disk')];
  fs.renameSync(join(folder, 'dynamodb'), elsewhere);
  fs.symlinkSync(elsewhere, join(folder, 'dynamodb'), 'junction');
  fs.writeFileSync(join(elsewhere, 'notes.txt'), 'Mine');
  await served(folder);
  expect(filesIn(elsewhere)).toEqual({ 'notes.txt': 'Mine' });
});
