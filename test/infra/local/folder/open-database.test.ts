import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { TABLE_NAMES } from '../../../../functions/store/tables.ts';
import { connect } from '../../../../infra/local/sqlite/connect.ts';
import { readSqlite } from '../../../../infra/local/sqlite/read-sqlite.ts';
import { expectJournaled, expectSound } from '../../../process/audit.ts';
import { runCli, scratchFolder, startServe } from '../../../support/cli.ts';
import { startDynalite, startDynaliteWithTables } from '../../../support/dynalite.ts';
import {
  copyOf,
  edit,
  expectRefusedUntouched,
  filesIn,
  flipped,
  half,
  remove,
  served,
  serveFolder,
} from '../../../support/folders.ts';
import { winPrize } from '../../../support/house.ts';

// One house, copied after its first run, in the middle of its second, and after that.
const originals = fs.mkdtempSync(join(tmpdir(), 'reel-ledger-'));
const [EARLY, KILLED, STOPPED] = ['early', 'killed', 'stopped'].map((name) => join(originals, name));
const [DATABASE, WAL, COUNT] = ['house.sqlite', 'house.sqlite-wal', 'house.sqlite-writes'];
const receipts = [];

beforeAll(async () => {
  for (const name of ['Ann', 'Bob']) {
    const { manager, stop } = await serveFolder(STOPPED);
    const { id } = (await manager.addWalkIn({ name })).player;
    for (let spun = 0; spun < 20; spun++) receipts.push((await manager.spin({ id, game: 'classic' })).receipt);
    if (name === 'Bob') fs.cpSync(STOPPED, KILLED, { recursive: true });
    await stop();
    if (name === 'Ann') fs.cpSync(STOPPED, EARLY, { recursive: true });
  }
});
afterAll(() => fs.rmSync(originals, { recursive: true }));

const CORRUPT = 'house.sqlite is cut short or corrupt';
const LOST = 'its newest writes are gone';
const inCommit = (bytes) => flipped(bytes, bytes.lastIndexOf(receipts[5].hash) - 100);
const putBack = (name) => (folder) => fs.copyFileSync(join(EARLY, name), join(folder, name));

test.each([
  ['an empty database', STOPPED, edit(DATABASE, () => ''), CORRUPT],
  ['a cut database', STOPPED, edit(DATABASE, half), CORRUPT],
  ['a database that lost a few bytes', STOPPED, edit(DATABASE, (bytes) => bytes.subarray(0, -30)), CORRUPT],
  ['another kind of file', STOPPED, edit(DATABASE, () => 'A letter. '.repeat(500)), CORRUPT],
  ['a zeroed page', STOPPED, edit(DATABASE, (bytes) => bytes.fill(0, 8192, 12_288)), CORRUPT],
  [
    'a flipped bit in a commit',
    STOPPED,
    edit(DATABASE, inCommit),
    'a row of the log table does not match its checksum',
  ],
  ['no database beside the secret', STOPPED, remove(DATABASE), 'has a house secret, but its database is gone'],
  ['an older copy of the database', STOPPED, putBack(DATABASE), LOST],
  [
    'an older copy of it and its count',
    STOPPED,
    (to) => [DATABASE, COUNT].map((name) => putBack(name)(to)),
    'behind its own checkpoints',
  ],
  ['no write-ahead log', KILLED, remove(WAL), LOST],
  ['a cut write-ahead log', KILLED, edit(WAL, half), LOST],
  ['a write-ahead log that lost one byte', KILLED, edit(WAL, (bytes) => bytes.subarray(0, -1)), LOST],
  ['a cut one without its index', KILLED, (to) => [edit(WAL, half)(to), remove('house.sqlite-shm')(to)], LOST],
  ['a flipped bit in the write-ahead log', KILLED, edit(WAL, flipped), LOST],
  ['an empty database beside its write-ahead log', KILLED, edit(DATABASE, () => ''), CORRUPT],
  ['a database of a later format', STOPPED, edit(DATABASE, (bytes) => bytes.fill(2, 63, 64)), 'by a newer release'],
])('a folder with %s is refused, and no file is changed', async (_, original, damage, fault) => {
  const folder = copyOf(original);
  damage(folder);
  await expectRefusedUntouched(folder, fault);
});

test('a flipped bit anywhere in the database is refused, or changes no row', () => {
  const path = join(copyOf(EARLY), DATABASE);
  function rowsIn(bytes) {
    fs.writeFileSync(path, bytes);
    let tables;
    try {
      tables = readSqlite(path, { isLocked: true });
    } catch (error) {
      if (!['DamagedDatabase', 'StartError'].includes(error.name)) throw error;
      return 'refused';
    }
    const rows = JSON.stringify(TABLE_NAMES.map((table) => [...tables.rowsOf(table)]));
    tables.close();
    return rows;
  }
  const bytes = fs.readFileSync(path);
  const whole = rowsIn(bytes);
  const results = new Set();
  for (let offset = 0; offset < bytes.length; offset += 101) {
    if (bytes[offset] !== 0) results.add(rowsIn(flipped(bytes, offset)));
  }
  results.delete(whole);
  expect([...results]).toEqual(['refused']);
});

test('after a crash, a write that was never acknowledged may be half there', async () => {
  const folder = copyOf(KILLED);
  edit(WAL, (bytes) => Buffer.concat([bytes, bytes.subarray(32, 3000)]))(folder);
  await expectSound((await served(folder)).manager, receipts);
});

test('accepting a loss keeps the damaged files outside, and gives a sound house as it was before them', async () => {
  const folder = copyOf(KILLED);
  edit(WAL, (bytes) => flipped(bytes, bytes.indexOf(receipts.at(-10).hash)))(folder);
  const damaged = filesIn(folder);

  const first = await served(folder, { acceptLoss: true });
  await first.caughtUp();
  const commits = await expectSound(first.manager, receipts.slice(0, -10));
  await first.stop();
  expect(commits.filter(({ events }) => events.some(({ type }) => type === 'Spun'))).toHaveLength(30);
  const kept = filesIn(/are kept in (\S+)\.$/.exec(first.notices[0])[1]);
  expect([kept[DATABASE] === damaged[DATABASE], kept[WAL] === damaged[WAL]]).toEqual([true, true]);
  expect((await served(folder)).notices).toEqual([]);
});

describe('a house that starts behind its checkpoints', () => {
  /** Ann spins, reveals both her seeds and spins on. Then `windBack` undoes all that. Gives the hashes that she has seen. */
  async function seedsSeenBefore(windBack, folder, options) {
    const { manager, stop } = await served(folder, options);
    const [{ id }] = (await manager.listPlayers()).items;
    const seen = [];
    for (let rotations = 0; rotations < 3; rotations++) {
      const { fairness } = (await manager.spin({ id, game: 'classic' })).player;
      seen.push(fairness.serverSeedHash, fairness.nextServerSeedHash);
      await manager.rotateSeed({ id });
    }
    await stop();
    await windBack();
    return { id, seen };
  }
  async function expectNewSeeds({ manager }, { id, seen }) {
    expect(seen).not.toContain((await manager.spin({ id, game: 'classic' })).player.fairness.serverSeedHash);
  }
  const earlyFiles = (folder) => () => {
    for (const name of [DATABASE, WAL, COUNT]) fs.rmSync(join(folder, name), { force: true });
    for (const name of [DATABASE, WAL, COUNT].filter((name) => fs.existsSync(join(EARLY, name)))) putBack(name)(folder);
  };

  test('replaces every seed before it listens, and says what it cannot know', async () => {
    const folder = copyOf(EARLY);
    const ann = await seedsSeenBefore(earlyFiles(folder), folder);
    const house = await served(folder, { acceptLoss: true });
    await expectNewSeeds(house, ann);
    expect(house.notices.join()).toMatch(/Replaced the seeds of 1 player.*cannot know.*took a break/);
  });

  test('does so at a later start, if the first could not', async () => {
    const folder = copyOf(EARLY);
    const ann = await seedsSeenBefore(earlyFiles(folder), folder);
    const [secret, aside] = [join(folder, 'house-secret.json'), join(folder, 'aside')];
    fs.renameSync(secret, aside);
    await expect(served(folder, { acceptLoss: true })).rejects.toThrow(/put .*house-secret.json back/);
    fs.renameSync(aside, secret);
    await expectNewSeeds(await served(folder), ann);
  });

  test('is noticed in a DynamoDB server too', async () => {
    const [{ url: dynamodb, db, stop }, folder] = [await startDynaliteWithTables(), scratchFolder().path];
    onTestFinished(stop);
    const first = await served(folder, { dynamodb });
    await first.manager.addWalkIn({ name: 'Ann' });
    await first.stop();
    const prefix = fs.readFileSync(join(folder, 'dynamodb-tables'), 'utf8').trim();
    const rowsOf = async (table) => (await db.scan({ TableName: prefix + table })).Items;
    const earlier = { log: await rowsOf('log'), derived: await rowsOf('derived') };
    async function windBack() {
      for (const [table, rows] of Object.entries(earlier)) {
        const TableName = prefix + table;
        for (const { stream, version, collection, id } of await rowsOf(table))
          await db.delete({ TableName, Key: stream ? { stream, version } : { collection, id } });
        for (const Item of rows) await db.put({ TableName, Item });
      }
    }
    const ann = await seedsSeenBefore(windBack, folder, { dynamodb });
    await expectRefusedUntouched(folder, 'behind its own checkpoints', { dynamodb });
    await expectNewSeeds(await served(folder, { dynamodb, acceptLoss: true }), ann);
  });
});

test('a corrupt database is refused even if a loss is accepted', async () => {
  const folder = copyOf(STOPPED);
  edit(DATABASE, inCommit)(folder);
  await expectRefusedUntouched(folder, CORRUPT, { acceptLoss: true });
});

test('a row that is changed under a running house is never served', async () => {
  const { manager, dataDir } = await served(copyOf(STOPPED));
  const { stream, version } = receipts.at(-1);
  const { db, close } = connect(join(dataDir, DATABASE));
  db.prepare("UPDATE log SET item = item || ' ' WHERE stream = ? AND version = ?").run(stream, version);
  close();
  await expect(manager.getPlayer({ id: stream.slice('player-'.length) })).rejects.toThrow('The database is damaged');
  expect((await manager.addWalkIn({ name: 'Cy' })).player.name).toBe('Cy');
});

test('a folder has one server at a time, in this process too', async () => {
  const { dataDir, stop } = await served(copyOf(STOPPED));
  await expect(served(dataDir, { acceptLoss: true })).rejects.toThrow('is in use by another reel-ledger');
  await stop();
  expect((await served(dataDir)).notices).toEqual([]);
});

describe('with --dynamodb', () => {
  async function dynamoServer() {
    const server = await startDynalite();
    onTestFinished(server.stop);
    return server.url;
  }

  test('a house is kept in that server, apart from any other, and catches up after a kill', async () => {
    const [dynamodb, data] = [await dynamoServer(), scratchFolder().path];
    const first = await startServe(data, '--dynamodb', dynamodb);
    const { id } = (await first.as('mia', 'manager').addWalkIn({ name: 'Walt' })).player;
    const { receipt } = await winPrize(first.as('mia', 'manager'), id);
    await first.stop('SIGKILL');
    expect(fs.readdirSync(data).filter((name) => name.includes('sqlite'))).toEqual([]);

    const other = await served(scratchFolder().path, { dynamodb });
    expect((await other.manager.listPlayers()).items).toEqual([]);
    const { manager, caughtUp } = await served(data, { dynamodb });
    await caughtUp();
    await expectJournaled(manager);
    await expectSound(manager, [receipt]);
    const backup = await runCli(['backup', '--data', data, '--out', scratchFolder().file('backup')]);
    expect(backup).toMatchObject({ code: 1, stderr: expect.stringContaining('is kept in a DynamoDB server') });
  });

  test('no start mixes two databases up, or makes an empty house where there was one', async () => {
    const [dynamodb, data] = [await dynamoServer(), scratchFolder().path];
    await (await served(data, { dynamodb })).stop();
    await expectRefusedUntouched(data, 'is kept in a DynamoDB server. Give --dynamodb');
    await expectRefusedUntouched(data, 'has lost the house', { dynamodb: await dynamoServer() });
    await expectRefusedUntouched(copyOf(STOPPED), 'Leave out --dynamodb', { dynamodb });
  });

  test('an address that is no server on this machine is named, and leaves the folder free for any house', async () => {
    const [{ url, stop }, data] = [await startDynalite(), scratchFolder().path];
    await stop();
    await expectRefusedUntouched(data, `${url} does not answer as a DynamoDB server: ECONNREFUSED`, { dynamodb: url });
    for (const dynamodb of ['http://dynamodb.invalid', 'http://127.0.0.1.invalid:8000', 'localhost:8000']) {
      await expectRefusedUntouched(data, 'must be on this machine, such as http://127.0.0.1:8000', { dynamodb });
    }
  });
});
