/** The least that a function on DynamoDB can be: the SDK's client, and one conditional put. */
import { DynamoDBClient, PutItemCommand } from '@aws-sdk/client-dynamodb';

const client = new DynamoDBClient();

export async function handler({ item }) {
  const put = { TableName: process.env.LOG_TABLE, Item: item, ConditionExpression: 'attribute_not_exists(version)' };
  await client.send(new PutItemCommand(put));
  return { statusCode: 200, body: '{}' };
}
