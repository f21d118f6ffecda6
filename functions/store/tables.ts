/** The tables and their items, declared once for CDK and for every database. Every index holds keys only. */
import type { Profile } from '../../domain/profiles.ts';
import type { CommandRequest } from './request.ts';
import type { Storage, Table, TableName } from './storage.ts';

export interface KeyAttribute {
  name: string;
  type: 'S' | 'N';
}

export interface Keys {
  partitionKey: KeyAttribute;
  sortKey: KeyAttribute;
}

export interface IndexDefinition extends Keys {
  name: string;
  scope: 'local' | 'global';
}

export interface TableDefinition extends Keys {
  indexes: IndexDefinition[];
}

/** Finds a commit by its request key. Local, because only a local index can be read consistently. */
export const KEY_INDEX = 'byRequestKey';

/** Sparse: only a commit with a `list` attribute is in it, so an ordinary spin does not pay for it. */
export const LIST_INDEX = 'byList';

/** `streams` has each stream's first commit, and `bookings` each commit that awards or hands over a prize. */
export type ListName = 'streams' | 'bookings';

export type LogItem = {
  stream: string;
  version: number;
  /** The canonical JSON that `hash` is taken of. A string, since DynamoDB would reorder a map. */
  commit: string;
  hash: string;
  requestKey: string;
  snapshot: Uint8Array;
  list?: ListName;
};

const stream: KeyAttribute = { name: 'stream', type: 'S' };

export const LOG_TABLE: TableDefinition = {
  partitionKey: stream,
  sortKey: { name: 'version', type: 'N' },
  indexes: [
    { name: KEY_INDEX, scope: 'local', partitionKey: stream, sortKey: { name: 'requestKey', type: 'S' } },
    { name: LIST_INDEX, scope: 'global', partitionKey: { name: 'list', type: 'S' }, sortKey: stream },
  ],
};

/** A name, a claim on one, or a profile. */
export type RosterItem = {
  roster: 'names' | 'removed' | 'profiles';
  foldedName: string;
  id: string;
  name?: string;
  settled?: boolean;
  request?: ClaimedRequest | undefined;
  erased?: true;
} & Partial<Profile>;

/** `minted` is the stored word for a generated key. */
export type ClaimedRequest = Pick<CommandRequest, 'actor' | 'key' | 'fingerprint'> & { origin: 'caller' | 'minted' };

/** All names share one partition, which is what keeps them sorted. */
export const ROSTER_TABLE: TableDefinition = {
  partitionKey: { name: 'roster', type: 'S' },
  sortKey: { name: 'foldedName', type: 'S' },
  indexes: [],
};

/** `data` is JSON, as text or compressed. */
export type DerivedItem = { collection: string; id: string; version: number; data: string | Uint8Array };

/** What is worked out from the log: the journal, the views and the slots' odds. It has no local index, so no size limit. */
export const DERIVED_TABLE: TableDefinition = {
  partitionKey: { name: 'collection', type: 'S' },
  sortKey: { name: 'id', type: 'S' },
  indexes: [],
};

export const TABLES = { log: LOG_TABLE, roster: ROSTER_TABLE, derived: DERIVED_TABLE };
export const TABLE_NAMES = Object.keys(TABLES) as TableName[];

/** Gives a database's tables the types of their items. The database itself knows only their keys. */
export function storageFrom<Name extends TableName = TableName>(
  open: (name: Name, definition: TableDefinition) => Table,
  names = TABLE_NAMES as Name[],
): Pick<Storage, Name> {
  return Object.fromEntries(names.map((name) => [name, open(name, TABLES[name])])) as unknown as Pick<Storage, Name>;
}

/** The attributes that these keys are made of, each once, in order. */
export function keyNamesOf(...keys: Keys[]): string[] {
  return [...new Set(keys.flatMap(({ partitionKey, sortKey }) => [partitionKey.name, sortKey.name]))];
}

export function indexNamed({ indexes }: TableDefinition, name: string): IndexDefinition {
  const index = indexes.find((each) => each.name === name);
  if (!index) throw new Error(`The table has no index ${name}.`);
  return index;
}
