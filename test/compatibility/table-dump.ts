import { readFileSync } from 'node:fs';
import { paginateScan } from '@aws-sdk/lib-dynamodb';
import { TABLE_NAMES } from '../../functions/store/tables.ts';
import { toDynamoJson } from '../../infra/local/database/dynamo-json.ts';
import { putRow } from '../../infra/local/database/load-rows.ts';

/** Every item of a test house's tables in DynamoDB's own JSON, one `{ TableName, Item }` a line. */
export async function dumpTables({ db }) {
  const lines = [];
  for (const TableName of TABLE_NAMES) {
    for await (const { Items } of paginateScan({ client: db }, { TableName })) {
      lines.push(...Items.map((item) => `${JSON.stringify({ TableName, Item: toDynamoJson(item) })}\n`));
    }
  }
  return lines.join('');
}

/** The table's stream hears nothing of these, as after a restore. */
export async function loadTables({ storage }, text) {
  for (const line of text.trimEnd().split('\n')) {
    const { TableName, Item } = JSON.parse(line);
    await putRow({ table: TableName, row: Item }, storage);
  }
}

export const fixtureUrl = (path) => new URL(`../fixtures/${path}`, import.meta.url);
export const readFixture = (path) => readFileSync(fixtureUrl(path), 'utf8');
