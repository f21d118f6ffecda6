/** The storage port on SQLite. */
import type { DatabaseSyncInstance, StatementSyncInstance } from '@photostructure/sqlite';
import type { Keys } from '../../../functions/core/schema.ts';
import {
  type AnyItem,
  type Condition,
  conditionHolds,
  type ItemPage,
  type Range,
  type Table,
} from '../../../functions/core/table.ts';
import { indexNamed, keyNamesOf, TABLES, type TableName } from '../../../functions/store/tables.ts';
import { type DynamoJson, fromDynamoJson, toDynamoJson } from '../database/dynamo-json.ts';
import { columnsOf, itemIn, removalFrom } from './schema.ts';

export interface Writer {
  /** Runs the change in a transaction, and resolves once that is on the disk. */
  commit<Result>(change: () => Result): Promise<Result>;
  /** Runs in the transaction of each put. */
  onPut(table: TableName, item: AnyItem): void;
}

/** As on DynamoDB, so that a page of large commits takes little memory. */
const MAX_PAGE_CHARACTERS = 2 ** 20;

export class SqliteTable implements Table {
  private readonly statements = new Map<string, StatementSyncInstance>();
  private readonly table = TABLES[this.name];
  private readonly keyNames = keyNamesOf(this.table);
  private readonly columnNames = keyNamesOf(this.table, ...this.table.indexes);
  private readonly sql: Record<'from' | 'get' | 'remove' | 'insert', string>;

  constructor(
    private readonly db: DatabaseSyncInstance,
    readonly name: TableName,
    private readonly writer: Writer,
  ) {
    const { remove, isPresent } = removalFrom(name);
    const hasKey = `(${this.keyNames}) = (${marks(this.keyNames)})`;
    this.sql = {
      from: `FROM ${name} WHERE ${isPresent}`,
      get: `SELECT item, checksum FROM ${name} WHERE ${isPresent} AND ${hasKey}`,
      remove: `${remove} WHERE ${isPresent} AND ${hasKey}`,
      insert: `INSERT INTO ${name} (${this.columnNames}, item, checksum) VALUES (${marks(this.columnNames)}, ?, ?)`,
    };
  }

  async get(key: AnyItem): Promise<AnyItem | null> {
    return this.read(key);
  }

  async getMany(keys: AnyItem[]): Promise<AnyItem[]> {
    return keys.map((key) => this.read(key)).filter((item) => item !== null);
  }

  async put(item: AnyItem, condition?: Condition, signal?: AbortSignal): Promise<boolean> {
    signal?.throwIfAborted();
    const { item: text, checksum } = columnsOf(toDynamoJson(item));
    return this.writer.commit(() => {
      if (!this.removeIf(item, condition)) return false;
      this.statement(this.sql.insert).run(...valuesOf(item, this.columnNames), text, checksum);
      this.writer.onPut(this.name, item);
      return true;
    });
  }

  async putMany(items: AnyItem[]): Promise<void> {
    await Promise.all(items.map((item) => this.put(item)));
  }

  delete(key: AnyItem, condition?: Condition): Promise<boolean> {
    return this.writer.commit(() => this.removeIf(key, condition));
  }

  async range(range: Range, limit: number): Promise<ItemPage<AnyItem>> {
    const rows: AnyItem[] = [];
    let characters = 0;
    for (const row of this.select('item, checksum', this.table, range)) {
      characters += row.item.length;
      const isFull = rows.push(fromDynamoJson(itemIn(row))) === limit || characters >= MAX_PAGE_CHARACTERS;
      if (isFull) return { rows, hasMore: true };
    }
    return { rows, hasMore: false };
  }

  async indexRange(name: string, range: Range, limit: number): Promise<ItemPage<AnyItem>> {
    const index = indexNamed(this.table, name);
    const rows: AnyItem[] = [];
    const names = keyNamesOf(index, this.table);
    for (const row of this.select(`json_array(${names}) AS keys`, index, range)) {
      const values = JSON.parse(row.keys);
      const keys = Object.fromEntries(names.map((each, place) => [each, values[place]]));
      if (rows.push(keys) === limit) return { rows, hasMore: true };
    }
    return { rows, hasMore: false };
  }

  /** Every item, in the order of the keys. */
  *scan(): Generator<DynamoJson> {
    const everything = this.statement(`SELECT item, checksum ${this.sql.from} ORDER BY ${this.keyNames}`);
    for (const row of everything.iterate()) yield itemIn(row);
  }

  private read(key: AnyItem): AnyItem | null {
    const row = this.statement(this.sql.get).get(...valuesOf(key, this.keyNames));
    return row ? fromDynamoJson(itemIn(row)) : null;
  }

  /** False if the condition fails. */
  private removeIf(key: AnyItem, condition: Condition | undefined): boolean {
    const stored = this.read(key);
    if (!conditionHolds(condition, stored)) return false;
    if (stored) this.statement(this.sql.remove).run(...valuesOf(key, this.keyNames));
    return true;
  }

  /** SQLite finds each row as it is asked for, so a reader that stops early pays for no more. */
  private select(columns: string, keys: Keys, { partition, sortKey, after, descending }: Range) {
    const [partitionName = '', ...order] = keyNamesOf(keys, this.table);
    const tests: [sql: string, ...values: unknown[]][] = [
      [`${partitionName} = ${marks([partitionName])}`, bound(partition)],
    ];
    if (sortKey) {
      const [column, mark] = [order[0], marks(order.slice(0, 1))];
      const [first, last] = ('prefix' in sortKey ? endsOf(sortKey.prefix) : sortKey.between).map(bound);
      tests.push(
        first === last ? [`${column} = ${mark}`, first] : [`${column} BETWEEN ${mark} AND ${mark}`, first, last],
      );
    }
    if (after) tests.push([`(${order}) ${descending ? '<' : '>'} (${marks(order)})`, ...valuesOf(after, order)]);
    const where = tests.map(([sql]) => sql).join(' AND ');
    const orderBy = order.map((name) => (descending ? `${name} DESC` : name));
    const query = this.statement(`SELECT ${columns} ${this.sql.from} AND ${where} ORDER BY ${orderBy}`);
    return query.iterate(...tests.flatMap(([, ...values]) => values));
  }

  /** Each is kept, which saves preparing it again. An iterator needs that too: it does not keep its statement alive. */
  private statement(sql: string): StatementSyncInstance {
    const statement = this.statements.get(sql) ?? this.db.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }
}

/** No UTF-8 has the byte 255, so it sorts after every character. */
const endsOf = (prefix: string) => [prefix, Buffer.concat([Buffer.from(prefix), Buffer.of(255)])];

/** The binding cuts text off at a NUL, so such text goes as bytes, which SQLite casts back. */
const bound = (value: unknown) => (typeof value === 'string' && value.includes('\0') ? Buffer.from(value) : value);
const marks = (names: string[]) => names.map((name) => (name === 'version' ? '?' : 'CAST(? AS TEXT)')).join();
const valuesOf = (item: AnyItem, names: string[]) => names.map((name) => bound(item[name] ?? null));
