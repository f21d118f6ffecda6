/** A data folder with many players, filled without a server. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { foldName } from '../../domain/names.ts';
import { createProjector } from '../../functions/projector/handler.ts';
import { systemRuntime } from '../../functions/runtime.ts';
import { RosterTable } from '../../functions/store/roster-table.ts';
import { insertRecord } from '../../infra/local/background/stream-feed.ts';
import { startEmbeddedDynamo, TABLE_NAMES } from '../../infra/local/database/embedded-dynamo.ts';
import type { DataFolder } from '../../infra/local/folder/data-folder.ts';
import { toWire } from './billing.ts';
import { newAccount, PlayerHistory, SECRET } from './histories.ts';

const PLAYERS_PER_BATCH = 250;

/** Past the SDK, which would take several times as long. It knows only flat items, and no failed condition. */
function directDatabase(engine) {
  const fromWire = (item) =>
    Object.fromEntries(
      Object.entries(item).map(([name, { S, N, B }]) => [name, S ?? (B ? Buffer.from(B, 'base64') : Number(N))]),
    );
  const run = (operation: string, input) => {
    const wired = ['Item', 'Key', 'ExpressionAttributeValues'].filter((field) => input[field]);
    return engine.run(operation, {
      ...input,
      ...Object.fromEntries(wired.map((field) => [field, toWire(input[field])])),
    });
  };
  return {
    put: (input) => run('PutItem', input),
    get: (input) => run('GetItem', input).then(({ Item }) => ({ Item: Item && fromWire(Item) })),
    query: (input) => run('Query', input).then((page) => ({ ...page, Items: page.Items.map(fromWire) })),
    async batchGet({ RequestItems }) {
      const [[name, { Keys }]] = Object.entries(RequestItems);
      const { Responses } = await engine.run('BatchGetItem', { RequestItems: { [name]: { Keys: Keys.map(toWire) } } });
      return { Responses: { [name]: Responses[name].map(fromWire) } };
    },
  };
}

/** A house that was stopped cleanly, with every player in its log, its roster, its journal and its views. */
export async function storePlayers(folder: DataFolder, count: number): Promise<void> {
  await folder.create();
  await writeFile(folder.secretPath, SECRET);
  await writeFile(join(folder.path, 'latest-commit'), new Date().toISOString());
  const { engine, close } = await startEmbeddedDynamo({ path: folder.databasePath });
  const db = directDatabase(engine);
  const roster = new RosterTable(db, TABLE_NAMES.rosterTable);
  const projector = createProjector({ ...TABLE_NAMES, db, runtime: { ...systemRuntime, log() {} } });
  async function store(number: number) {
    const account = newAccount(`Regular ${number}`);
    const { item } = await new PlayerHistory(account).enrol();
    await db.put({ TableName: TABLE_NAMES.logTable, Item: item });
    await roster.put({ foldedName: foldName(account.name), id: account.id, name: account.name, settled: true }, null);
    return insertRecord(toWire(item), number);
  }
  for (let stored = 0; stored < count; stored += PLAYERS_PER_BATCH) {
    const Records = await Promise.all(Array.from({ length: PLAYERS_PER_BATCH }, (_, offset) => store(stored + offset)));
    if ((await projector({ Records })).batchItemFailures.length > 0) throw new Error('The players were not journaled.');
  }
  await (await engine.openNotes()).markComplete();
  await close();
}
