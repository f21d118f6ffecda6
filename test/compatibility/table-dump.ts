import { readFileSync } from 'node:fs';
import { TABLE_NAMES } from '../../infra/local/database/embedded-dynamo.ts';

/** Every item of both tables in DynamoDB's own JSON, one `{ TableName, Item }` a line. */
export async function dumpTables(engine) {
  const lines = [];
  for (const TableName of Object.values(TABLE_NAMES)) {
    const { Items, LastEvaluatedKey } = await engine.run('Scan', { TableName });
    if (LastEvaluatedKey) throw new Error(`${TableName} is too large for a fixture.`);
    lines.push(...Items.map((Item) => `${JSON.stringify({ TableName, Item })}\n`));
  }
  return lines.join('');
}

export async function loadTables(engine, text) {
  for (const line of text.trimEnd().split('\n')) await engine.run('PutItem', JSON.parse(line));
}

export const fixtureUrl = (path) => new URL(`../fixtures/${path}`, import.meta.url);
export const readFixture = (path) => readFileSync(fixtureUrl(path), 'utf8');
