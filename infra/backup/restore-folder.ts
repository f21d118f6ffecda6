/** Restores into a data folder. Until that is finished the folder is marked, and `serve` refuses it. */
import { existsSync } from 'node:fs';
import { counted } from '../../domain/counted.ts';
import { loadRows } from '../local/database/load-rows.ts';
import { DamagedDatabase } from '../local/database/local-database.ts';
import type { DataFolder } from '../local/folder/data-folder.ts';
import { readTables } from '../local/folder/folder-tables.ts';
import { checkpointsAhead, setAside } from '../local/folder/kept-checkpoints.ts';
import { openSqlite } from '../local/sqlite/open-sqlite.ts';
import { BackupError } from './errors.ts';
import type { Backup } from './read-backup.ts';
import { catchUp, openRestoredHouse, type Reporter, replaceSeeds } from './restore-steps.ts';

export async function restoreFolder(backup: Backup, folder: DataFolder, reporter: Reporter): Promise<void> {
  const lock = await folder.lock();
  try {
    // Nobody has played on an interrupted restore, so this one starts afresh.
    const obstacle = !folder.isBeingRestored() && obstacleIn(folder);
    if (obstacle) {
      throw new BackupError(
        `${folder.path} is not empty: ${obstacle}. Nothing was changed. Restore into a new folder, or move this one away first.`,
      );
    }
    await folder.beginRestore(backup);
    await fill(folder, backup, reporter);
    await folder.finishRestore();
    lock.release();
  } catch (error) {
    lock.undo();
    throw error;
  }
}

async function fill(folder: DataFolder, backup: Backup, reporter: Reporter): Promise<void> {
  for (const { checkpoint, note } of backup.checkpoints) await folder.keepCheckpoint(checkpoint, note);
  const { storage, readOutbox, close } = openSqlite(folder.databasePath);
  try {
    await loadRows(backup.rows(), storage, (rows) => reporter.progress(`Restoring: ${counted(rows, 'row')} loaded`));
    const ahead = await checkpointsAhead(backup.checkpoints, storage);
    await setAside(folder, ahead);
    if (ahead.length > 0) {
      reporter.warn(
        `This house had lost commits before it was backed up. The checkpoints that sign them are in ${folder.lostCheckpointsPath}.`,
      );
    }
    const house = openRestoredHouse(backup, storage);
    await replaceSeeds(house, backup, reporter);
    await catchUp(house, reporter);
    // So the first `serve` has nothing left to check.
    await (await readOutbox()).clear();
  } finally {
    await close();
  }
}

function obstacleIn(folder: DataFolder): string | undefined {
  try {
    const tables = readTables(folder, { isLocked: true });
    if (tables) {
      const [commit] = tables.rowsOf('log');
      tables.close();
      return commit && 'it holds a house';
    }
  } catch (error) {
    if (error instanceof DamagedDatabase)
      return `it holds a damaged database, or other files under its name: ${error.message}`;
    throw error;
  }
  // A secret that has lost its database may be the only copy.
  if ([folder.secretPath, folder.tablePrefixPath].some(existsSync)) return 'it holds a house';
  // A restore deletes these. With no database beside them they are somebody's own, such as an auditor's checkpoints.
  const inTheWay = [folder.checkpointsPath, folder.originPath, folder.runningPath].find(existsSync);
  return inTheWay && `a restore would replace ${inTheWay}`;
}
