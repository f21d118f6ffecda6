/**
 * Reads the tables of a data folder of format 1 or 2, which dynalite kept in LevelDB. LevelDB itself cannot be used for
 * this: it rewrites a folder as it opens it, skips what it cannot read without an error, and then deletes those files.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DamagedDatabase, type StoredTables } from '../database/local-database.ts';
import { readWriteCount } from '../database/write-count.ts';
import { FieldReader, PUT, type Write } from './encoding.ts';
import { type Manifest, readManifest } from './manifest.ts';
import { byKeyNewestFirst, newestValues } from './merge.ts';
import { readRecords } from './records.ts';
import { isTableIntact, writesInTable } from './table.ts';

interface ReadOptions {
  /** A clean stop leaves no write unfinished, so one that is unfinished was cut. */
  stoppedCleanly: boolean;
  /** Takes the database as it was just before damage to its newest writes. */
  windBack?: boolean;
}

/** The names that LevelDB gives its files, and that of the count of writes. */
export const LEVELDB_FILE = /^(CURRENT|LOCK|LOG(\.old)?|WRITES|MANIFEST-\d+|\d+\.(log|ldb|dbtmp))$/;

/** True if LevelDB was killed as it made the folder, before any write. */
export const wasNeverWritten = (path: string) =>
  readdirSync(path).every((name) => LEVELDB_FILE.test(name) && !/^CURRENT$|\.(log|ldb)$/.test(name));

const fileName = (number: number, extension: string) => `${String(number).padStart(6, '0')}.${extension}`;

/** Throws `DamagedDatabase`. No server may be using the folder. */
export function readLevelDb(path: string, options: ReadOptions): StoredTables {
  const read = (name: string) => readFileSync(join(path, name));
  const { manifest, logs } = checkFiles(readdirSync(path), read);

  const logged: Write[] = [];
  try {
    for (const write of writesInLogs(path, logs, manifest, options)) logged.push(write);
  } catch (error) {
    if (!(error instanceof DamagedDatabase && options.windBack)) throw error;
  }
  logged.sort(byKeyNewestFirst);

  function* writesIn(tables: number[]) {
    for (const table of tables) yield* writesInTable(read(fileName(table, 'ldb')));
  }
  return {
    *rowsOf(table) {
      const runs = [logged.values(), ...manifest.runs.map(writesIn)];
      for (const value of newestValues(runs, `item-${table}~`)) yield JSON.parse(value.toString());
    },
    close() {},
  };
}

function checkFiles(names: string[], read: (name: string) => Buffer): { manifest: Manifest; logs: string[] } {
  const manifests = names.filter((name) => name.startsWith('MANIFEST-'));
  const hint = manifests.length === 1 ? ` (it should hold the one line "${manifests[0]}")` : '';
  if (!names.includes('CURRENT')) throw new DamagedDatabase(`CURRENT is missing${hint}`);
  const current = /^(MANIFEST-\d+)\n$/.exec(String(read('CURRENT')))?.[1];
  if (!current) throw new DamagedDatabase(`CURRENT does not name a manifest${hint}`);
  if (!names.includes(current)) throw new DamagedDatabase(`${current}, which CURRENT names, is missing`);
  const manifest = readManifest(read(current));
  if (!manifest) throw new DamagedDatabase(`${current} is cut short or corrupt`);

  const tables = manifest.runs.flat().map((number) => fileName(number, 'ldb'));
  const oldestLog = manifest.logNumber > 0 ? [fileName(manifest.logNumber, 'log')] : [];
  // Not even a missing log can be wound back: a manifest that lost its end looks the same, and then tables are at stake.
  const missing = [...tables, ...oldestLog].find((name) => !names.includes(name));
  if (missing) throw new DamagedDatabase(`${missing}, which ${current} lists, is missing`);
  const corrupt = tables.find((table) => !isTableIntact(read(table)));
  if (corrupt) throw new DamagedDatabase(`${corrupt} is cut short or corrupt`);

  const numbers = names.filter((name) => /^\d+\.log$/.test(name)).map((name) => Number.parseInt(name, 10));
  const logs = numbers.filter((number) => number >= manifest.logNumber).sort((a, b) => a - b);
  return { manifest, logs: logs.map((number) => fileName(number, 'log')) };
}

/** Each record is a batch of writes. It starts with the serial number of its first, and how many it has. */
function* writesInLogs(path: string, logs: string[], { writes }: Manifest, { stoppedCleanly }: ReadOptions) {
  // A folder of format 1 has no count.
  const acknowledged = readWriteCount(join(path, 'WRITES'));
  for (const log of logs) {
    const damaged = (fault: string) => new DamagedDatabase(`${log} ${fault}`, true);
    const { records, readableBytes, rest } = readRecords(readFileSync(join(path, log)));
    for (const { offset, data } of records) {
      const first = Number(data.readBigUInt64LE(0));
      if (first > writes + 1) throw damaged(`goes on at byte ${offset} after writes that are missing`);
      writes = first - 1;
      for (const fields = new FieldReader(data.subarray(12)); fields.hasMore; ) {
        const [type, key] = [fields.varint(), fields.bytes().toString('latin1')];
        yield { key, serial: ++writes, value: type === PUT ? fields.bytes() : null };
      }
    }
    if (rest === 'damaged') throw damaged(`is corrupt at byte ${readableBytes}`);
    const isCut = acknowledged === null ? stoppedCleanly && rest === 'torn' : writes < acknowledged;
    if (isCut && log === logs.at(-1)) throw damaged(`is cut short: the writes after byte ${readableBytes} are gone`);
  }
}
