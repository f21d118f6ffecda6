import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { checkBackup } from '../../../infra/backup/read-backup.ts';
import { restoreFolder } from '../../../infra/backup/restore-folder.ts';
import { DataFolder } from '../../../infra/local/folder/data-folder.ts';
import { scratchFolder } from '../../support/cli.ts';
import { SECRET } from '../../support/house.ts';

const emptyBackup = { id: 'a', secret: SECRET, origin: null, checkpoints: [], playerIds: [], async *rows() {} };

test.each(['checkpoints/monday.txt', 'dynamodb/notes.txt', 'origin'])(
  'a folder with no house and a %s of its own is refused, and keeps it',
  async (name) => {
    const { path, file } = scratchFolder();
    mkdirSync(dirname(file(name)), { recursive: true });
    file(name, 'mine');
    const restoring = restoreFolder(emptyBackup, new DataFolder(path), { progress() {}, warn: expect.fail });
    await expect(restoring).rejects.toThrow(`${path} is not empty`);
    expect([readdirSync(path).length, readFileSync(file(name), 'utf8')]).toEqual([1, 'mine']);
  },
);

test.skipIf(process.platform === 'win32')(
  'a pipe is refused before it is read, since loading reads again',
  async () => {
    const pipe = scratchFolder().file('pipe');
    execFileSync('mkfifo', [pipe]);
    await expect(checkBackup(pipe, () => {})).rejects.toThrow('must be a plain file');
  },
);
