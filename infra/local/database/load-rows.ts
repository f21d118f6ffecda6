import pMap from 'p-map';
import type { Storage, Table, TableName } from '../../../functions/store/storage.ts';
import { type DynamoJson, fromDynamoJson } from './dynamo-json.ts';

export interface TableRow {
  table: TableName;
  row: DynamoJson;
}

/** Puts that are under way together share one sync. */
const ROWS_AT_ONCE = 500;

export async function loadRows(
  rows: Iterable<TableRow> | AsyncIterable<TableRow>,
  storage: Storage,
  onProgress: (rows: number) => void,
): Promise<void> {
  const load = async (content: TableRow, index: number) => {
    onProgress(index);
    await putRow(content, storage);
  };
  await pMap(rows, load, { concurrency: ROWS_AT_ONCE });
}

export function putRow({ table, row }: TableRow, storage: Storage): Promise<boolean> {
  return (storage[table] as Table).put(fromDynamoJson(row));
}
