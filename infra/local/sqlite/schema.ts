/** How a house is laid out in SQLite. This is a stored format: a change takes a new `FORMAT`, and a migration. */
import { crc32 } from 'node:zlib';
import { ExplainedFault } from '../../../functions/core/faults.ts';
import type { TableName } from '../../../functions/store/tables.ts';
import type { DynamoJson } from '../database/dynamo-json.ts';

/** Kept in `PRAGMA user_version`. */
export const FORMAT = 1;

/**
 * Each row has its item in DynamoDB's JSON, and beside it a copy of the attributes that are keys. SQLite checks its own
 * structure but not the values in it, so each item has a CRC-32 too.
 */
export const SCHEMA = `
  CREATE TABLE house.log (
    stream TEXT NOT NULL, version INTEGER NOT NULL, requestKey TEXT, list TEXT,
    item TEXT NOT NULL, checksum INTEGER NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX house.logByKey ON log (stream, version);
  CREATE INDEX house.byRequestKey ON log (stream, requestKey, version);
  CREATE INDEX house.byList ON log (list, stream, version) WHERE list IS NOT NULL;

  CREATE TABLE house.roster (
    roster TEXT NOT NULL, foldedName TEXT NOT NULL, isBlanked INTEGER NOT NULL DEFAULT 0,
    item TEXT NOT NULL, checksum INTEGER NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX house.rosterByKey ON roster (roster, foldedName) WHERE isBlanked = 0;

  CREATE TABLE house.derived (
    collection TEXT NOT NULL, id TEXT NOT NULL,
    item TEXT NOT NULL, checksum INTEGER NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX house.derivedByKey ON derived (collection, id);

  CREATE TABLE house.outbox (position INTEGER PRIMARY KEY, stream TEXT, name TEXT) STRICT;

  CREATE TABLE house.writes (count INTEGER NOT NULL) STRICT;
  INSERT INTO writes VALUES (0);

  PRAGMA house.user_version = ${FORMAT};`;

/**
 * The roster holds profiles, which must leave no trace once erased. When rows are deleted or change size, SQLite moves
 * their neighbours between pages, and even `secure_delete` leaves copies of those in the pages' unused space. So roster
 * rows are only ever appended, and one that goes is overwritten with spaces where it stands.
 */
export function removalFrom(table: TableName): { remove: string; isPresent: string } {
  return table === 'roster'
    ? {
        remove: `UPDATE roster SET isBlanked = 1, item = format('%*s', octet_length(item), '')`,
        isPresent: 'isBlanked = 0',
      }
    : { remove: `DELETE FROM ${table}`, isPresent: 'TRUE' };
}

interface ItemColumns {
  item: string;
  checksum: number;
}

export function columnsOf(json: DynamoJson): ItemColumns {
  const item = JSON.stringify(json);
  return { item, checksum: crc32(item) };
}

export function itemIn({ item, checksum }: ItemColumns): DynamoJson {
  if (crc32(item) !== checksum) throw new ExplainedFault('The database is damaged: a row does not match its checksum.');
  return JSON.parse(item);
}

/** The files of the database at this path. The write-ahead log has the newest commits, and `shm` is its index. */
export const filesOf = (path: string) => ({ path, wal: `${path}-wal`, shm: `${path}-shm`, writes: `${path}-writes` });
