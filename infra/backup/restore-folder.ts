/** Restores into a data folder. Until that is finished the folder is marked, and `serve` refuses it. */
import { existsSync } from 'node:fs';
import pMap from 'p-map';
import { counted } from '../../domain/counted.ts';
import { databaseOn } from '../../functions/store/database.ts';
import { startEmbeddedDynamo, TABLE_NAMES } from '../local/database/embedded-dynamo.ts';
import { localClient } from '../local/database/local-client.ts';
import type { DataFolder } from '../local/folder/data-folder.ts';
import { copyDatabase } from './database-copy.ts';
import { BackupError } from './errors.ts';
import type { TableRow } from './format.ts';
import type { Backup } from './read-backup.ts';
import { catchUp, openRestoredHouse, type Reporter, replaceSeeds } from './restore-steps.ts';

/** Writes that are under way together share one sync. */
const ROWS_AT_ONCE = 500;

export async function restoreFolder(backup: Backup, folder: DataFolder, reporter: Reporter): Promise<void> {
  await refuseUnlessEmpty(folder);
  // Nobody has played on an interrupted restore, so this one starts afresh.
  await folder.beginRestore(backup);
  for (const { checkpoint, note } of backup.checkpoints) await folder.keepCheckpoint(checkpoint, note);

  const dynamo = await startEmbeddedDynamo({
    path: folder.databasePath,
    onStorageFault: ({ message }) => reporter.warn(`The data folder cannot be written: ${message}`),
  });
  const client = localClient(dynamo);
  try {
    const put = async ({ table, row }: TableRow, index: number) => {
      reporter.progress(`Restoring: ${counted(index, 'row')} loaded`);
      await dynamo.engine.run('PutItem', { TableName: TABLE_NAMES[`${table}Table`], Item: row });
    };
    await pMap(backup.rows(), put, { concurrency: ROWS_AT_ONCE });
    const house = openRestoredHouse(backup, { ...TABLE_NAMES, db: databaseOn(client) });
    await replaceSeeds(house, backup, reporter);
    await catchUp(house, reporter);
    // So the first `serve` has nothing left to check.
    await (await dynamo.engine.openNotes()).markComplete();
  } finally {
    client.destroy();
    await dynamo.close();
  }
  await folder.finishRestore();
}

async function refuseUnlessEmpty(folder: DataFolder): Promise<void> {
  const pid = folder.runningProcess();
  const advice = 'Nothing was changed. Restore into a new folder, or move this one away first.';
  if (pid !== null) throw new BackupError(`${folder.path} is in use by process ${pid}. ${advice}`);
  if (folder.isBeingRestored()) return;

  const database = await copyDatabase(folder).catch((error: unknown) => {
    throw error instanceof BackupError ? new BackupError(`${error.message} ${advice}`) : error;
  });
  // A secret that has lost its database may be the only copy.
  const holdsHouse = database
    ? !(await database.rowsOf('log').next().finally(database.close)).done
    : existsSync(folder.secretPath);
  if (holdsHouse) throw new BackupError(`${folder.path} is not empty: it holds a house. ${advice}`);

  // A restore deletes these. With no database beside them they are somebody's own, such as an auditor's checkpoints.
  const inTheWay = database
    ? undefined
    : [folder.checkpointsPath, folder.databasePath, folder.originPath].find(existsSync);
  if (inTheWay) throw new BackupError(`${folder.path} is not empty: a restore would replace ${inTheWay}. ${advice}`);
}
