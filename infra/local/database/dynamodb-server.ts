/** A house's tables in a DynamoDB-compatible server on this machine, through the same SDK and code as on AWS. */
import { randomBytes } from 'node:crypto';
import {
  CreateTableCommand,
  type CreateTableCommandInput,
  DeleteTableCommand,
  DescribeTableCommand,
  type DynamoDBClient,
  type DynamoDBClientConfig,
  waitUntilTableExists,
} from '@aws-sdk/client-dynamodb';
import type { Keys, TableDefinition } from '../../../functions/core/schema.ts';
import { dynamoClient, dynamoStorage } from '../../../functions/store/dynamodb.ts';
import { LogQueries } from '../../../functions/store/log-queries.ts';
import { TABLE_NAMES, TABLES, type TableName } from '../../../functions/store/tables.ts';
import { StartError } from '../start-error.ts';
import type { DatabaseListeners, LocalDatabase } from './local-database.ts';

/** All that the SDK would otherwise look for in the user's AWS settings, or on the network. */
export const LOCAL_SDK_SETTINGS = {
  region: 'us-east-1',
  credentials: { accessKeyId: 'local', secretAccessKey: 'local' },
  defaultsMode: 'standard',
  retryMode: 'standard',
  useFipsEndpoint: false,
  useDualstackEndpoint: false,
  accountIdEndpointMode: 'disabled',
} satisfies DynamoDBClientConfig;

/** Refuses any address but this machine's, so that no slip can send a house elsewhere. */
export function localClient(endpoint: string): DynamoDBClient {
  const url = URL.canParse(endpoint) ? new URL(endpoint) : null;
  if (!url || !/^https?:$/.test(url.protocol) || !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)) {
    throw new StartError(
      `A DynamoDB server must be on this machine, such as http://127.0.0.1:8000, not "${endpoint}".`,
    );
  }
  // It warns that its later releases need Node 22, which says nothing about the one that is installed.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  return dynamoClient({ ...LOCAL_SDK_SETTINGS, endpoint });
}

export const newTablePrefix = () => `reel-ledger-${randomBytes(6).toString('hex')}-`;

/** One house's place in a server. Its tables' names start with `prefix`, so that many houses can share the server. */
export class DynamoServer {
  private readonly client: DynamoDBClient;
  private readonly names: Record<TableName, string>;

  constructor(
    private readonly url: string,
    prefix: string,
  ) {
    this.client = localClient(url);
    this.names = { log: `${prefix}log`, roster: `${prefix}roster`, derived: `${prefix}derived` };
  }

  async missingTables(): Promise<TableName[]> {
    const ifMissing = (name: TableName) =>
      this.client.send(new DescribeTableCommand({ TableName: this.names[name] })).then(
        () => [],
        (error: Error) => (error.name === 'ResourceNotFoundException' ? [name] : this.fail(error)),
      );
    return (await Promise.all(TABLE_NAMES.map(ifMissing))).flat();
  }

  async createMissingTables(): Promise<void> {
    const create = (name: TableName) =>
      createTable(this.client, this.names[name], TABLES[name]).catch((error: Error) => this.fail(error));
    await Promise.all((await this.missingTables()).map(create));
  }

  async deleteTables(): Promise<void> {
    const remove = (TableName: string) => this.client.send(new DeleteTableCommand({ TableName }));
    await Promise.all(Object.values(this.names).map(remove));
  }

  /**
   * Not every server has streams or transactions, so the outbox is in memory. It starts with every stream, since
   * the last run may have left any of them unfinished.
   */
  async open({ onCommit }: DatabaseListeners): Promise<LocalDatabase> {
    const storage = dynamoStorage(this.client, this.names);
    const outbox: string[] = [];
    for await (const streams of new LogQueries(storage.log).everyStream()) outbox.push(...streams);

    const put = storage.log.put.bind(storage.log);
    storage.log.put = async (item, ...rest) => {
      const { stream, version, hash } = item;
      const isStored = await put(item, ...rest).finally(() => outbox.push(stream));
      // A put that the SDK sent twice fails against itself.
      if (isStored || (await storage.log.get({ stream, version }))?.hash === hash) onCommit?.(item);
      return isStored;
    };
    return {
      storage,
      async readOutbox() {
        const { length } = outbox;
        return { streams: [...new Set(outbox)], names: [], clear: async () => void outbox.splice(0, length) };
      },
      canWrite: async () => true,
      purge: async () => {},
      close: async () => this.close(),
    };
  }

  close(): void {
    this.client.destroy();
  }

  private fail(cause: Error & { code?: string }): never {
    throw new StartError(`${this.url} does not answer as a DynamoDB server: ${cause.code ?? cause.name}.`, { cause });
  }
}

export async function createTable(client: DynamoDBClient, TableName: string, table: TableDefinition): Promise<void> {
  const keySchema = ({ partitionKey, sortKey }: Keys): CreateTableCommandInput['KeySchema'] => [
    { AttributeName: partitionKey.name, KeyType: 'HASH' },
    { AttributeName: sortKey.name, KeyType: 'RANGE' },
  ];
  const indexes = (scope: string) => {
    const found = table.indexes.filter((index) => index.scope === scope);
    if (found.length === 0) return undefined;
    const Projection = { ProjectionType: 'KEYS_ONLY' } as const;
    return found.map((index) => ({ IndexName: index.name, KeySchema: keySchema(index), Projection }));
  };
  const keys = [table, ...table.indexes].flatMap(({ partitionKey, sortKey }) => [partitionKey, sortKey]);
  const types = new Map(keys.map((key) => [key.name, key.type]));
  await client.send(
    new CreateTableCommand({
      TableName,
      BillingMode: 'PAY_PER_REQUEST',
      KeySchema: keySchema(table),
      AttributeDefinitions: [...types].map(([AttributeName, AttributeType]) => ({ AttributeName, AttributeType })),
      LocalSecondaryIndexes: indexes('local'),
      GlobalSecondaryIndexes: indexes('global'),
    }),
  );
  // In seconds.
  await waitUntilTableExists({ client, minDelay: 0.02, maxDelay: 0.2, maxWaitTime: 30 }, { TableName });
}
