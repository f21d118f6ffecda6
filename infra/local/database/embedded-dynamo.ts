/** DynamoDB's JSON protocol, answered in this process. It has no port, so no other program can reach it. */
import type { AttributeValue } from 'aws-lambda';
import { DERIVED_TABLE, LOG_TABLE, ROSTER_TABLE } from '../../../functions/store/tables.ts';
import { syncFolder } from '../folder/data-folder.ts';
import { StartError } from '../start-error.ts';
import { UnderWay } from '../under-way.ts';
import { Dynalite, type DynamoError } from './dynalite.ts';

export const TABLE_NAMES = { logTable: 'log', rosterTable: 'roster', derivedTable: 'derived' };

/** An item in DynamoDB's own JSON, as a stream record carries it. */
export type WireItem = Record<string, AttributeValue> & Record<'stream' | 'version', AttributeValue>;

export interface EmbeddedOptions {
  /** Without it, the tables are in memory. */
  path?: string | undefined;
  /** How many writes the database at `path` already holds, so that the count kept beside it can go on. */
  priorWrites?: number;
  /** Runs before the tables of a new database are made. */
  beforeFirstUse?: () => Promise<void>;
  /** Hears of each put, to any table, before any of it is written. */
  beforePut?: (table: string, item: WireItem) => void;
  /** Hears of each item stored in the log: dynalite has no Streams. */
  onCommit?: (item: WireItem) => void;
  /** Hears of the first failure of the storage, such as a full disk. */
  onStorageFault?: (error: Error) => void;
}

export interface EmbeddedDynamo {
  /** One call: its `x-amz-target` header and its body in, and its status and body out. */
  call(target: string, body: string): Promise<readonly [number, object]>;
  engine: Dynalite;
  /** Resolves once the calls that are under way now have ended. */
  callsFinished(): Promise<void>;
  close(): Promise<void>;
}

const READS = ['GetItem', 'BatchGetItem', 'Query', 'Scan', 'DescribeTable'];

export async function startEmbeddedDynamo(options: EmbeddedOptions = {}): Promise<EmbeddedDynamo> {
  const engine = await openTables(options);
  const calls = new UnderWay();
  let storageFault: Error | undefined;

  async function answer(target: string, body: string): Promise<readonly [number, object]> {
    const operation = target.replace(/^\w+\./, '');
    try {
      const input = JSON.parse(body);
      if (storageFault && !READS.includes(operation)) throw storageFault;
      if (operation === 'PutItem') options.beforePut?.(input.TableName, input.Item);
      const output = await engine.run(operation, input);
      if (operation === 'PutItem' && input.TableName === TABLE_NAMES.logTable) options.onCommit?.(input.Item);
      return [200, output];
    } catch (thrown) {
      const error = thrown as DynamoError & { code?: string };
      if (error.statusCode) return [error.statusCode, error.body];
      if (error.code?.startsWith('LEVEL_') && !storageFault) {
        storageFault = error;
        options.onStorageFault?.(error);
      }
      return [500, { __type: 'InternalServerError', message: error.message }];
    }
  }

  return {
    call: (target, body) => calls.track(answer(target, body)),
    engine,
    callsFinished: () => calls.finished(),
    async close() {
      await calls.finished();
      await engine.close();
    },
  };
}

async function openTables({ path, priorWrites, beforeFirstUse }: EmbeddedOptions) {
  const engine = await Dynalite.open(path, priorWrites).catch((error: Error) => {
    const cause = (error.cause ?? error) as NodeJS.ErrnoException;
    throw new StartError(
      cause.code === 'LEVEL_LOCKED'
        ? `The data folder is in use by another reel-ledger serve (${path}). Stop that one, or choose another with --data.`
        : `The database in ${path} cannot be opened: ${cause.message}`,
      { cause },
    );
  });
  try {
    // Opening replaces the file CURRENT, and LevelDB does not sync that.
    if (path) await syncFolder(path);
    if (!(await engine.hasTable(TABLE_NAMES.logTable))) await beforeFirstUse?.();
    await engine.ensureTable(TABLE_NAMES.rosterTable, ROSTER_TABLE);
    await engine.ensureTable(TABLE_NAMES.derivedTable, DERIVED_TABLE);
    await engine.ensureTable(TABLE_NAMES.logTable, LOG_TABLE);
    return engine;
  } catch (error) {
    await engine.close();
    throw error;
  }
}
