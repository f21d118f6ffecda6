/** The deployed handlers on the embedded DynamoDB in memory, with a clock and draws that a test controls. */
import type { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import type { ApiHandler } from '../functions/api/handler.ts';
import type { HouseSettings } from '../functions/house/house.ts';
import { originFrom, type SecretSource } from '../functions/house/keyring.ts';
import { createProjector } from '../functions/projector/handler.ts';
import { type Runtime, systemRuntime } from '../functions/runtime.ts';
import { databaseOn } from '../functions/store/database.ts';
import { StreamFeed } from '../infra/local/background/stream-feed.ts';
import { startEmbeddedDynamo, TABLE_NAMES, type WireItem } from '../infra/local/database/embedded-dynamo.ts';
import { localClient } from '../infra/local/database/local-client.ts';
import { createFrontDoor, type FrontDoorSettings } from '../infra/local/http/front-door.ts';
import { closeServer, listenOnLoopback } from '../infra/local/http/loopback.ts';
import type { Clock } from './clock.ts';
import { ForcedDraws } from './forced-draws.ts';
import { seededHex } from './seeded-hex.ts';

export interface MemoryHouseOptions {
  seed: string;
  clock: Clock;
  secret: SecretSource;
  log: Runtime['log'];
  /** Stands between the log table and the projector, which hears of a commit only if it is delivered. */
  onCommit?(item: WireItem, deliver: () => void): void;
}

export type MemoryHouse = Awaited<ReturnType<typeof startMemoryHouse>>;

const STOP_GRACE_MS = 100;

export async function startMemoryHouse(options: MemoryHouseOptions) {
  const { seed, clock, secret, log, onCommit = (_, deliver) => deliver() } = options;
  const dynamo = await startEmbeddedDynamo({ onCommit: (item) => onCommit(item, () => feed.add(item)) });
  const runtime = { ...systemRuntime, nowMs: () => clock.now().getTime(), randomHex: seededHex(seed), log };
  const draws = new ForcedDraws();
  const clients: DynamoDBClient[] = [];
  const servers: ReturnType<typeof createFrontDoor>[] = [];

  /** Settings for one Lambda instance, on an SDK client of its own. */
  function connect(): { sdk: DynamoDBClient; settings: HouseSettings } {
    const sdk = localClient(dynamo);
    clients.push(sdk);
    const house = { secret, origin: originFrom(seed), runtime, drawsFrom: draws.drawsFrom };
    return { sdk, settings: { ...TABLE_NAMES, db: databaseOn(sdk), ...house } };
  }

  /** Puts an instance on a free port, and gives its address. */
  function listen(door: FrontDoorSettings): Promise<string> {
    const handler: ApiHandler = (event) => draws.offerTo(() => door.handler(event));
    const server = createFrontDoor({ ...door, handler });
    servers.push(server);
    return listenOnLoopback(server, 0);
  }

  async function stopEverything(): Promise<void> {
    await Promise.all(servers.map((server) => closeServer(server, STOP_GRACE_MS)));
    await feed.drained();
    for (const client of clients) client.destroy();
    await dynamo.close();
    draws.stop();
  }

  const { settings } = connect();
  // It runs at its own times, so it must not take from the sequence that the players' seeds come from.
  const projector = createProjector({
    ...settings,
    runtime: { ...runtime, randomHex: seededHex(`${seed} projector`) },
  });
  const feed = new StreamFeed(projector);
  let stopped: Promise<void> | undefined;
  const stop = () => (stopped ??= stopEverything());
  const settled = () => (stopped ? Promise.reject(new Error('This house is stopped.')) : feed.drained());
  return { seed, clock, dynamo, settings, projector, draws, connect, listen, settled, stop };
}
