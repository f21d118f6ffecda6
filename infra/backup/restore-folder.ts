/** Restores into a data folder. Until that is finished the folder is marked, and `serve` refuses it. */
import { existsSync } from 'node:fs';
import { counted } from '../../domain/counted.ts';
import { loadRows } from '../local/database/load-rows.ts';
import { DamagedDatabase } from '../local/database/local-database.ts';
import type { DataFolder } from '../local/folder/data-folder.ts';
import { readTables } from '../local/folder/folder-tables.ts';
import { checkpointsAhead, setAside } from '../local/folder/kept-checkpoints.ts';
import { openSqlite } from '../local/sqlite/open-sqlite.ts';
import { type Reporter, recoverFromLoss } from '../local/wound-back.ts';
import { BackupError } from './errors.ts';
import type { LaterExport } from './later-export.ts';
import type { Backup } from './read-backup.ts';
import { type Redone, redo } from './redo.ts';
import { catchUp, openRestoredHouse } from './restore-steps.ts';

export async function restoreFolder(
  backup: Backup,
  folder: DataFolder,
  reporter: Reporter,
  later: LaterExport | null = null,
): Promise<Redone | null> {
  const lock = await folder.lock();
  try {
    // Nobody has played on an interrupted restore, so this one starts afresh.
    const obstacle = !folder.restore.isUnderWay() && obstacleIn(folder);
    if (obstacle) {
      throw new BackupError(
        `${folder.path} is not empty: ${obstacle}. Nothing was changed. Restore into a new folder, or move this one away first.`,
      );
    }
    await folder.beginRestore(backup);
    const redone = await fill(folder, backup, reporter, later);
    await folder.restore.finish();
    lock.release();
    return redone;
  } catch (error) {
    lock.undo();
    throw error;
  }
}

async function fill(folder: DataFolder, backup: Backup, reporter: Reporter, later: LaterExport | null) {
  for (const { checkpoint, note } of backup.checkpoints) await folder.keepCheckpoint(checkpoint, note);
  const { storage, readOutbox, purge, close } = openSqlite(folder.databasePath);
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
    await recoverFromLoss(house, backup.id, backup.playerIds, reporter);
    const redone = await redo(house, later, reporter);
    await catchUp(house, reporter);
    // So the first `serve` has nothing left to check.
    await (await readOutbox()).clear();
    // So that no file keeps a profile that was erased again.
    await purge();
    return redone;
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
