/** Every read and write of the log table. Only `versionAt` costs more as a stream grows. */
import type { Commit } from '../../domain/ledger/commit.ts';
import type { StoredAggregate } from './codecs/codec.ts';
import { conditionHeld, type Database, firstRows, type Item, type ItemPage, queryPage } from './database.ts';
import { checkedCommitFrom, commitFrom, DamagedCommit, type Entry, entryFrom, type LogItem } from './entry.ts';
import { KEY_INDEX, LIST_INDEX, type ListName } from './tables.ts';

export type Place = Pick<LogItem, 'stream' | 'version'>;

/** The versions from `first` to `last`, both included. */
export interface VersionRange {
  first: number;
  last: number;
  descending: boolean;
}

/** Above any version, and low enough to count from. */
export const LAST_VERSION = 2 ** 52;

/** A key has one row, and one more for each crash that left a row without its item. */
const MAX_ROWS_PER_KEY = 100;

export class LogTable {
  constructor(
    private readonly db: Database,
    private readonly tableName: string,
  ) {}

  /** The one write of a command. False if the version is taken. */
  append(item: LogItem, signal?: AbortSignal): Promise<boolean> {
    signal?.throwIfAborted();
    const put = { TableName: this.tableName, Item: item, ConditionExpression: 'attribute_not_exists(version)' };
    return conditionHeld(this.db.put(put, signal));
  }

  /** The newest entry is the state: one read unit, at the millionth commit as at the first. */
  async newest<State, Event>(
    aggregate: StoredAggregate<State, Event>,
    stream: string,
  ): Promise<Entry<State, Event> | null> {
    const item = await this.newestItem(stream);
    return item && entryFrom(aggregate, item);
  }

  async entryAt<State, Event>(
    aggregate: StoredAggregate<State, Event>,
    place: Place,
  ): Promise<Entry<State, Event> | null> {
    const item = await this.itemAt(place);
    return item && entryFrom(aggregate, item);
  }

  async commitAt<Event>(place: Place): Promise<Commit<Event> | null> {
    const item = await this.itemAt(place);
    return item && checkedCommitFrom<Event>(item);
  }

  /** The embedded database writes index rows before their item, so each row is confirmed against its item. */
  async findByKey<State, Event>(
    aggregate: StoredAggregate<State, Event>,
    stream: string,
    requestKey: string,
  ): Promise<Entry<State, Event> | null> {
    let start: Item | undefined;
    for (let page = 0; page < MAX_ROWS_PER_KEY; page++) {
      const { Items, LastEvaluatedKey } = await firstRows(this.db, {
        ...this.consistentQuery(stream, 'AND requestKey = :key', { ':key': requestKey }),
        IndexName: KEY_INDEX,
        ExclusiveStartKey: start,
      });
      for (const row of Items as Place[]) {
        const item = await this.itemAt(row);
        if (item?.requestKey === requestKey) return entryFrom(aggregate, item);
      }
      if (!LastEvaluatedKey) return null;
      start = LastEvaluatedKey;
    }
    throw new Error(`${stream} has over ${MAX_ROWS_PER_KEY} index rows for one key.`);
  }

  async items(stream: string, range: VersionRange, limit: number): Promise<ItemPage<LogItem>> {
    if (range.first > range.last) return { rows: [], hasMore: false };
    const query = {
      ...this.consistentQuery(stream, 'AND version BETWEEN :first AND :last', {
        ':first': range.first,
        ':last': range.last,
      }),
      ScanIndexForward: !range.descending,
    };
    return queryPage<LogItem>(this.db, query, limit);
  }

  async commits<Event>(stream: string, range: VersionRange, limit: number): Promise<ItemPage<Commit<Event>>> {
    const { rows, hasMore } = await this.items(stream, range, limit);
    return { rows: rows.map((item) => commitFrom<Event>(item)), hasMore };
  }

  async newestTime(stream: string): Promise<string | null> {
    const item = await this.newestItem(stream);
    return item && commitFrom(item).at;
  }

  async hashAt(place: Place): Promise<string> {
    const item = await this.itemAt(place);
    if (!item) throw new DamagedCommit(`Version ${place.version} of ${place.stream} is missing from the log.`);
    return item.hash;
  }

  /**
   * The version in force at a time, or 0 before the first. It bisects, in 22 reads at most, so times must not go
   * back within the versions searched: by default all, and otherwise those above `byThen` and below `later`.
   */
  async versionAt(stream: string, atMs: number, byThen = 0, later = LAST_VERSION): Promise<number> {
    const isByThen = (item: LogItem | null) => item !== null && Date.parse(commitFrom(item).at) <= atMs;
    if (later === LAST_VERSION) {
      const newest = await this.newestItem(stream);
      if (!newest || isByThen(newest)) return newest?.version ?? 0;
      later = newest.version;
    }
    while (later - byThen > 1) {
      const version = Math.floor((byThen + later) / 2);
      if (isByThen(await this.itemAt({ stream, version }))) byThen = version;
      else later = version;
    }
    return byThen;
  }

  /** A page of a sparse list. It may trail by a moment, and each row is confirmed against its item. */
  async list(list: ListName, after: Place | null, limit: number): Promise<{ items: LogItem[]; next: Place | null }> {
    const { places, next } = await this.placesIn(list, after, limit);
    const items = await Promise.all(places.map((place) => this.itemAt(place)));
    return { items: items.filter((item): item is LogItem => item?.list === list), next };
  }

  /** The same from the index alone. In the embedded database, a crash can leave a row there that has no item. */
  async placesIn(list: ListName, after: Place | null, limit: number): Promise<{ places: Place[]; next: Place | null }> {
    const query = {
      TableName: this.tableName,
      IndexName: LIST_INDEX,
      KeyConditionExpression: '#list = :list',
      ExpressionAttributeNames: { '#list': 'list' },
      ExpressionAttributeValues: { ':list': list },
      ExclusiveStartKey: after ? { list, stream: after.stream, version: after.version } : undefined,
    };
    const { rows, hasMore } = await queryPage<Place>(this.db, query, limit);
    const places = rows.map(({ stream, version }) => ({ stream, version }));
    return { places, next: (hasMore && places.at(-1)) || null };
  }

  async newestItem(stream: string): Promise<LogItem | null> {
    const { Items } = await firstRows(this.db, { ...this.consistentQuery(stream), ScanIndexForward: false, Limit: 1 });
    return (Items[0] as LogItem | undefined) ?? null;
  }

  private async itemAt({ stream, version }: Place): Promise<LogItem | null> {
    const { Item } = await this.db.get({ TableName: this.tableName, Key: { stream, version }, ConsistentRead: true });
    return (Item as LogItem | undefined) ?? null;
  }

  private consistentQuery(stream: string, condition = '', values: Item = {}) {
    return {
      TableName: this.tableName,
      ConsistentRead: true,
      KeyConditionExpression: `#stream = :stream ${condition}`.trim(),
      ExpressionAttributeNames: { '#stream': 'stream' },
      ExpressionAttributeValues: { ':stream': stream, ...values },
    };
  }
}
