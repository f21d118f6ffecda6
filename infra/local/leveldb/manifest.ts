/** Reads LevelDB's manifest: a list of edits that together say which files make up the database. */
import { listIn } from '../../../domain/list-in.ts';
import { FieldReader } from './encoding.ts';
import { readRecords } from './records.ts';

export interface Manifest {
  /** The numbers of the table files in use. Within a run, each file's keys come after those of the one before. */
  runs: number[][];
  /** This log and any later one hold the writes that no table has yet. It is 0 before the first log is made. */
  logNumber: number;
  /** How many writes had been made when that log became the oldest in use. */
  writes: number;
}

type Tables = Map<number, { number: number; level: number; firstKey: Buffer }>;

const TAG = { comparator: 1, log: 2, writes: 4, compaction: 5, removed: 6, added: 7 };

/** Null if it is damaged. */
export function readManifest(file: Buffer): Manifest | null {
  const { records, rest } = readRecords(file);
  if (rest === 'damaged') return null;
  const tables: Tables = new Map();
  let oldestLog: Omit<Manifest, 'runs'> | undefined;
  for (const { data } of records) {
    const { logNumber, writes = 0 } = applyEdit(new FieldReader(data), tables);
    if (logNumber !== undefined && logNumber !== oldestLog?.logNumber) oldestLog = { logNumber, writes };
  }
  return oldestLog ? { runs: runsOf(tables), ...oldestLog } : null;
}

/** The files of level 0 overlap, so each is a run. Each higher level is one. */
function runsOf(tables: Tables): number[][] {
  const runs = new Map<string, number[]>();
  const inOrder = [...tables.values()].sort((a, b) => a.firstKey.compare(b.firstKey) || a.number - b.number);
  for (const { number, level } of inOrder) listIn(runs, level === 0 ? `file ${number}` : `level ${level}`).push(number);
  return [...runs.values()];
}

function applyEdit(fields: FieldReader, tables: Tables): Partial<Manifest> {
  const edit: Partial<Manifest> = {};
  while (fields.hasMore) {
    const tag = fields.varint();
    // Every entry starts with a number. For an entry about a table it is the level.
    const value = fields.varint();
    if (tag === TAG.log) edit.logNumber = value;
    else if (tag === TAG.writes) edit.writes = value;
    else if (tag === TAG.comparator) fields.bytes(value);
    else if (tag === TAG.compaction) fields.bytes();
    else if (tag === TAG.removed) tables.delete(fields.varint());
    else if (tag === TAG.added) {
      const [number, _size, firstKey, _lastKey] = [fields.varint(), fields.varint(), fields.bytes(), fields.bytes()];
      // Its last eight bytes say which write of the key it is.
      tables.set(number, { number, level: value, firstKey: firstKey.subarray(0, -8) });
    }
  }
  return edit;
}
