import { PutItemCommand } from '@aws-sdk/client-dynamodb';
import { v7 as uuidV7 } from 'uuid';
import { toDynamoJson } from '../../../infra/local/database/dynamo-json.ts';
import type { BenchDatabase } from '../database.ts';
import { readyPlayer } from '../histories.ts';
import type { Contender } from '../rounds.ts';

/** One conditional put of a real spin's item, already marshalled, into the log table with its indexes. */
export function barePut(database: BenchDatabase): Contender {
  const client = database.connect();
  return async () => {
    const { item } = (await readyPlayer()).history.send({ type: 'Spin', game: 'bandit' });
    const wire = { ...toDynamoJson(item), snapshot: { B: item.snapshot } };
    let version = item.version;
    return () =>
      client.send(
        new PutItemCommand({
          TableName: 'log',
          Item: { ...wire, version: { N: String(version++) }, requestKey: { S: `c:${uuidV7()}` } },
          ConditionExpression: 'attribute_not_exists(version)',
        }),
      );
  };
}
