import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { connect } from '../../../../clients/cli/connection.ts';
import { systemRuntime } from '../../../../functions/runtime.ts';
import { Dynalite } from '../../../../infra/local/database/dynalite.ts';
import { inspectDatabase } from '../../../../infra/local/leveldb/inspect.ts';
import { readRecords } from '../../../../infra/local/leveldb/records.ts';
import { isTableIntact } from '../../../../infra/local/leveldb/table.ts';
import { startLocalHouse } from '../../../../infra/local/local-house.ts';
import { expectSound } from '../../../process/audit.ts';
import { scratchFolder } from '../../../support/cli.ts';

// One house with a table and a log of over one block, copied while it ran and again after it stopped.
const originals = fs.mkdtempSync(join(tmpdir(), 'reel-ledger-'));
const receipts = [];
const [TABLE, LOG, MANIFEST] = ['000005.ldb', '000006.log', 'MANIFEST-000004'];

async function start(dataDir, options = {}) {
  const notices = [];
  const runtime = { ...systemRuntime, log() {} };
  const house = await startLocalHouse({ port: 0, dataDir, runtime, notify: (text) => notices.push(text), ...options });
  return { ...house, notices, manager: await connect({ url: house.url }) };
}

beforeAll(async () => {
  for (const [name, spins] of Object.entries({ Ann: 10, Bob: 40 })) {
    const { manager, stop } = await start(join(originals, 'stopped'));
    const { id } = (await manager.addWalkIn({ name })).player;
    for (let spun = 0; spun < spins; spun++) receipts.push((await manager.spin({ id, game: 'classic' })).receipt);
    if (name === 'Bob') fs.cpSync(join(originals, 'stopped'), join(originals, 'killed'), { recursive: true });
    await stop();
  }
});
afterAll(() => fs.rmSync(originals, { recursive: true }));

function copyOf(original) {
  const { path } = scratchFolder();
  fs.cpSync(join(originals, original), path, { recursive: true });
  return path;
}

const inDatabase = (path, name) => join(path, 'dynamodb', name);
const remove = (name) => (path) => fs.rmSync(inDatabase(path, name), { recursive: true });
const edit = (name, change) => (path) =>
  fs.writeFileSync(inDatabase(path, name), change(fs.readFileSync(inDatabase(path, name))));
const half = (bytes) => bytes.subarray(0, bytes.length >> 1);
const upToRecord = (position) => (bytes) => bytes.subarray(0, readRecords(bytes).records.at(position).offset);

function flipped(bytes, offset = bytes.length >> 1) {
  const copy = Buffer.from(bytes);
  copy[offset] ^= 1 << (offset % 8);
  return copy;
}

function contents(path) {
  const files = fs.readdirSync(path, { recursive: true }).filter((name) => fs.statSync(join(path, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(join(path, name), 'base64')]));
}

test.each([
  ['no CURRENT', remove('CURRENT'), `CURRENT is missing (it should hold the one line "${MANIFEST}")`],
  ['an empty CURRENT', edit('CURRENT', () => ''), 'CURRENT does not name a manifest'],
  ['no manifest', remove(MANIFEST), `${MANIFEST}, which CURRENT names, is missing`],
  ['a cut manifest', edit(MANIFEST, half), `${MANIFEST} is cut short or corrupt`],
  ['a flipped bit in the manifest', edit(MANIFEST, flipped), `${MANIFEST} is cut short or corrupt`],
  ['no table', remove(TABLE), `${TABLE}, which ${MANIFEST} lists, is missing`],
  ['a cut table', edit(TABLE, half), `${TABLE} is cut short or corrupt`],
  ['a flipped bit in a table', edit(TABLE, flipped), `${TABLE} is cut short or corrupt`],
  ['no log', remove(LOG), `${LOG}, which ${MANIFEST} lists, is missing`],
  ['an empty log', edit(LOG, () => ''), `${LOG} is cut short`],
  ['a cut log', edit(LOG, half), `${LOG} is cut short`],
  ['a log cut between two records', edit(LOG, upToRecord(-2)), `${LOG} is cut short`],
  ['a flipped bit in the log', edit(LOG, flipped), `${LOG} is corrupt at byte`],
  ['a flipped bit in the last record', edit(LOG, (log) => flipped(log, log.length - 9)), `${LOG} is corrupt at byte`],
  ['a zeroed sector in the log', edit(LOG, (log) => log.fill(0, 4096, 4608)), `${LOG} is corrupt at byte`],
  ['a log without its first block', edit(LOG, (log) => log.subarray(32_768)), `damaged: ${LOG}`],
  ['no database beside the secret', remove(''), 'has a house secret, but its database is gone'],
])('a folder with %s is refused, and no file is changed', async (_, damage, fault) => {
  for (const original of ['stopped', 'killed']) {
    const path = copyOf(original);
    damage(path);
    const before = contents(path);
    await expect(start(path)).rejects.toMatchObject({ name: 'StartError', message: expect.stringContaining(fault) });
    expect(contents(path)).toEqual(before);
  }
});

test('a log that lost a few bytes after a clean stop is refused, even in a folder that keeps no count', async () => {
  const path = copyOf('stopped');
  edit(LOG, (log) => log.subarray(0, -3))(path);
  await expect(start(path)).rejects.toThrow(/is cut short/);
  remove('WRITES')(path);
  await expect(start(path)).rejects.toThrow(/is cut short/);
});

test('a backup that was copied over a later state of the folder is refused', async () => {
  const path = copyOf('stopped');
  for (const name of ['Cy', 'Di']) {
    const { manager, stop } = await start(path);
    await manager.addWalkIn({ name });
    await stop();
  }
  fs.cpSync(join(originals, 'stopped'), path, { recursive: true });
  await expect(start(path)).rejects.toThrow(/goes on at byte 0 after writes that are missing/);
});

test.each([
  ['cut short', (log) => log.subarray(0, -100)],
  ['cut in its header', (log) => log.subarray(0, upToRecord(-1)(log).length + 3)],
  ['never written, though the file grew', (log) => log.fill(0, upToRecord(-1)(log).length)],
  ['half written, though the file grew', (log) => log.fill(0, log.length - 200)],
])('after a crash, a last record that was %s is no damage', async (_, tear) => {
  const path = copyOf('killed');
  edit(LOG, tear)(path);
  const { manager, notices, caughtUp, stop } = await start(path);
  await caughtUp();
  await expectSound(manager, receipts.slice(0, -1));
  await stop();
  expect(notices).toEqual([expect.stringMatching(/did not stop cleanly/), expect.stringMatching(/^Caught up/)]);
});

test('a flipped bit is noticed in any byte of any header, and all through the data', () => {
  const [log, table] = [LOG, TABLE].map((name) => fs.readFileSync(inDatabase(join(originals, 'stopped'), name)));
  const every = (step, length) => Array.from({ length: Math.floor(length / step) }, (_, index) => index * step);
  const { records, rest } = readRecords(log);
  expect([rest, log.length > 32_768, isTableIntact(table)]).toEqual(['none', true, true]);

  // Up to six bytes at the end of a block are padding, as are most of a table's last 48.
  const inLog = [
    ...records.flatMap(({ offset }) => every(1, 7).map((byte) => offset + byte)),
    ...every(97, log.length),
  ];
  const missed = inLog.filter((at) => at % 32_768 < 32_762 && readRecords(flipped(log, at)).rest !== 'damaged');
  expect(missed).toEqual([]);
  expect(every(7, table.length - 48).filter((at) => isTableIntact(flipped(table, at)))).toEqual([]);
});

test('a database that has changed logs and merged tables is intact, with every write counted', async () => {
  const { path } = scratchFolder();
  const engine = await Dynalite.open(path);
  const level = engine.store.db;
  for (let round = 0; round < 3; round++) {
    await Promise.all(Array.from({ length: 500 }, (_, key) => level.put(`key ${key}`, 'value '.repeat(1000))));
    if (round === 1) await level.compactRange('a', 'z');
  }
  await engine.close();
  expect(await inspectDatabase(path)).toEqual({ state: 'intact', writes: 1500 });
});

test('accepting the loss keeps a copy, and leaves a sound house as it was before the damage', async () => {
  const path = copyOf('stopped');
  const isFirstLost = ({ data }) => data.includes(receipts.at(-10).hash);
  edit(LOG, (log) => flipped(log, readRecords(log).records.find(isFirstLost).offset + 50))(path);
  const damaged = contents(join(path, 'dynamodb'));

  const first = await start(path, { acceptLoss: true });
  await first.caughtUp();
  const commits = await expectSound(first.manager, receipts.slice(0, -10));
  await first.stop();
  expect(commits.filter(({ events }) => events.some(({ type }) => type === 'Spun'))).toHaveLength(40);
  expect(contents(/are kept in (\S+)\. .*reveal --unused/.exec(first.notices[0])[1])).toEqual(damaged);

  const second = await start(path);
  await second.stop();
  expect(second.notices).toEqual([]);
});

test('a folder that another live process has marked as running is never wound back', async () => {
  const path = copyOf('killed');
  edit(LOG, flipped)(path);
  fs.writeFileSync(join(path, 'running'), `${process.ppid}\n`);
  const before = contents(path);
  await expect(start(path, { acceptLoss: true })).rejects.toThrow(`in use by process ${process.ppid}`);
  expect(contents(path)).toEqual(before);
});
