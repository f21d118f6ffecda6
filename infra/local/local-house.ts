/** The whole stack on one machine: the deployed handlers, with stand-ins for the AWS services around them. */
import { randomUUID } from 'node:crypto';
import type { HouseDefinition } from '../../domain/house.ts';
import { SAMPLES_ACTOR } from '../../domain/streams.ts';
import type { ApiHandler } from '../../functions/api/chain.ts';
import { createApiHandler } from '../../functions/api/handler.ts';
import { nullIfDamaged } from '../../functions/core/faults.ts';
import { type Runtime, systemRuntime } from '../../functions/core/runtime.ts';
import { openHouse } from '../../functions/house/house.ts';
import { latestCommit } from '../../functions/house/house-clock.ts';
import { assetFolderProblem } from '../asset-folder.ts';
import { slotOddsOffThread } from '../threads/odds-threads.ts';
import { startKeepingCheckpoints } from './background/checkpoints.ts';
import { projectorAndSubscriber } from './background/projector-and-subscriber.ts';
import { StreamFeed } from './background/stream-feed.ts';
import { Upkeep } from './background/upkeep.ts';
import { withDiskChecks } from './disk-checks.ts';
import { DataFolder } from './folder/data-folder.ts';
import { ownSecretOnly, secretWarning } from './folder/house-secret.ts';
import { type OpenOptions, openDatabase } from './folder/open-database.ts';
import { findAsset } from './http/assets.ts';
import { createFrontDoor, type FrontDoorSettings } from './http/front-door.ts';
import { closeServer, listenOnLoopback } from './http/loopback.ts';
import { listenEverywhere, type Network } from './http/network.ts';
import { pairedIdentity } from './pairing/paired-identity.ts';
import { type Identity, localIdentity } from './sign-in/tokens.ts';
import { StartError } from './start-error.ts';
import { UnderWay } from './under-way.ts';
import { finishRecovery } from './wound-back.ts';

interface LocalHouseOptions extends Pick<FrontDoorSettings, 'pagesDir' | 'assetsDir' | 'allowedOrigins'> {
  /** 0 takes any free port. */
  port: number;
  dataDir: string;
  dynamodb?: OpenOptions['dynamodb'];
  progress?: OpenOptions['progress'];
  definition?: HouseDefinition | undefined;
  /** Hears what the person who runs the house should know. */
  notify(message: string): void;
  runtime?: Runtime;
  /** Serves this address too. */
  network?: Network | undefined;
  /** By default, the issuer that signs for anyone, or with `network`, paired devices. */
  identity?: Identity | undefined;
  /** Start, and take new players, even though the newest writes or the house secret are lost for good. */
  acceptLoss?: boolean | undefined;
  /**
   * Fills a new house through `url`, a private address that takes `token` as a manager's, while other requests wait. If it
   * fails or is killed, the next start runs it again, so it must be safe to repeat.
   */
  setUp?: ((url: string, token: string) => Promise<void>) | undefined;
}

export interface LocalHouse {
  /** On 127.0.0.1. */
  url: string;
  networkUrl: string | null;
  dataDir: string;
  /** This start made the house, or finished making it. */
  isNew: boolean;
  /** Resolves once the journal, the views and the prize book have every commit so far, or to false if that failed. */
  caughtUp(): Promise<boolean>;
  /** Resolves to false if the next start has catching up to do. */
  stop(): Promise<boolean>;
}

const STOP_GRACE_MS = 5000;

export async function startLocalHouse(options: LocalHouseOptions): Promise<LocalHouse> {
  const { notify, network, assetsDir, runtime = systemRuntime, progress = () => {} } = options;
  const assetsProblem = assetsDir && assetFolderProblem(assetsDir);
  if (assetsProblem) throw new StartError(assetsProblem);
  const folder = new DataFolder(options.dataDir);
  let feed: StreamFeed;
  const database = await openDatabase(folder, { ...options, progress, onCommit: (item) => feed.add(item) });

  try {
    const unguarded = {
      storage: database.storage,
      secret: () => folder.readSecret(),
      origin: await folder.origin(),
      runtime,
      definition: options.definition,
      workOutOdds: slotOddsOffThread,
      hasAsset: (name: string) => Boolean(findAsset(assetsDir, name)),
    };
    const { health, log } = openHouse(unguarded);
    const secret = options.acceptLoss ? unguarded.secret : ownSecretOnly(folder, health);
    const settings = { ...unguarded, secret, latestCommit: await latestCommit(log) };
    const house = openHouse(settings);
    feed = new StreamFeed(projectorAndSubscriber(settings), runtime);

    const warning = await secretWarning(folder, health, options.acceptLoss).catch(
      (error: Error) => `The players cannot be read. ${error.message}`,
    );
    if (warning) notify(warning);
    await finishRecovery(folder, house, { progress, warn: notify });
    const wrongClock = await house.clock.refuse();
    if (wrongClock) notify(wrongClock.detail);
    // Rules that cannot be read are named by the first request that needs them.
    const inForce = await house.rules.inForce().catch(nullIfDamaged);
    for (const problem of inForce ? await house.playedGames.problems(inForce.rules) : []) notify(problem);
    const ownIdentity = await localIdentity(await folder.tokenKey());
    const api = withDiskChecks(
      createApiHandler({ ...settings, outside: options.identity?.outside, tracing: true }),
      database,
    );
    const requests = new UnderWay();
    const handler: ApiHandler = (event) => requests.track(api(event));
    let setOpen = (_: boolean) => {};
    const isOpen = new Promise<boolean>((resolve) => {
      setOpen = resolve;
    });
    const identity = options.identity ?? (network ? await pairedIdentity(folder, network, runtime.nowMs) : ownIdentity);
    const door = { ...options, handler, identity, hostname: network?.hostname, isOpen };
    const { close, ...urls } = await listenEverywhere((tls) => createFrontDoor(door, tls), options.port, network);

    const upkeep = new Upkeep({ house, database, feed, requests, notify });
    const checkpoints = startKeepingCheckpoints(house, folder, notify);
    async function stop(): Promise<boolean> {
      upkeep.stop(STOP_GRACE_MS);
      await close(STOP_GRACE_MS);
      await requests.finished();
      const isCaughtUp = await upkeep.caughtUp();
      await checkpoints.stop();
      await database.close();
      return isCaughtUp;
    }

    const isNew = folder.firstStart.isUnderWay();
    // A run that was killed could not keep a checkpoint as it ended.
    if (await upkeep.start()) void checkpoints.keep();
    if (isNew) {
      await setUpNewHouse(folder, handler, options.setUp).catch(async (error: unknown) => {
        setOpen(false);
        await stop();
        throw error;
      });
      await upkeep.caughtUp();
    }
    setOpen(true);
    return { ...urls, dataDir: folder.path, isNew, caughtUp: () => upkeep.caughtUp(), stop };
  } catch (error) {
    await database.close();
    throw error;
  }
}

async function setUpNewHouse(folder: DataFolder, handler: ApiHandler, setUp: LocalHouseOptions['setUp']) {
  if (setUp) {
    const { settings, verify, issue } = await localIdentity(randomUUID());
    const token = await issue({ subject: SAMPLES_ACTOR, roles: ['manager'] });
    const server = createFrontDoor({ handler, identity: { settings, verify } });
    await setUp(await listenOnLoopback(server, 0), token).finally(() => closeServer(server, STOP_GRACE_MS));
  }
  await folder.firstStart.finish();
}
