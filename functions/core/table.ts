/**
 * The storage port: all that is asked of a database. It needs no transaction, update or scan. DynamoDB is behind
 * it on AWS, SQLite on one machine, and memory in the simulation. One contract test holds the three to it.
 */

/** A read sees every write that ended before it began. Only a global index may trail by a moment. */
export interface Table<Item = AnyItem, KeyName extends keyof Item = keyof Item> {
  /** What the database calls it. */
  readonly name: string;
  get(key: Pick<Item, KeyName>): Promise<Item | null>;
  /** Those that exist, in any order. No key may be given twice. */
  getMany(keys: Pick<Item, KeyName>[]): Promise<Item[]>;
  /**
   * False if the condition failed. That may be against this same put, sent again after its answer was lost. A put that
   * rejects may still land. Once `signal` is aborted it is not sent, nor sent again.
   */
  put(item: Item, condition?: Condition<Item>, signal?: AbortSignal): Promise<boolean>;
  /** With no condition, in any order, and not all or none. No key may be given twice. */
  putMany(items: Item[]): Promise<void>;
  delete(key: Pick<Item, KeyName>, condition?: Condition<Item>): Promise<boolean>;
  /** Up to `limit` items of one partition. A page may end early, but is empty only at the end. */
  range(range: Range<Item>, limit: number): Promise<ItemPage<Item>>;
  /** The same from an index, which holds only keys. Rows with the same sort key come in an order of its own. */
  indexRange(index: string, range: Range<Item>, limit: number): Promise<ItemPage<Pick<Item, KeyName>>>;
}

export type AnyItem = Record<string, unknown>;
type KeyValue = string | number;

/** What must be true of the stored item. One that does not exist lacks every attribute. */
export type Condition<Item = AnyItem> =
  { lacks: keyof Item & string; orIsBelow?: number } | { has: keyof Item & string; equalTo: KeyValue };

/** Numbers sort by size, and text by its UTF-8 bytes. */
export interface Range<Item = AnyItem> {
  partition: string;
  /** Both ends are included, and the first must not be above the last. A prefix must not be empty. */
  sortKey?: { between: [first: KeyValue, last: KeyValue] } | { prefix: string } | undefined;
  /** Goes on after the item with these keys: the table's, and the index's if there is one. They must be within the range. */
  after?: Partial<Item> | undefined;
  descending?: boolean | undefined;
}

export interface ItemPage<Row> {
  rows: Row[];
  /** A table need not look ahead, so after a full page this may be true though no more follow. */
  hasMore: boolean;
}

/** Asks for one more than `limit`, so that a list which ends exactly here does not cost its reader another request. */
export async function pageOf<Row>(
  limit: number,
  read: (limit: number) => Promise<ItemPage<Row>>,
): Promise<ItemPage<Row>> {
  const { rows, hasMore } = await read(limit + 1);
  return { rows: rows.slice(0, limit), hasMore: hasMore || rows.length > limit };
}

/** For a database that has no conditions of its own. */
export function conditionHolds(condition: Condition | undefined, stored: AnyItem | null): boolean {
  if (!condition) return true;
  if ('has' in condition) return stored?.[condition.has] === condition.equalTo;
  const value = stored?.[condition.lacks];
  return value === undefined || (condition.orIsBelow !== undefined && Number(value) < condition.orIsBelow);
}
