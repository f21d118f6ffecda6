/** Opens a data folder's database for its one server, if that is safe. A refusal leaves every file as it was. */
import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { counted } from '../../../domain/counted.ts';
import { DamagedDatabase, type DatabaseListeners, type LocalDatabase } from '../database/local-database.ts';
import { wasNeverWritten } from '../leveldb/read-leveldb.ts';
import { isDiskFault } from '../sqlite/connect.ts';
import { openSqlite, removeSqlite } from '../sqlite/open-sqlite.ts';
import { readSqlite } from '../sqlite/read-sqlite.ts';
import { filesOf } from '../sqlite/schema.ts';
import { StartError } from '../start-error.ts';
import type { DataFolder } from './data-folder.ts';
import { behindCheckpoints, checkpointsAhead, checkpointsIn, setAside } from './kept-checkpoints.ts';
import { moveOver, settleMove } from './move-over.ts';

export interface OpenOptions extends DatabaseListeners {
  /** The address of a DynamoDB-compatible server to keep the tables in, in place of SQLite. */
  dynamodb?: string | undefined;
  /** If the newest writes are lost, go on from just before them rather than refuse. */
  acceptLoss?: boolean | undefined;
  notify(message: string): void;
  /** Hears how long work is getting on, many times a second. */
  progress(line: string): void;
}

const RESTORE = 'Nothing was changed. Restore a backup into a new folder';
const NEW_FOLDER = 'start a new house in another folder with --data';

export async function openDatabase(folder: DataFolder, options: OpenOptions): Promise<LocalDatabase> {
  if (folder.restore.isUnderWay()) {
    throw new StartError(`A restore into ${folder.path} has not finished. Wait for it, or run "restore" again.`);
  }
  const lock = await folder.lock();
  try {
    const database = options.dynamodb
      ? await inServer(folder, options.dynamodb, options)
      : await inSqlite(folder, options);
    return { ...database, close: () => database.close().finally(lock.release) };
  } catch (error) {
    lock.undo();
    if (error instanceof StartError) throw error;
    const [{ message }, hint] = [error as Error, isDiskFault(error) ? ' Is the disk full?' : ''];
    throw new StartError(`The database in ${folder.path} cannot be opened: ${message}.${hint}`, { cause: error });
  }
}

async function inSqlite(folder: DataFolder, options: OpenOptions): Promise<LocalDatabase> {
  if (existsSync(folder.tablePrefixPath)) {
    throw new StartError(
      `The house in ${folder.path} is kept in a DynamoDB server. Give --dynamodb, or ${NEW_FOLDER}.`,
    );
  }
  await settleMove(folder);
  if (!folder.hasHouse() && existsSync(folder.levelDbPath) && wasNeverWritten(folder.levelDbPath)) {
    await rm(folder.levelDbPath, { recursive: true });
  }
  const [hasSqlite, hasLevelDb] = [existsSync(folder.databasePath), existsSync(folder.levelDbPath)];
  if (hasSqlite && hasLevelDb) {
    throw new StartError(
      `The data folder has two databases: ${folder.databasePath}, and ${folder.levelDbPath} of an earlier release. Nothing was changed. Move the one that you do not want out of the folder.`,
    );
  }
  if (hasSqlite) await unlessDamaged(folder, options, (windBack) => checkSqlite(folder, windBack));
  else if (hasLevelDb) await unlessDamaged(folder, options, (windBack) => moveToSqlite(folder, windBack, options));
  else await createSqlite(folder);
  return openSqlite(folder.databasePath, options);
}

/** Refuses damage, or where the loss is accepted, keeps a copy of it and does the work again on what is left. */
async function unlessDamaged(folder: DataFolder, options: OpenOptions, work: (windBack: boolean) => Promise<void>) {
  const attempt = (windBack: boolean) =>
    work(windBack).catch((error: unknown) => {
      if (!(error instanceof DamagedDatabase)) throw error;
      const damage = `The database in ${folder.path} is damaged: ${error.message}.`;
      if (!error.canWindBack) throw new StartError(`${damage} ${RESTORE}.`);
      if (options.acceptLoss) return damage;
      throw new StartError(`${damage} ${RESTORE}, or add --accept-loss to give up all that was written from there on.`);
    });
  const damage = await attempt(false);
  if (!damage) return;
  const files = [folder.levelDbPath, ...Object.values(filesOf(folder.databasePath))].filter(existsSync);
  const copy = await folder.copyOut(files, `damaged-${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}`);
  await folder.recovery.begin();
  await attempt(true);
  options.notify(`${damage} The house is now as it was just before that, and the damaged files are kept in ${copy}.`);
}

async function checkSqlite(folder: DataFolder, windBack: boolean): Promise<void> {
  const { storage, close } = readSqlite(folder.databasePath, { isLocked: true, windBack });
  const ahead = await checkpointsIn(folder)
    .then((checkpoints) => checkpointsAhead(checkpoints, storage))
    .finally(close);
  if (windBack) {
    await setAside(folder, ahead);
    await rm(filesOf(folder.databasePath).writes, { force: true });
  } else if (ahead.length > 0) throw new DamagedDatabase(behindCheckpoints(ahead), true);
}

async function moveToSqlite(folder: DataFolder, windBack: boolean, { notify, progress }: OpenOptions) {
  if (!windBack)
    notify(`Checking this folder of an earlier release, to move it to SQLite. It is safe to stop meanwhile.`);
  const commits = await moveOver(folder, { windBack, progress, notify });
  if (windBack) await checkSqlite(folder, windBack);
  notify(
    `Moved ${counted(commits, 'commit')} to ${folder.databasePath}. Every chain checks, so the old files are removed.`,
  );
}

async function createSqlite(folder: DataFolder): Promise<void> {
  if (folder.hasHouse()) {
    throw new StartError(
      `The data folder has a house secret, but its database is gone: ${folder.databasePath}. ${RESTORE}, or ${NEW_FOLDER}.`,
    );
  }
  await folder.beginNewHouse();
  // As a draft, so that a file with the database's name is always a whole one.
  removeSqlite(folder.draftPath);
  const draft = openSqlite(folder.draftPath);
  await draft.purge().finally(draft.close);
  await folder.adoptDraft();
}

async function inServer(folder: DataFolder, url: string, options: OpenOptions): Promise<LocalDatabase> {
  const isKept = existsSync(folder.tablePrefixPath);
  if (!isKept && (folder.hasHouse() || [folder.databasePath, folder.levelDbPath].some(existsSync))) {
    throw new StartError(
      `${folder.path} holds a house with a database of its own. Leave out --dynamodb, or ${NEW_FOLDER}.`,
    );
  }
  // Only now, since the SDK takes longer to load than all the rest.
  const { DynamoServer, newTablePrefix } = await import('../database/dynamodb-server.ts');
  const prefix = isKept ? (await readFile(folder.tablePrefixPath, 'utf8')).trim() : newTablePrefix();
  const server = new DynamoServer(url, prefix);
  try {
    const [missing] = await server.missingTables();
    if (missing && folder.hasHouse()) {
      throw new StartError(
        `${url} has no table ${prefix}${missing}, so it has lost the house in ${folder.path} or never had it. Give the server that has it, or ${NEW_FOLDER}.`,
      );
    }
    if (missing) {
      await folder.writePrivately(folder.tablePrefixPath, `${prefix}\n`);
      await folder.beginNewHouse();
      await server.createMissingTables();
    }
    const database = await server.open(options);
    await checkServer(folder, database, options);
    return database;
  } catch (error) {
    server.close();
    throw error;
  }
}

/** A mock may come back with an earlier state of its tables. */
async function checkServer(folder: DataFolder, { storage }: LocalDatabase, options: OpenOptions): Promise<void> {
  const ahead = await checkpointsAhead(await checkpointsIn(folder), storage);
  if (ahead.length === 0) return;
  const loss = `The house in ${options.dynamodb} has lost commits: ${behindCheckpoints(ahead)}.`;
  if (!options.acceptLoss)
    throw new StartError(`${loss} Nothing was changed. Add --accept-loss to go on without them.`);
  await folder.recovery.begin();
  await setAside(folder, ahead);
  options.notify(loss);
}
