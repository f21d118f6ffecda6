// A crash here is a copy of the folder of a running house. test/process kills real processes.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../../../../clients/cli/connection.ts';
import { VIEWS } from '../../../../domain/views/catalog.ts';
import { systemRuntime } from '../../../../functions/runtime.ts';
import { databaseOn } from '../../../../functions/store/database.ts';
import { Dynalite } from '../../../../infra/local/database/dynalite.ts';
import { startEmbeddedDynamo, TABLE_NAMES } from '../../../../infra/local/database/embedded-dynamo.ts';
import { localClient } from '../../../../infra/local/database/local-client.ts';
import { createFrontDoor } from '../../../../infra/local/http/front-door.ts';
import { closeServer, listenOnLoopback } from '../../../../infra/local/http/loopback.ts';
import { inspectDatabase } from '../../../../infra/local/leveldb/inspect.ts';
import { startLocalHouse } from '../../../../infra/local/local-house.ts';
import { localIdentity } from '../../../../infra/local/sign-in/tokens.ts';
import { buildRelease, FIRST_RELEASE, hasRelease } from '../../../compatibility/released.ts';
import { expectJournaled } from '../../../process/audit.ts';
import { scratchFolder } from '../../../support/cli.ts';
import { SECRET } from '../../../support/house.ts';
import { rulesWith } from '../../../support/player.ts';

const runtime = { ...systemRuntime, log() {} };
const PATIENCE = { timeout: 60_000, interval: 100 };

async function start(dataDir, options = {}) {
  const notices = [];
  const house = await startLocalHouse({ port: 0, dataDir, runtime, notify: (text) => notices.push(text), ...options });
  let stopped;
  const stop = () => {
    stopped ??= house.stop();
    return stopped;
  };
  onTestFinished(stop);
  return { ...house, stop, notices, manager: await connect({ url: house.url }) };
}

/** Sees every call to any embedded database. `around` may fail it. */
function watchCalls(around = (_operation, _request) => {}) {
  const { run } = Dynalite.prototype;
  const spy = vi.spyOn(Dynalite.prototype, 'run').mockImplementation(async function (operation, request) {
    around(operation, request);
    return run.call(this, operation, request);
  });
  onTestFinished(() => spy.mockRestore());
  return spy;
}

function crashOf({ dataDir }) {
  const { path } = scratchFolder();
  cpSync(dataDir, path, { recursive: true });
  return path;
}

const namesOf = async (manager, query = {}) => (await manager.listPlayers(query)).items.map(({ name }) => name);

test('after a crash, what was not yet journaled is, and idle players are not read', async () => {
  const first = await start(scratchFolder().path);
  const { player: idle } = await first.manager.addWalkIn({ name: 'Idle' });
  const { player: busy } = await first.manager.addWalkIn({ name: 'Busy' });
  // Signing a checkpoint checks the secret against the roster's first ten.
  for (let n = 0; n < 10; n++) await first.manager.addWalkIn({ name: `Also Idle ${n}` });
  await first.caughtUp();
  await first.manager.spin({ id: busy.id, game: 'classic' });
  const folder = crashOf(first);
  await first.stop();

  // The check of the house secret reads the first players, so only calls after it count.
  const calls = watchCalls();
  const notices = [];
  function notify(text) {
    if (notices.push(text) === 1) calls.mockClear();
  }
  const second = await start(folder, { notify });
  await second.caughtUp();
  const asked = JSON.stringify(calls.mock.calls);
  expect([asked.includes(busy.stream), asked.includes(`{"S":"${idle.stream}"}`)]).toEqual([true, false]);
  expect(notices).toEqual([
    expect.stringMatching(/^The last run did not stop cleanly/),
    'Caught up: 0 repaired, 1 commit added to the journal.',
  ]);
  await expectJournaled(second.manager);
});

test('a removal and an addition that died half way are finished at the next start', async () => {
  const first = await start(scratchFolder().path);
  const { id } = (await first.manager.addWalkIn({ name: 'Leaver' })).player;
  await first.caughtUp();

  // Both are still under way at the crash, each waiting for its second write.
  const { run } = Dynalite.prototype;
  const held = [];
  const spy = vi.spyOn(Dynalite.prototype, 'run').mockImplementation(async function (operation, request) {
    if (request.Item?.roster?.S === 'removed' || request.Item?.commit?.S.includes('Joiner'))
      await new Promise((resolve) => held.push(resolve));
    return run.call(this, operation, request);
  });
  const requests = [first.manager.removePlayer({ id }), first.manager.addWalkIn({ name: 'Joiner' })];
  await vi.waitUntil(() => held.length >= 2, PATIENCE);
  const folder = crashOf(first);
  spy.mockRestore();
  for (const release of held) release();
  await Promise.all(requests);

  const { manager, caughtUp } = await start(folder);
  await caughtUp();
  expect([await namesOf(manager), await namesOf(manager, { removed: true })]).toEqual([['Joiner'], ['Leaver']]);
  await expectJournaled(manager);
});

test('records that the projector kept failing on are journaled without a restart', async () => {
  const house = await start(scratchFolder().path);
  let failures = 0;
  watchCalls((_, { Item }) => {
    if (Item?.collection?.S === 'journal-0' && ++failures <= 3)
      throw Object.assign(new Error('Refused'), { statusCode: 400, body: { __type: 'ValidationException' } });
  });
  await house.manager.addWalkIn({ name: 'Ann' });
  await house.caughtUp();
  expect(failures).toBe(4);
  await expectJournaled(house.manager);
  expect(await house.stop()).toBe(true);
});

test('views that a new time zone leaves behind catch up while nobody plays', async () => {
  const { manager, caughtUp } = await start(scratchFolder().path);
  // More entries than one batch moves a follower on by.
  for (let added = 0; added < 18; added++) {
    await manager.addWalkIn({ name: `Player ${added}` });
    await caughtUp();
  }

  await manager.publishRules({ revision: 0, rules: rulesWith({ prize: { timeZone: 'Asia/Tokyo' } }) });
  const progress = async () => (await manager.getStatus()).views.map(({ timeZone, entries }) => [timeZone, entries]);
  const expected = VIEWS.map(({ usesTimeZone }) => [usesTimeZone ? 'Asia/Tokyo' : 'UTC', 19]);
  await vi.waitFor(async () => expect(await progress()).toEqual(expected), PATIENCE);
});

test('what a new house is set up with is in the views when it opens', async () => {
  const setUp = async (url, token) => void (await (await connect({ url, token })).addWalkIn({ name: 'Sample' }));
  const { manager, notices } = await start(scratchFolder().path, { setUp });
  expect([(await manager.getDailyTotals()).days[0].playersAdded, notices]).toEqual([1, []]);
});

describe.runIf(hasRelease(FIRST_RELEASE))('a folder that the first release has written to', () => {
  /** The first release's handler on the folder. It adds one player, and adds and removes another. */
  async function useFirstRelease(dataDir, name) {
    const path = join(dataDir, 'dynamodb');
    const dynamo = await startEmbeddedDynamo({ path, priorWrites: (await inspectDatabase(path)).writes });
    writeFileSync(join(dataDir, 'house-secret.json'), SECRET);
    const client = localClient(dynamo);
    const settings = { ...TABLE_NAMES, db: databaseOn(client), secret: async () => SECRET, runtime };
    const handler = (await buildRelease(FIRST_RELEASE)).createApiHandler(settings);
    const server = createFrontDoor({ handler, identity: await localIdentity('key') });
    const manager = await connect({ url: await listenOnLoopback(server, 0) });
    await manager.addWalkIn({ name });
    await manager.removePlayer({ id: (await manager.addWalkIn({ name: `${name} Gone` })).player.id });
    await closeServer(server, 100);
    client.destroy();
    await dynamo.close();
  }

  test('gets its journal and its removed players, at the upgrade and again after a rollback', async () => {
    const { path } = scratchFolder();
    const removed = [];
    for (const name of ['Ann', 'Bo']) {
      await useFirstRelease(path, name);
      removed.push(`${name} Gone`);

      // A start that fails to finish leaves the work for the next.
      const calls = watchCalls((_, { IndexName }) => {
        if (IndexName) throw Object.assign(new Error('Refused'), { statusCode: 400, body: {} });
      });
      const interrupted = await start(path);
      await interrupted.manager.restock({ prize: 1, quantity: 1 });
      expect(await interrupted.stop()).toBe(false);
      calls.mockRestore();

      const { manager, caughtUp, stop, notices } = await start(path);
      await caughtUp();
      expect(notices).toEqual([expect.stringMatching(/^An earlier release/), expect.stringMatching(/^Caught up/)]);
      expect(await namesOf(manager, { removed: true })).toEqual(removed);
      await expectJournaled(manager);
      await stop();
    }
    const last = await start(path);
    await last.caughtUp();
    expect(last.notices).toEqual([]);
  });
});
