/** Every read and write of the log table. Only `versionAt` costs more as a stream grows. */
import type { Commit } from '../../domain/ledger/commit.ts';
import type { StoredAggregate } from './codecs/codec.ts';
import { checkedCommitFrom, commitFrom, DamagedCommit, type Entry, entryFrom } from './entry.ts';
import { type ItemPage, pageOf, type Range, type Storage } from './storage.ts';
import { KEY_INDEX, LIST_INDEX, type ListName, type LogItem } from './tables.ts';

export type Place = Pick<LogItem, 'stream' | 'version'>;

/** The versions from `first` to `last`, both included. */
export interface VersionRange {
  first: number;
  last: number;
  descending: boolean;
}

/** Above any version, and low enough to count from. */
export const LAST_VERSION = 2 ** 52;

const MAX_RARE_KEYS = 1000;

export class LogTable {
  constructor(private readonly table: Storage['log']) {}

  /** The one write of a command. False if the version is taken. */
  append(item: LogItem, signal?: AbortSignal): Promise<boolean> {
    signal?.throwIfAborted();
    return this.table.put(item, { lacks: 'version' }, signal);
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

  async findByKey<State, Event>(
    aggregate: StoredAggregate<State, Event>,
    stream: string,
    requestKey: string,
  ): Promise<Entry<State, Event> | null> {
    const range: Range<LogItem> = { partition: stream, sortKey: { between: [requestKey, requestKey] } };
    const [place] = (await this.table.indexRange(KEY_INDEX, range, 1)).rows;
    return place ? this.entryAt(aggregate, place) : null;
  }

  /** The request keys of a stream that start so. For a kind of key that is rare. */
  async keysStartingWith(stream: string, prefix: string): Promise<string[]> {
    const { rows } = await this.table.indexRange(KEY_INDEX, { partition: stream, sortKey: { prefix } }, MAX_RARE_KEYS);
    const items = await Promise.all(rows.map((place) => this.itemAt(place)));
    return items.flatMap((item) => item?.requestKey ?? []);
  }

  async items(stream: string, { first, last, descending }: VersionRange, limit: number): Promise<ItemPage<LogItem>> {
    if (first > last) return { rows: [], hasMore: false };
    const range: Range<LogItem> = { partition: stream, sortKey: { between: [first, last] }, descending };
    return pageOf(limit, (most) => this.table.range(range, most));
  }

  async commits<Event>(stream: string, range: VersionRange, limit: number): Promise<ItemPage<Commit<Event>>> {
    const { rows, hasMore } = await this.items(stream, range, limit);
    return { rows: rows.map((item) => commitFrom<Event>(item)), hasMore };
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

  /** A page of a sparse list. It may trail by a moment. */
  async list(list: ListName, after: Place | null, limit: number): Promise<{ items: LogItem[]; next: Place | null }> {
    const { places, next } = await this.placesIn(list, after, limit);
    const items = await Promise.all(places.map((place) => this.itemAt(place)));
    return { items: items.filter((item) => item !== null), next };
  }

  /** The same from the index alone. */
  async placesIn(list: ListName, after: Place | null, limit: number): Promise<{ places: Place[]; next: Place | null }> {
    const range = { partition: list, after: after ? { list, ...placeOf(after) } : undefined };
    const { rows, hasMore } = await pageOf(limit, (most) => this.table.indexRange(LIST_INDEX, range, most));
    const places = rows.map(placeOf);
    return { places, next: (hasMore && places.at(-1)) || null };
  }

  /** The name of every stream, a page at a time. */
  async *everyStream(): AsyncGenerator<string[]> {
    let after: Place | null = null;
    do {
      const page = await this.placesIn('streams', after, 100);
      yield page.places.map(({ stream }) => stream);
      after = page.next;
    } while (after);
  }

  async newestItem(stream: string): Promise<LogItem | null> {
    return (await this.table.range({ partition: stream, descending: true }, 1)).rows[0] ?? null;
  }

  private itemAt(place: Place): Promise<LogItem | null> {
    return this.table.get(placeOf(place));
  }
}

const placeOf = ({ stream, version }: Place): Place => ({ stream, version });
