/**
 * dynalite's engine, without its HTTP server. That server lets anyone in, and ends the process when a
 * client hangs up or the disk fails. This file is the only one that knows dynalite's insides, which is
 * why its version is pinned.
 */
import { createRequire } from 'node:module';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { TableDefinition } from '../../../functions/store/tables.ts';
import { SyncedWrites, type Write } from '../leveldb/synced-writes.ts';
import { type LevelReader, WriteNotes } from '../leveldb/write-notes.ts';

const require = createRequire(import.meta.url);

interface Store {
  db: LevelReader & {
    open(): Promise<void>;
    close(): Promise<void>;
    values(options: object): { close(): Promise<void>; return?: () => Promise<void> };
    // What abstract-level calls once it has encoded the key and the value.
    _put(key: string, value: string): Promise<void>;
    _del(key: string): Promise<void>;
    _batch(writes: Write[], options: object): Promise<void>;
  };
  getTable(name: string, ...rest: unknown[]): void;
  tableDb: {
    get(name: string, done: (error: Error | null, table?: { TableStatus: string }) => void): void;
    del(name: string, done: (error: Error | null) => void): void;
  };
}

/** How dynalite reports what DynamoDB would answer with an error. Anything else is a fault of the storage. */
export interface DynamoError extends Error {
  statusCode: number;
  body: object;
}

const OPERATIONS = [
  'GetItem',
  'PutItem',
  'DeleteItem',
  'Query',
  'Scan',
  'BatchGetItem',
  'UpdateItem',
  'CreateTable',
  'DescribeTable',
];

const MAX_CREATION_POLLS = 1000;

export class Dynalite {
  private constructor(
    private readonly store: Store,
    private readonly writes: SyncedWrites | null,
  ) {}

  /** In memory without a `path`. Rejects with LevelDB's own error, whose cause says if the folder is locked. */
  static async open(path?: string, priorWrites = 0): Promise<Dynalite> {
    const store: Store = require('dynalite/db').create({ path, createTableMs: 0 });
    await store.db.open();

    // It ends a query by calling `return()`, which these iterators lack, and so leaks about 15 KB each time.
    const values = store.db.values.bind(store.db);
    store.db.values = (options) => {
      const iterator = values(options);
      iterator.return = () => iterator.close();
      return iterator;
    };
    keepTablesInMemory(store);
    return new Dynalite(store, path === undefined ? null : syncWrites(store, path, priorWrites));
  }

  /** Runs one operation of the DynamoDB API, such as `PutItem`, on its JSON request. */
  async run(operation: string, request: unknown): Promise<object> {
    if (!OPERATIONS.includes(operation)) {
      const body = { __type: 'com.amazon.coral.service#UnknownOperationException' };
      throw Object.assign(new Error(operation), { statusCode: 400, body });
    }
    const file = operation.charAt(0).toLowerCase() + operation.slice(1);
    const { checkTypes, checkValidations } = require('dynalite/validations');
    const { types, custom } = require(`dynalite/validations/${file}`);
    const checked = checkTypes(request, types);
    checkValidations(checked, types, custom, this.store);
    return promisify(require(`dynalite/actions/${file}`))(this.store, checked);
  }

  openNotes(): Promise<WriteNotes> {
    if (!this.writes) throw new Error('A database in memory keeps no notes.');
    return WriteNotes.open(this.store.db, this.writes);
  }

  async hasTable(name: string): Promise<boolean> {
    return (await promisify(this.store.tableDb.get)(name))?.TableStatus === 'ACTIVE';
  }

  async ensureTable(name: string, definition: TableDefinition): Promise<void> {
    if (await this.hasTable(name)) return;
    // A kill during the first start would leave it "creating" for ever.
    await promisify(this.store.tableDb.del)(name);
    await this.run('CreateTable', createTableRequest(name, definition));
    for (let polls = 0; polls < MAX_CREATION_POLLS; polls++) {
      if (await this.hasTable(name)) return;
      await setTimeout(2);
    }
    throw new Error(`The table ${name} did not become active.`);
  }

  async close(): Promise<void> {
    await this.writes?.finish();
    await this.store.db.close();
  }
}

/** dynalite reads a table's definition from the disk for every call. Ours never change once they are active. */
function keepTablesInMemory(store: Store): void {
  type Done = (error: Error | null, table?: object) => void;
  const [read, tables] = [store.getTable, new Map<string, object>()];
  store.getTable = (name, ...rest) => {
    // Only calls on items leave out the argument that asks for a table whatever its status.
    if (rest.length > 1) return read(name, ...rest);
    const [done, known] = [rest[0] as Done, tables.get(name)];
    if (known) return done(null, known);
    read(name, (error: Error | null, table?: object) => {
      if (table) tables.set(name, table);
      done(error, table);
    });
  };
}

/**
 * dynalite never syncs, so its writes are sent through a group commit. It writes an item's index rows and then
 * the item, so the rows can wait for the item: one sync covers both, and no item is ever stored without its rows.
 */
function syncWrites({ db }: Store, path: string, priorWrites: number): SyncedWrites {
  const writes = new SyncedWrites((batch, options) => db._batch(batch, options), path, priorWrites);
  const send = async (write: Write) => (write.key.startsWith('index-') ? writes.defer(write) : writes.write(write));
  db._put = (key, value) => send({ type: 'put', key, value });
  db._del = (key) => send({ type: 'del', key });
  return writes;
}

function createTableRequest(name: string, table: TableDefinition): object {
  const keySchema = ({ partitionKey, sortKey }: Omit<TableDefinition, 'indexes'>) => [
    { AttributeName: partitionKey.name, KeyType: 'HASH' },
    { AttributeName: sortKey.name, KeyType: 'RANGE' },
  ];
  const indexes = (scope: string) => {
    const found = table.indexes.filter((index) => index.scope === scope);
    if (found.length === 0) return undefined;
    return found.map((index) => ({
      IndexName: index.name,
      KeySchema: keySchema(index),
      Projection: { ProjectionType: 'KEYS_ONLY' },
    }));
  };
  const keys = [table, ...table.indexes].flatMap(({ partitionKey, sortKey }) => [partitionKey, sortKey]);
  const types = new Map(keys.map((key) => [key.name, key.type]));
  return {
    TableName: name,
    BillingMode: 'PAY_PER_REQUEST',
    KeySchema: keySchema(table),
    AttributeDefinitions: [...types].map(([AttributeName, AttributeType]) => ({ AttributeName, AttributeType })),
    LocalSecondaryIndexes: indexes('local'),
    GlobalSecondaryIndexes: indexes('global'),
  };
}
