// dynalite as it is published, in memory, behind its own HTTP server on loopback.
import { once } from 'node:events';
import { DynamoDBDocument, paginateScan } from '@aws-sdk/lib-dynamodb';
import dynalite from 'dynalite';
import { DynamoServer, localClient } from '../../infra/local/database/dynamodb-server.ts';
import { listenOnLoopback } from '../../infra/local/http/loopback.ts';

export const TABLES_AS_NAMED = { log: 'log', roster: 'roster', derived: 'derived' };

export async function startDynalite() {
  const server = dynalite({ createTableMs: 0, deleteTableMs: 0 });
  // Otherwise it could close an idle connection just as the SDK uses it, and a test would count the retry.
  server.keepAliveTimeout = 0;
  const url = await listenOnLoopback(server, 0);
  async function stop() {
    const closed = once(server, 'close');
    server.close();
    server.closeAllConnections();
    await closed;
  }
  return { url, stop };
}

/** With a house's tables, under `TABLES_AS_NAMED`. `db` is the SDK's document client, for a test's own calls. */
export async function startDynaliteWithTables() {
  const { url, stop } = await startDynalite();
  const tables = new DynamoServer(url, '');
  await tables.createMissingTables();
  tables.close();
  const sdk = localClient(url);
  return {
    url,
    sdk,
    db: DynamoDBDocument.from(sdk),
    stop() {
      sdk.destroy();
      return stop();
    },
  };
}

/** Every item of one table. */
export async function scan({ db }, TableName) {
  const items = [];
  for await (const { Items } of paginateScan({ client: db }, { TableName })) items.push(...Items);
  return items;
}
