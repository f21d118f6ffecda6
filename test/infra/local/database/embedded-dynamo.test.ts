import { expect, onTestFinished, test, vi } from 'vitest';
import { databaseOn } from '../../../../functions/store/database.ts';
import { startEmbeddedDynamo } from '../../../../infra/local/database/embedded-dynamo.ts';
import { localClient } from '../../../../infra/local/database/local-client.ts';
import { scratchFolder } from '../../../support/cli.ts';

async function start(options = {}) {
  const dynamo = await startEmbeddedDynamo(options);
  onTestFinished(() => dynamo.close());
  return { ...dynamo, db: databaseOn(localClient(dynamo)), level: dynamo.engine.store.db };
}

const put = (db, foldedName) => db.put({ TableName: 'roster', Item: { roster: 'names', foldedName } });
const query = (db, Limit) =>
  db.query({
    TableName: 'roster',
    KeyConditionExpression: 'roster = :r',
    ExpressionAttributeValues: { ':r': 'names' },
    Limit,
  });

test('opens no port, and sends no put whose request has timed out', async () => {
  const servers = () => process.getActiveResourcesInfo().filter((kind) => kind.startsWith('TCP')).length;
  const before = servers();
  const { db } = await start();
  await put(db, 'kept');
  const late = db.put({ TableName: 'roster', Item: { roster: 'names', foldedName: 'late' } }, AbortSignal.abort());
  await expect(late).rejects.toMatchObject({ name: 'AbortError' });
  expect([(await query(db)).Items.length, servers()]).toEqual([1, before]);
});

test('closes the iterator of every query, whether or not it was read to its end', async () => {
  const { db, level } = await start();
  for (const name of 'abcde') await put(db, name);
  const [attached, detached] = [vi.spyOn(level, 'attachResource'), vi.spyOn(level, 'detachResource')];
  for (const limit of [1, 5, undefined]) await query(db, limit);
  expect(attached).toHaveBeenCalledTimes(3);
  await vi.waitFor(() => expect(detached).toHaveBeenCalledTimes(3), 30_000);
});

test('says plainly that a folder is in use', async () => {
  const path = scratchFolder().path;
  await start({ path });
  await expect(startEmbeddedDynamo({ path })).rejects.toThrow(/folder is in use by another reel-ledger serve/);
});

test('finishes a table that a kill left half made', async () => {
  const path = scratchFolder().path;
  const first = await startEmbeddedDynamo({ path });
  const level = first.engine.store.db;
  await level.put('table~log', { ...(await level.get('table~log')), TableStatus: 'CREATING' });
  await first.close();
  const { db } = await start({ path });
  expect((await db.get({ TableName: 'log', Key: { stream: 'rules', version: 1 } })).Item).toBeUndefined();
});

/** Holds each of LevelDB's batches until the test lets it through. */
function holdBatches(level) {
  const writeBatch = level._batch.bind(level);
  const held = [];
  level._batch = (writes, options) =>
    new Promise((resolve) => {
      held.push({ keys: writes.map(({ key }) => key), options, release: () => resolve(writeBatch(writes, options)) });
    });
  return held;
}

test('a write is neither answered nor seen until it is synced, and writes that wait share the next sync', async () => {
  const { db, level } = await start({ path: scratchFolder().path });
  const [batches, puts, answered] = [holdBatches(level), vi.spyOn(level, '_put'), []];
  const send = (name) => put(db, name).then(() => answered.push(name));

  const first = send('a');
  await vi.waitUntil(() => batches.length === 1, 30_000);
  const rest = [...'bcdef'].map(send);
  await vi.waitUntil(() => puts.mock.calls.length === 6, 30_000);
  expect([(await query(db)).Items, answered]).toEqual([[], []]);

  batches[0].release();
  await first;
  expect([(await query(db)).Items.length, answered]).toEqual([1, ['a']]);
  batches[1].release();
  await Promise.all(rest);
  expect(batches.map(({ keys, options }) => [keys.length, options])).toEqual([
    [1, { sync: true }],
    [5, { sync: true }],
  ]);
});

test('a commit and its index rows go to the disk in one batch', async () => {
  const { db, level } = await start({ path: scratchFolder().path });
  const batches = holdBatches(level);
  const stored = db.put({ TableName: 'log', Item: { stream: 'rules', version: 1, requestKey: 'k', list: 'streams' } });
  await vi.waitUntil(() => batches.length === 1, 30_000);
  expect(batches[0].keys.map((key) => key.split('~')[0])).toEqual(['index-local', 'index-global', 'item-log']);
  batches[0].release();
  await stored;
});

test('after one failed write it takes no more, and still reads', async () => {
  const faults = [];
  const { db, level } = await start({
    path: scratchFolder().path,
    onStorageFault: (error) => faults.push(error.message),
  });
  await put(db, 'kept');
  vi.spyOn(level, '_batch').mockRejectedValueOnce(
    Object.assign(new Error('No space left on device'), { code: 'LEVEL_IO_ERROR' }),
  );
  await expect(put(db, 'failed')).rejects.toThrow(/No space/);
  await expect(put(db, 'later')).rejects.toThrow(/No space/);
  expect((await query(db)).Items.map((item) => item.foldedName)).toEqual(['kept']);
  expect(faults).toEqual(['No space left on device']);
});
