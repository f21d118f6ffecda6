/**
 * Moves a data folder of format 1 or 2 from LevelDB to SQLite. The rows are copied to a draft, and the draft is read
 * back and checked. Only then is anything else changed, so a move that fails or is killed simply starts again.
 */
import { existsSync } from 'node:fs';
import { readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { counted } from '../../../domain/counted.ts';
import { DerivedTable } from '../../../functions/core/derived-table.ts';
import { DamagedLog } from '../../../functions/core/faults.ts';
import { Journal } from '../../../functions/core/journal/journal.ts';
import { LogTable } from '../../../functions/core/log-table.ts';
import { type Storage, TABLE_NAMES } from '../../../functions/store/tables.ts';
import { loadRows } from '../database/load-rows.ts';
import { DamagedDatabase, type StoredTables } from '../database/local-database.ts';
import { LEVELDB_FILE } from '../leveldb/read-leveldb.ts';
import { openSqlite, removeSqlite } from '../sqlite/open-sqlite.ts';
import { readSqlite } from '../sqlite/read-sqlite.ts';
import { type DataFolder, syncFolder } from './data-folder.ts';
import { readReleasedTables } from './folder-tables.ts';
import { behindCheckpoints, checkpointsAhead, checkpointsIn } from './kept-checkpoints.ts';
import { LogCheck } from './log-check.ts';

interface MoveOptions {
  /** Takes the house as it was just before its newest writes were lost. */
  windBack: boolean;
  progress(line: string): void;
  notify(message: string): void;
}

/** Gives the number of commits. Throws `DamagedDatabase`. */
export async function moveOver(folder: DataFolder, options: MoveOptions): Promise<number> {
  const { windBack, progress, notify } = options;
  const source = readReleasedTables(folder, folder.levelDbPath, windBack);
  let commits: number;
  try {
    removeSqlite(folder.draftPath);
    await copyRows(source, folder.draftPath, progress);
    commits = await checkDraft(folder, options);
    // The earlier release was killed in its first start, before it made a secret.
    if (commits === 0 && !folder.hasHouse()) await folder.beginNewHouse();
    // An accepted loss left these copies of the whole database, which no erasure would reach.
    for (const name of (await readdir(folder.path)).filter((name) => name.startsWith('dynamodb-damaged-'))) {
      const copy = await folder.copyOut([join(folder.path, name)], name);
      await rm(join(folder.path, name), { recursive: true });
      notify(`${name} may hold erased profiles, so it is now outside the data folder, in ${copy}.`);
    }
  } catch (error) {
    removeSqlite(folder.draftPath);
    throw error instanceof DamagedLog ? new DamagedDatabase(error.message.replace(/\.$/, '')) : error;
  } finally {
    source.close();
  }
  // First, so that a move which is killed never leaves two databases that both look current.
  await rename(folder.levelDbPath, folder.retiredPath);
  await syncFolder(folder.path);
  await folder.adoptDraft();
  await settleMove(folder);
  return commits;
}

/** Finishes a move that has put its database in place, and undoes one that was killed just before that. */
export async function settleMove(folder: DataFolder): Promise<void> {
  if (!existsSync(folder.retiredPath)) return;
  if (!existsSync(folder.databasePath)) return rename(folder.retiredPath, folder.levelDbPath);
  // By name first, since the folder may be a link, and removing that would leave them where it leads.
  const files = (await readdir(folder.retiredPath)).filter((name) => LEVELDB_FILE.test(name));
  for (const name of files) await rm(join(folder.retiredPath, name));
  for (const path of [folder.runningPath, folder.retiredPath]) await rm(path, { recursive: true, force: true });
}

async function copyRows(source: StoredTables, path: string, progress: MoveOptions['progress']): Promise<void> {
  function* rows() {
    for (const table of TABLE_NAMES) for (const row of source.rowsOf(table)) yield { table, row };
  }
  // Every stream goes into its outbox, so the house then makes whatever the earlier release had not, such as a journal.
  const draft = openSqlite(path);
  try {
    await loadRows(rows(), draft.storage, (count) => progress(`Moving: ${counted(count, 'row')} copied`));
    // Everything is then in the one file that is renamed.
    await draft.purge();
  } finally {
    await draft.close();
  }
}

async function checkDraft(folder: DataFolder, { windBack, progress }: MoveOptions): Promise<number> {
  const [draft, log] = [readSqlite(folder.draftPath, { isLocked: true }), new LogCheck()];
  try {
    for (const row of draft.rowsOf('log')) {
      log.add(row);
      progress(`Moving: ${counted(log.commits, 'commit')} checked`);
    }
    await checkJournal(draft.storage);
    const ahead = await checkpointsAhead(await checkpointsIn(folder), draft.storage);
    if (ahead.length > 0 && !windBack) throw new DamagedDatabase(behindCheckpoints(ahead), true);
    return log.commits;
  } finally {
    draft.close();
  }
}

/** A chain that lost its end is still a chain, but the journal names the commits that it should have. */
async function checkJournal(storage: Storage): Promise<void> {
  const [journal, log] = [new Journal(new DerivedTable(storage.derived)), new LogTable(storage.log)];
  for (let index = 0, hasMore = true; hasMore; ) {
    const page = await journal.read(index, 100);
    for (const { stream, to, hash } of page.rows.flatMap(({ commits }) => commits)) {
      const isSame = (await log.hashAt({ stream, version: to })) === hash;
      if (!isSame) throw new DamagedLog(`Version ${to} of ${stream} is not the commit that the journal names.`);
    }
    [index, hasMore] = [index + page.rows.length, page.hasMore];
  }
}
