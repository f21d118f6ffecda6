/** dynalite as it is published, in memory, over HTTP as on AWS. Its parent fills it and reads its meter over the IPC channel. */
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import dynalite from 'dynalite';
import { TABLES } from '../../../functions/store/tables.ts';
import { createTable, LOCAL_SDK_SETTINGS, localClient } from '../../../infra/local/database/dynamodb-server.ts';
import { listenOnLoopback } from '../../../infra/local/http/loopback.ts';
import { NO_USAGE, runBilled } from '../billing.ts';
import { callsTo } from '../dynamo-call.ts';

/** DynamoDB's limit for one call. */
const ITEMS_PER_BATCH = 25;

const database = dynalite({ createTableMs: 0 });
// Idle connections are left to the client to close, or a write could meet one that is closing.
database.keepAliveTimeout = 0;
const url = await listenOnLoopback(database, 0);
const [run, client] = [callsTo(url), localClient(url)];
const tables = {};

/** Null while the meter is off. */
let usage = null;

async function answerMetered(request, response) {
  const [operation, input] = [request.headers['x-amz-target'].split('.')[1], await json(request)];
  const output = await runBilled(run, tables[input.TableName], usage, operation, input).catch((error) => {
    if (!error.statusCode) throw error;
    response.statusCode = error.statusCode;
    return error.body;
  });
  response.setHeader('content-type', 'application/x-amz-json-1.0').end(JSON.stringify(output));
}

// Every contender calls this address. While the meter is off, dynalite answers on the same connection, with no hop.
const front = createServer({ keepAliveTimeout: 0 }, (request, response) =>
  usage ? answerMetered(request, response) : database.emit('request', request, response),
);

const actions = {
  async createTable({ name, definition }) {
    if (!tables[name]) await createTable(client, name, definition);
    tables[name] = definition;
  },
  async load({ name, items }) {
    for (let start = 0; start < items.length; start += ITEMS_PER_BATCH) {
      const puts = items.slice(start, start + ITEMS_PER_BATCH).map((Item) => ({ PutRequest: { Item } }));
      await run('BatchWriteItem', { RequestItems: { [name]: puts } });
    }
  },
  startMeter() {
    usage = { ...NO_USAGE };
  },
  stopMeter() {
    const counted = usage;
    usage = null;
    return counted;
  },
};

process.on('disconnect', () => process.exit());
for (const [name, definition] of Object.entries(TABLES)) await actions.createTable({ name, definition });
process.on('message', async (message) => process.send((await actions[message.action](message)) ?? {}));
process.send({ ...LOCAL_SDK_SETTINGS, endpoint: await listenOnLoopback(front, 0) });
