import { randomUUID } from 'node:crypto';
import { isOrigin } from '../api/addresses.ts';
import { sha256Hex } from '../domain/core/hash.ts';
import { adoptHouse, type HouseDefinition } from '../domain/house.ts';
import { createApiHandler } from '../functions/api/handler.ts';
import type { LogLine } from '../functions/core/runtime.ts';
import { assetFolderProblem } from '../infra/asset-folder.ts';
import type { DatabaseListeners } from '../infra/local/database/local-database.ts';
import { findAsset } from '../infra/local/http/assets.ts';
import { localIdentity } from '../infra/local/sign-in/tokens.ts';
import { openSqlite } from '../infra/local/sqlite/open-sqlite.ts';
import { MovableClock, type Time } from './clock.ts';
import { startControlledHouse, type TestDatabase } from './controlled-house.ts';
import { controlsOf } from './controls.ts';
import type { TestHouse } from './test-house.ts';

export interface HouseOptions<House extends HouseDefinition = never> {
  /** What `defineHouse` gave. By default, the built-in games and views. */
  house?: House | undefined;
  /** The path of a folder of pictures and sounds, to serve under `/assets/`. */
  assets?: string | undefined;
  /** The same commands in the same order then give the same draws. By default, a random one. */
  seed?: string | undefined;
  /** The clock stands still at this time until it is moved. By default, it runs with the system's. */
  now?: Time | undefined;
  /** The origins whose pages may call the house from a browser, such as `http://localhost:5173`. */
  allowedOrigins?: readonly string[] | undefined;
  /**
   * The address of a DynamoDB-compatible server on this machine, to keep the house in. The house makes tables of its
   * own there, and deletes them as it stops. By default, it is kept in memory.
   */
  dynamodb?: string | undefined;
}

/** An empty house with the default rules, on a free port of 127.0.0.1. */
export async function startHouse<House extends HouseDefinition = never>(
  options: HouseOptions<House> = {},
): Promise<TestHouse<House>> {
  const { seed = randomUUID(), now, allowedOrigins = [], dynamodb, assets, house: given, ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown) throw new TypeError(`startHouse has no option "${unknown}".`);
  const wrong = allowedOrigins.find((origin) => !isOrigin(origin));
  if (wrong !== undefined) throw new TypeError(`allowedOrigins takes exact origins, with no path, not "${wrong}".`);
  const assetsProblem = assets !== undefined && assetFolderProblem(assets);
  if (assetsProblem) throw new TypeError(assetsProblem);
  const definition = adoptHouse(given);
  const clock = new MovableClock();
  if (now !== undefined) clock.set(now);

  const secret = async () => JSON.stringify({ current: sha256Hex(`secret ${seed}`) });
  const identity = await localIdentity(randomUUID());
  const openDatabase = async (listeners: DatabaseListeners) =>
    dynamodb === undefined ? openSqlite(null, listeners) : openInServer(dynamodb, listeners);
  let brokenView: Error | undefined;
  /** The answer to a fault only says to look in the log. */
  function log(line: LogLine): void {
    if (line.level === 'error') console.error(JSON.stringify(line));
    const error = Object(line.error);
    if (error.name === 'BrokenView') brokenView ??= new Error(error.message);
  }
  const house = await startControlledHouse({ seed, clock, secret, definition, log, openDatabase });
  const handler = createApiHandler({ ...house.settings, hasAsset: (name) => Boolean(findAsset(assets, name)) });
  const url = await house.listen({ handler, identity, allowedOrigins, assetsDir: assets });
  const settled = () => house.settled().then(() => brokenView && Promise.reject(brokenView));
  return controlsOf({ ...house, settled }, url, identity) as unknown as TestHouse<House>;
}

async function openInServer(url: string, listeners: DatabaseListeners): Promise<TestDatabase> {
  // Only now, since the SDK takes longer to load than all the rest.
  const { DynamoServer, newTablePrefix } = await import('../infra/local/database/dynamodb-server.ts');
  const server = new DynamoServer(url, newTablePrefix());
  await server.createMissingTables();
  const { storage, close } = await server.open(listeners);
  return { storage, close: () => server.deleteTables().finally(close) };
}
