import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { openSqlite } from '../../../../infra/local/sqlite/open-sqlite.ts';
import { seededRandom } from '../../../simulation/random.ts';
import { scratchFolder } from '../../../support/cli.ts';
import { filesIn } from '../../../support/folders.ts';

function open(listeners = {}) {
  const { path, file } = scratchFolder();
  const database = openSqlite(file('house.sqlite'), listeners);
  onTestFinished(database.close);
  return { ...database, folder: path, writes: () => Number(readFileSync(file('house.sqlite-writes'), 'utf8')) };
}

const commit = (stream, version) => ({ stream, version, commit: '{}', hash: 'h', requestKey: `k${version}` });

test('writes that arrive together are one commit, and no read or listener sees one before that', async () => {
  const heard = [];
  const { storage, writes } = open({ onCommit: ({ stream }) => heard.push(stream) });
  const puts = ['a', 'b', 'a'].map((stream) => storage.log.put(commit(stream, 1), { lacks: 'version' }));
  expect([await storage.log.get({ stream: 'a', version: 1 }), heard]).toEqual([null, []]);
  expect(await Promise.all(puts)).toEqual([true, true, false]);
  expect([writes(), heard]).toEqual([1, ['a', 'b']]);
});

test('a group that fails stores none of its writes, and the next one goes through', async () => {
  const heard = [];
  const { storage, readOutbox } = open({ onCommit: ({ stream }) => heard.push(stream) });
  const results = await Promise.allSettled([storage.log.put(commit('a', 1)), storage.log.put(commit('b', 'one'))]);
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  await storage.log.put(commit('c', 1));
  expect([await storage.log.get({ stream: 'a', version: 1 }), heard]).toEqual([null, ['c']]);
  expect((await readOutbox()).streams).toEqual(['c']);
});

test('the outbox keeps what was written after it was read', async () => {
  const { storage, readOutbox } = open();
  const claim = { roster: 'names', foldedName: 'ann', id: 'a', settled: false };
  await Promise.all([storage.log.put(commit('a', 1)), storage.log.put(commit('b', 1)), storage.roster.put(claim)]);
  const outbox = await readOutbox();
  expect(outbox).toMatchObject({ streams: ['a', 'b'], names: ['ann'] });
  await Promise.all([storage.log.put(commit('a', 2)), outbox.clear()]);
  expect(await readOutbox()).toMatchObject({ streams: ['a'], names: [] });
});

test('after a purge, the files hold every profile that stands and none that was corrected or erased', async () => {
  const [{ storage, purge, folder }, random] = [open(), seededRandom('profiles')];
  const standing = new Map();
  function change() {
    const key = { roster: random.pick(['profiles', 'profiles', 'names']), foldedName: `player ${random.int(0, 1500)}` };
    const name = JSON.stringify(key);
    standing.delete(name);
    if (random.chance(0.3)) return storage.roster.put({ ...key, erased: true });
    if (random.chance(0.2)) return storage.roster.delete(key);
    standing.set(name, `Person-${random.hex(8)}`);
    return storage.roster.put({ ...key, displayName: standing.get(name), ref: 'x'.repeat(random.int(0, 300)) });
  }
  for (let round = 0; round < 10; round++) {
    await Promise.all(Array.from({ length: 1000 }, change));
    await purge();
    const found = Object.values(filesIn(folder))
      .join()
      .match(/Person-[0-9a-f]{16}/g);
    expect(found.sort()).toEqual([...standing.values()].sort());
  }
});
