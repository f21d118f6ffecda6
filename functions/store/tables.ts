/** The house's three tables: the core's two, and the roster. */

import type { Profile } from '../../domain/profiles.ts';
import type { CommandRequest } from '../core/request.ts';
import {
  DERIVED_TABLE,
  type DerivedItem,
  type IndexDefinition,
  type Keys,
  LOG_TABLE,
  type LogItem,
  type TableDefinition,
} from '../core/schema.ts';
import type { Table } from '../core/table.ts';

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
const ROSTER_TABLE: TableDefinition = {
  partitionKey: { name: 'roster', type: 'S' },
  sortKey: { name: 'foldedName', type: 'S' },
  indexes: [],
};

export interface Storage {
  log: Table<LogItem, 'stream' | 'version'>;
  roster: Table<RosterItem, 'roster' | 'foldedName'>;
  derived: Table<DerivedItem, 'collection' | 'id'>;
}

export type TableName = keyof Storage;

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
