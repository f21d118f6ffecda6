/** The embedded DynamoDB, in memory, over HTTP as on AWS. Its parent fills it and reads its meter over the IPC channel. */
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { DERIVED_TABLE, LOG_TABLE, ROSTER_TABLE } from '../../../functions/store/tables.ts';
import { startEmbeddedDynamo, TABLE_NAMES } from '../../../infra/local/database/embedded-dynamo.ts';
import { LOCAL_SDK_SETTINGS } from '../../../infra/local/database/local-client.ts';
import { listenOnLoopback } from '../../../infra/local/http/loopback.ts';
import { NO_USAGE, runBilled } from '../billing.ts';

const { engine, call } = await startEmbeddedDynamo();

// Idle connections are left to the client to close, or a write could meet one that is closing.
const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
  const [status, output] = await call(request.headers['x-amz-target'], await text(request));
  response.statusCode = status;
  response.setHeader('content-type', 'application/x-amz-json-1.0').end(JSON.stringify(output));
});
const run = engine.run.bind(engine);
const tables = {
  [TABLE_NAMES.logTable]: LOG_TABLE,
  [TABLE_NAMES.rosterTable]: ROSTER_TABLE,
  [TABLE_NAMES.derivedTable]: DERIVED_TABLE,
};
let usage = NO_USAGE;

const actions = {
  async createTable({ name, definition }) {
    tables[name] = definition;
    await engine.ensureTable(name, definition);
  },
  async load({ name, items }) {
    for (const Item of items) await run('PutItem', { TableName: name, Item });
  },
  startMeter() {
    usage = { ...NO_USAGE };
    engine.run = (operation, request) => runBilled(run, tables[request.TableName], usage, operation, request);
  },
  stopMeter() {
    engine.run = run;
    return usage;
  },
};

process.on('message', async (message) => process.send((await actions[message.action](message)) ?? {}));
process.on('disconnect', () => process.exit());
process.send({ ...LOCAL_SDK_SETTINGS, endpoint: await listenOnLoopback(server, 0) });
