/** A house's tables in SQLite: in a file for `serve`, and in memory for the test kit. */
import { closeSync, openSync, rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { ExplainedFault } from '../../../functions/core/faults.ts';
import type { LogItem } from '../../../functions/core/schema.ts';
import { storageFrom } from '../../../functions/store/tables.ts';
import type { DatabaseListeners, LocalDatabase } from '../database/local-database.ts';
import { saveWriteCount } from '../database/write-count.ts';
import { connect, isDiskFault } from './connect.ts';
import { GroupCommit } from './group-commit.ts';
import { filesOf, SCHEMA } from './schema.ts';
import { SqliteTable, type Writer } from './sqlite-table.ts';

const SETTINGS = `
  -- A commit is one sync of the write-ahead log, and a backup reads beside it.
  PRAGMA house.journal_mode = WAL;
  PRAGMA house.synchronous = FULL;
  -- On macOS, an ordinary sync leaves the drive's own cache unwritten.
  PRAGMA fullfsync = ON;
  -- Space that is freed is overwritten with zeros.
  PRAGMA house.secure_delete = ON;
  -- The log grows while a backup reads, and is then cut back to this many bytes.
  PRAGMA house.journal_size_limit = 8000000;`;

/** A small write may still fit on a disk that is all but full, so this one is as large as a busy group. */
const TRY_ROOM = `
  INSERT INTO outbox (position, name) VALUES (0, format('%*s', 256000, ''));
  DELETE FROM outbox WHERE position = 0;`;

/** Twenty seconds in all, which is within the thirty that a request may take. */
const [PURGE_TRIES, PURGE_RETRY_MS] = [400, 50];

/** Makes the database if there is none. Without a `path`, it is in memory. */
export function openSqlite(path: string | null, { onCommit, notify }: DatabaseListeners = {}): LocalDatabase {
  // SQLite would let other users read the file, and gives its other files the same mode as this one.
  if (path) closeSync(openSync(path, 'a', 0o600));
  const { db, close } = connect(path ?? ':memory:');
  try {
    db.exec(SETTINGS);
    if (db.prepare('PRAGMA house.user_version').get().user_version === 0) db.exec(`BEGIN; ${SCHEMA} COMMIT;`);
  } catch (error) {
    close();
    throw error;
  }

  let isDiskFailing = false;
  const commits: LogItem[] = [];
  const groups = new GroupCommit(db, {
    onCommitted(count) {
      if (path) saveWriteCount(filesOf(path).writes, count);
      for (const item of commits.splice(0)) onCommit?.(item);
    },
    onFailed(error) {
      commits.length = 0;
      if (isDiskFailing || !isDiskFault(error)) return;
      isDiskFailing = true;
      notify?.(
        `The data folder cannot be written (${(error as Error).message}). All that was acknowledged is safe. Free some space, and play goes on.`,
      );
    },
  });

  const addToOutbox = db.prepare('INSERT INTO outbox (stream, name) VALUES (?, ?)');
  const writer: Writer = {
    commit: (change) => groups.commit(change),
    onPut(table, item) {
      if (table === 'roster' && item.settled === false) addToOutbox.run(null, item.foldedName);
      if (table !== 'log') return;
      addToOutbox.run(item.stream, null);
      commits.push(item as LogItem);
    },
  };

  return {
    storage: storageFrom((name) => new SqliteTable(db, name, writer)),

    async readOutbox() {
      const { last } = db.prepare('SELECT max(position) AS last FROM outbox').get();
      const rows = db.prepare('SELECT DISTINCT stream, name FROM outbox').all();
      const clear = () => void db.prepare('DELETE FROM outbox WHERE position <= ?').run(last);
      return {
        streams: rows.flatMap(({ stream }) => stream ?? []),
        names: rows.flatMap(({ name }) => name ?? []),
        clear: async () => (last === null ? undefined : groups.commit(clear)),
      };
    },

    async canWrite() {
      if (!isDiskFailing) return true;
      const [{ status }] = await Promise.allSettled([groups.commit(() => db.exec(TRY_ROOM))]);
      const hasRoom = status === 'fulfilled';
      if (hasRoom && isDiskFailing) notify?.('The data folder can be written again.');
      isDiskFailing = !hasRoom;
      return hasRoom;
    },

    /** The write-ahead log still has the pages as they were. It cannot be emptied while a backup reads from it. */
    async purge() {
      for (let tries = 0; tries < PURGE_TRIES; tries++) {
        if (!db.prepare('PRAGMA house.wal_checkpoint(TRUNCATE)').get().busy) return;
        await setTimeout(PURGE_RETRY_MS);
      }
      throw new ExplainedFault('Another program, such as a backup, is still reading the database.');
    },

    close: () => groups.finished().then(close),
  };
}

export function removeSqlite(path: string): void {
  for (const file of Object.values(filesOf(path))) rmSync(file, { force: true });
}
