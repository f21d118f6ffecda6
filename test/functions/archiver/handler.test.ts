import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createArchiver } from '../../../functions/archiver/handler.ts';
import { DerivedTable } from '../../../functions/core/derived-table.ts';
import { commitsOf } from '../../support/forgery.ts';
import { testHouse, wholeFeed } from '../../support/house.ts';

const MINUTE_MS = 60_000;

function emptyBucket(name = 'archive') {
  const files = new Map();
  return {
    name,
    files,
    add: async (key, bytes) => !files.has(key) && Boolean(files.set(key, bytes)),
    read: async (key) => files.get(key),
    commits: () => [...files.values()].flatMap((bytes) => commitsOf(String(gunzipSync(bytes)))),
  };
}

async function withArchiver() {
  const [house, bucket] = [await testHouse(), emptyBucket()];
  house.clock.set('2026-12-22T08:00:00Z');
  const { id } = (await house.manager.addWalkIn({ name: 'Ann' })).player;
  await house.booked();
  async function play(entries) {
    for (let left = entries; left > 0; left--) {
      await house.manager.addMoney({ id, amountCents: 1 });
      await house.booked();
    }
  }
  const sleeps = [];
  const runtime = { ...house.settings.runtime, sleep: async (ms) => void sleeps.push(ms) };
  const run = (into = bucket) => createArchiver({ ...house.settings, runtime, bucket: into, commitsPerSecond: 500 })();
  const everyCommit = async () => (await wholeFeed(house.manager)).items;
  return { house, bucket, play, run, everyCommit, sleeps };
}

test('a quiet house gets one file a day, and a busier one a file each quarter of an hour', async () => {
  const { house, bucket, play, run, everyCommit, sleeps } = await withArchiver();
  for (let hours = 0; hours < 5; hours++) {
    await play(1);
    house.clock.advance(60 * MINUTE_MS);
    expect(await run()).toEqual({ isCaughtUp: true });
  }
  expect(bucket.files.size).toBe(0);

  house.clock.set('2026-12-23T00:01:00Z');
  await play(10);
  house.clock.advance(14 * MINUTE_MS);
  await run();
  expect([...bucket.files.keys()]).toEqual(['day=2026-12-22/000000000000.jsonl.gz']);
  house.clock.advance(MINUTE_MS);
  await run();
  expect([...bucket.files.keys()].slice(1)).toEqual(['day=2026-12-23/000000000006.jsonl.gz']);
  expect(bucket.commits()).toEqual(await everyCommit());
  expect(sleeps).toEqual(Array(16).fill(1000 / 500));

  const later = emptyBucket('a later bucket');
  await run(later);
  expect(later.files).toEqual(bucket.files);
});

test('a put that landed and lost its answer is found, though the next run would have made a longer file', async () => {
  const { house, bucket, play, run, everyCommit } = await withArchiver();
  await play(9);
  house.clock.advance(15 * MINUTE_MS);
  const add = (key, bytes) => bucket.add(key, bytes).then(() => Promise.reject(new Error('The function died.')));
  await expect(run({ ...bucket, add })).rejects.toThrow('died');
  await play(2);
  house.clock.advance(24 * 60 * MINUTE_MS);
  await run();
  expect([bucket.files.size, bucket.commits()]).toEqual([2, await everyCommit()]);
});

test('it writes nothing while a restore runs, past a commit that the log lacks, or after a file of another history', async () => {
  const [ours, theirs] = [await withArchiver(), await withArchiver()];
  for (const { house } of [ours, theirs]) house.clock.advance(24 * 60 * MINUTE_MS);
  await theirs.run();
  await expect(ours.run(theirs.bucket)).rejects.toThrow('is from another history');

  const { log, derived } = ours.house.storage;
  const [{ stream }] = ours.house.items;
  await log.delete({ stream, version: 1 });
  await expect(ours.run()).rejects.toThrow(`The log lacks version 1 of ${stream}`);
  await new DerivedTable(derived).putIfNewer('archive', { id: 'paused', version: 1, value: null });
  expect(await ours.run()).toEqual({ isCaughtUp: false });
  expect(ours.bucket.files.size).toBe(0);
});
