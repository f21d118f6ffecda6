/** Decides whether a data folder is safe to open. A refusal leaves every file as it was. */
import { existsSync } from 'node:fs';
import { cp, rm, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { inspectDatabase, type LastGoodPoint } from '../leveldb/inspect.ts';
import { WRITE_COUNT_FILE } from '../leveldb/write-count.ts';
import { StartError } from '../start-error.ts';
import type { DataFolder } from './data-folder.ts';

export interface CheckOptions {
  /** If the newest writes are damaged, go back to just before them rather than refuse. */
  acceptLoss?: boolean | undefined;
  notify(message: string): void;
}

const RESTORE = 'Nothing was changed. Restore a backup into a new folder';

/** Gives the number of writes that the database holds. */
export async function checkFolder(folder: DataFolder, { acceptLoss, notify }: CheckOptions): Promise<number> {
  if (folder.isBeingRestored()) {
    throw new StartError(`A restore into ${folder.path} has not finished. Wait for it, or run "restore" again.`);
  }
  const found = await inspectDatabase(folder.databasePath, { stoppedCleanly: folder.stoppedCleanly() }).catch(
    (cause: Error) => {
      refuseIfInUse(folder);
      throw new StartError(`The database in ${folder.databasePath} cannot be read: ${cause.message}`, { cause });
    },
  );
  if (found.state === 'intact') return found.writes;
  if (found.state === 'absent') {
    // The secret is made after the database, so no first start leaves it alone.
    if (!existsSync(folder.secretPath)) return 0;
    throw new StartError(
      `The data folder has a house secret, but its database is gone: ${folder.databasePath}. ${RESTORE}, or start a new house in another with --data.`,
    );
  }

  refuseIfInUse(folder);
  const damage = `The database in ${folder.databasePath} is damaged: ${found.fault}.`;
  if (!found.lastGoodPoint) throw new StartError(`${damage} ${RESTORE}.`);
  if (!acceptLoss) {
    throw new StartError(`${damage} ${RESTORE}, or add --accept-loss to give up all that was written from there on.`);
  }
  const copy = await rewind(folder, found.lastGoodPoint).catch((cause: Error) => {
    throw new StartError(`${damage} It could not be wound back: ${cause.message}`, { cause });
  });
  notify(
    `${damage} The house is now as it was just before that, and the damaged files are kept in ${copy}. Players may have seen their next draws, so run "reel-ledger reveal --unused" twice before anyone plays.`,
  );
  return found.lastGoodPoint.writes;
}

/** Files that a running server is changing can look damaged, and must not be cut. */
function refuseIfInUse(folder: DataFolder): void {
  const pid = folder.runningProcess();
  if (pid === null) return;
  throw new StartError(
    `The data folder is in use by process ${pid}. Stop it, or if it is no reel-ledger serve, empty the file ${folder.runningPath}.`,
  );
}

/** Leaves the database as a crash at that point would have. Gives the path of a copy of how it was. */
async function rewind(folder: DataFolder, { log, bytes, laterLogs }: LastGoodPoint): Promise<string> {
  const copy = `${folder.databasePath}-damaged-${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}`;
  await cp(folder.databasePath, copy, { recursive: true });
  await folder.markRunning();
  for (const name of [...laterLogs, WRITE_COUNT_FILE]) await rm(join(folder.databasePath, name), { force: true });
  await truncate(join(folder.databasePath, log), bytes);
  return copy;
}
