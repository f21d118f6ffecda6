// The long jobs on a data folder, killed or short of room.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { ClassicLevel } from 'classic-level';
import { expect, onTestFinished, test, vi } from 'vitest';
import { exportText } from '../../api/client/export.ts';
import { verify } from '../../domain/audit/verify.ts';
import { readSqlite } from '../../infra/local/sqlite/read-sqlite.ts';
import { scratchFolder, spawnCli, startCli } from '../support/cli.ts';
import { filesIn, releasedFile, served } from '../support/folders.ts';
import { collect, fileOf } from '../support/house.ts';
import { dataFolder } from './serve-process.ts';

const PATIENCE = { timeout: 60_000, interval: 1 };
const MORE_ROWS = 8000;

/** A released folder with so many more rows that its move takes a while. */
async function largeReleasedFolder() {
  const folder = dataFolder();
  onTestFinished(folder.discard);
  cpSync(releasedFile('format-2/stopped'), folder.path, { recursive: true });
  const level = new ClassicLevel(join(folder.path, 'dynamodb'), { valueEncoding: 'json' });
  const put = (_, id) => ({
    type: 'put',
    key: `item-derived~more/${id}`,
    value: { collection: { S: 'more' }, id: { S: String(id) }, version: { N: '1' }, data: { S: 'null' } },
  });
  await level.batch(Array.from({ length: MORE_ROWS }, put));
  await level.close();
  return folder;
}

async function expectMovedWhole(folder) {
  const { manager, end } = await folder.serve();
  const against = fileOf(readFileSync(releasedFile('format-2/export.jsonl')));
  const exported = fileOf((await collect(exportText(manager))).join(''));
  expect((await verify(exported, { against })).faults).toEqual([]);
  await end();
  const tables = readSqlite(join(folder.path, 'house.sqlite'));
  onTestFinished(tables.close);
  expect([...tables.rowsOf('derived')].filter(({ collection }) => collection.S === 'more')).toHaveLength(MORE_ROWS);
  expect(readdirSync(folder.path).filter((name) => /dynamodb|draft/.test(name))).toEqual([]);
}

test('a move that is killed ever later leaves the old files as they were, until the new ones are whole', async () => {
  const folder = await largeReleasedFolder();
  const old = join(folder.path, 'dynamodb');
  const before = filesIn(old);
  for (let delayMs = 0; existsSync(old); delayMs = delayMs * 2 + 60) {
    expect(filesIn(old)).toEqual(before);
    const run = folder.launch();
    await run.says(/to move it to SQLite/);
    await vi.waitUntil(() => existsSync(join(folder.path, 'draft.sqlite')) || !existsSync(old), PATIENCE);
    await setTimeout(delayMs);
    await run.end('SIGKILL');
  }
  await expectMovedWhole(folder);
});

test('a move that runs out of room says so and changes nothing', async () => {
  const folder = await largeReleasedFolder();
  const before = filesIn(folder.path);
  const full = folder.launch({ maxFileBytes: 256 * 1024 });
  expect(await full.closed).toBe(1);
  expect(full.output()).toContain('Is the disk full?');
  expect(filesIn(folder.path)).toEqual(before);
  await expectMovedWhole(folder);
});

test.skipIf(process.platform === 'win32')('a killed backup leaves no file anywhere', async () => {
  const [house, out] = [await served(scratchFolder().path), scratchFolder()];
  await house.manager.addWalkIn({ name: 'Ann' });
  const [secret, names] = [join(house.dataDir, 'house-secret.json'), readdirSync(house.dataDir)];
  const backup = ['backup', '--data', house.dataDir, '--out', out.file('house.backup')];

  // It reads the secret once the database and its own file are open, so a pipe in the secret's place holds it there.
  renameSync(secret, `${secret}.kept`);
  execFileSync('mkfifo', [secret]);
  const running = startCli(backup, { env: { TMPDIR: out.path } });
  const pipe = await open(secret, 'w');
  await running.stop('SIGKILL');
  await pipe.close();
  renameSync(`${secret}.kept`, secret);
  expect([readdirSync(out.path), readdirSync(house.dataDir)]).toEqual([[], names]);

  // A kill during the last step, which gives the file its name, is cleared up by the next backup.
  const underWay = `other.backup.reel-ledger-${process.pid}.partial`;
  for (const name of [`monday.backup.reel-ledger-${running.child.pid}.partial`, underWay]) out.file(name, 'Half');
  expect((await spawnCli(backup)).code).toBe(0);
  expect(readdirSync(out.path)).toEqual(['house.backup', underWay]);
});

test.skipIf(process.platform === 'win32')(
  'a stopped house is backed up from a disk that has no room at all',
  async () => {
    const [house, out] = [await served(scratchFolder().path), scratchFolder().file('house.backup')];
    await house.manager.addWalkIn({ name: 'Ann' });
    await house.stop();
    // Enough for this backup, but not for the index that SQLite shares with a server.
    const limited = ['-c', 'ulimit -f 32; exec "$@"', 'sh', process.execPath, 'dist/cli.js'];
    const said = execFileSync('sh', [...limited, 'backup', '--data', house.dataDir, '--out', out], {
      encoding: 'utf8',
    });
    expect(said).toContain('Backed up 1 commit');
    expect((await served(house.dataDir)).notices).toEqual([]);
  },
);
