/** The whole stack on one machine: the deployed handlers, with stand-ins for the AWS services around them. */
import { randomUUID } from 'node:crypto';
import { problem } from '../../api/problems.ts';
import { routeKey, routes } from '../../api/routes.ts';
import { type ApiHandler, createApiHandler } from '../../functions/api/handler.ts';
import { problemReply, toResponse } from '../../functions/api/http.ts';
import { openHouse } from '../../functions/house/house.ts';
import { createProjector } from '../../functions/projector/handler.ts';
import { type Runtime, systemRuntime } from '../../functions/runtime.ts';
import { databaseOn } from '../../functions/store/database.ts';
import { CheckpointKeeper } from './background/checkpoints.ts';
import { ClockWatch } from './background/clock-watch.ts';
import { StreamFeed } from './background/stream-feed.ts';
import { noteFor, Upkeep } from './background/upkeep.ts';
import { startEmbeddedDynamo, TABLE_NAMES } from './database/embedded-dynamo.ts';
import { localClient } from './database/local-client.ts';
import { DataFolder } from './folder/data-folder.ts';
import { checkFolder } from './folder/folder-check.ts';
import { ownSecretOnly, secretWarning } from './folder/house-secret.ts';
import { createFrontDoor, type FrontDoorSettings } from './http/front-door.ts';
import { closeServer, listenOnLoopback } from './http/loopback.ts';
import { listenEverywhere, type Network } from './http/network.ts';
import { pairedIdentity } from './pairing/paired-identity.ts';
import { type Identity, localIdentity } from './sign-in/tokens.ts';
import { UnderWay } from './under-way.ts';

export interface LocalHouseOptions {
  /** 0 takes any free port. */
  port: number;
  dataDir: string;
  pagesDir?: string;
  /** Hears what the person who runs the house should know. */
  notify(message: string): void;
  runtime?: Runtime;
  /** Serves this address too. */
  network?: Network | undefined;
  /** By default, the issuer that signs for anyone, or with `network`, paired devices. */
  identity?: Identity | undefined;
  allowedOrigins?: FrontDoorSettings['allowedOrigins'];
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

/** The answer of `/health` once the disk has failed. The API's own check only reads, so it would not notice. */
const CANNOT_WRITE = toResponse(
  problemReply(problem('try_again', 'The data folder cannot be written, so nobody can spin.')),
);

export async function startLocalHouse(options: LocalHouseOptions): Promise<LocalHouse> {
  const { notify, network, runtime = systemRuntime } = options;
  const folder = new DataFolder(options.dataDir);
  await folder.create();
  const priorWrites = await checkFolder(folder, options);

  const origin = await folder.origin();
  const clock = new ClockWatch(folder.path, runtime.nowMs, notify);
  let hasStorageFault = false;
  const dynamo = await startEmbeddedDynamo({
    path: folder.databasePath,
    priorWrites,
    beforeFirstUse: () => folder.beginNewHouse(),
    beforePut(table, item) {
      const note = noteFor(table, item);
      if (note) notes.add(note);
    },
    onCommit(item) {
      feed.add(item);
      clock.add(item);
    },
    onStorageFault(error) {
      hasStorageFault = true;
      notify(
        `The data folder cannot be written (${error.message}). All that was acknowledged is safe, and no more is accepted. Free some space, then restart.`,
      );
    },
  });
  const notes = await dynamo.engine.openNotes();
  const client = localClient(dynamo);
  const unguarded = { ...TABLE_NAMES, db: databaseOn(client), secret: () => folder.readSecret(), origin, runtime };
  const { health } = openHouse(unguarded);
  const settings = options.acceptLoss ? unguarded : { ...unguarded, secret: ownSecretOnly(folder, health) };
  const feed = new StreamFeed(createProjector(settings));
  const closeDatabase = () => {
    client.destroy();
    return dynamo.close();
  };

  try {
    const warning = await secretWarning(folder, health, options.acceptLoss).catch(
      (error: Error) => `The players cannot be read. ${error.message}`,
    );
    if (warning) notify(warning);
    const ownIdentity = await localIdentity(await folder.tokenKey());
    const [api, requests] = [createApiHandler({ ...settings, outside: options.identity?.outside }), new UnderWay()];
    const handler: ApiHandler = async (event) =>
      hasStorageFault && event.routeKey === routeKey(routes.getHealth) ? CANNOT_WRITE : requests.track(api(event));
    let setOpen = (_: boolean) => {};
    const isOpen = new Promise<boolean>((resolve) => {
      setOpen = resolve;
    });
    const door = {
      handler,
      identity: options.identity ?? (network ? await pairedIdentity(folder, network, runtime.nowMs) : ownIdentity),
      hostname: network?.hostname,
      pagesDir: options.pagesDir,
      allowedOrigins: options.allowedOrigins,
      isOpen,
    };
    const wasRunning = await folder.markRunning();
    const { close, ...urls } = await listenEverywhere((tls) => createFrontDoor(door, tls), options.port, network).catch(
      async (error: unknown) => {
        if (!wasRunning) await folder.markStopped();
        throw error;
      },
    );

    const stopping = new AbortController();
    async function workFinished(): Promise<void> {
      await requests.finished();
      await dynamo.callsFinished();
    }
    const house = openHouse(settings);
    const upkeep = new Upkeep({ house, notes, feed, workFinished, notify });
    const checkpoints = new CheckpointKeeper(house, folder, notify);
    const clockChecked = clock
      .checkStreams(house, stopping.signal)
      .catch((error: Error) => notify(`Could not check the dates of commits. ${error.message}`));
    async function stop(): Promise<boolean> {
      stopping.abort();
      upkeep.stop();
      await close(STOP_GRACE_MS);
      await requests.finished();
      const isCaughtUp = await upkeep.caughtUp();
      await checkpoints.stop();
      await clockChecked;
      await clock.finished();
      const isClean = isCaughtUp && !feed.takeLoss() && !hasStorageFault;
      if (isClean) await folder.markStopped();
      await closeDatabase();
      return isClean;
    }

    const isNew = folder.isNewHouse();
    upkeep.start({ wasRunning, isNew });
    if (isNew) {
      await setUpNewHouse(folder, handler, options.setUp).catch(async (error: unknown) => {
        setOpen(false);
        await stop();
        throw error;
      });
      await upkeep.caughtUp();
    }
    setOpen(true);
    // The last run could not keep one as it ended.
    if (wasRunning) void checkpoints.keep();
    return { ...urls, dataDir: folder.path, isNew, caughtUp: () => upkeep.caughtUp(), stop };
  } catch (error) {
    await closeDatabase();
    throw error;
  }
}

async function setUpNewHouse(folder: DataFolder, handler: ApiHandler, setUp: LocalHouseOptions['setUp']) {
  if (setUp) {
    const { settings, verify, issue } = await localIdentity(randomUUID());
    const token = await issue({ subject: 'first-start', roles: ['manager'] });
    const server = createFrontDoor({ handler, identity: { settings, verify } });
    await setUp(await listenOnLoopback(server, 0), token).finally(() => closeServer(server, STOP_GRACE_MS));
  }
  await folder.finishNewHouse();
}
