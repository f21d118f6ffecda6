import { createServer } from 'node:http';
import { paginateListTables } from '@aws-sdk/client-dynamodb';
import { expect, onTestFinished, test } from 'vitest';
import { closeServer, listenOnLoopback } from '../../infra/local/http/loopback.ts';
import { startHouse } from '../../testing/index.ts';
import { startDynaliteWithTables } from '../support/dynalite.ts';
import { collect, winPrize } from '../support/house.ts';
import { serverThat } from '../support/server.ts';

/** A server that already has tables of someone else's. */
async function sharedServer() {
  const { url, sdk, stop } = await startDynaliteWithTables();
  onTestFinished(stop);
  const tables = async () =>
    (await collect(paginateListTables({ client: sdk }, {}))).flatMap((page) => page.TableNames);
  async function start() {
    const house = await startHouse({ dynamodb: url, seed: 'the same' });
    onTestFinished(house.stop);
    return { ...house, boss: house.client('boss', 'manager') };
  }
  return { tables, start };
}

test('two houses in one server stay apart, even with one seed', async () => {
  const { start } = await sharedServer();
  const houses = await Promise.all([start(), start()]);
  const [one, other] = houses;
  const { player } = await one.boss.addWalkIn({ name: 'Ann' });
  await winPrize(one.boss, player.id);
  for (const name of ['ANN', 'Bo']) await other.boss.addWalkIn({ name });

  async function contentsOf({ boss, settled }) {
    await settled();
    const [{ items }, { prizes }] = [await boss.listPlayers(), await boss.getPrizeTotals()];
    return { names: items.map(({ name }) => name), awards: prizes.reduce((sum, { awarded }) => sum + awarded, 0) };
  }
  expect(await Promise.all(houses.map(contentsOf))).toEqual([
    { names: ['Ann'], awards: 1 },
    { names: ['ANN', 'Bo'], awards: 0 },
  ]);
});

test('a house that stops deletes its own tables, and no others', async () => {
  const { start, tables } = await sharedServer();
  const first = await start();
  const withFirst = await tables();
  const second = await start();
  expect([withFirst.length, (await tables()).length]).toEqual([6, 9]);

  await second.stop();
  await expect.poll(tables, { timeout: 60_000 }).toEqual(withFirst);
  expect((await first.boss.addWalkIn({ name: 'Ann' })).player.name).toBe('Ann');
  await first.stop();
  await expect.poll(tables, { timeout: 60_000 }).toEqual(['derived', 'log', 'roster']);
});

// Both lead to this test's own server, so a guard that let one by would be heard, and would reach nothing else.
test.each(['http://[::ffff:127.0.0.1]', 'ftp://127.0.0.1'])(
  'an address at %s is not a plain loopback one, and is refused before any request',
  async (origin) => {
    const requests = [];
    const url = await serverThat((request, response) => {
      requests.push(request.url);
      response.writeHead(400).end();
    });
    const dynamodb = `${origin}:${new URL(url).port}`;
    await expect(startHouse({ dynamodb })).rejects.toThrow(
      `A DynamoDB server must be on this machine, such as http://127.0.0.1:8000, not "${dynamodb}".`,
    );
    expect(requests).toEqual([]);
  },
);

test('an empty address is refused, and does not stand for memory or for AWS', async () => {
  await expect(startHouse({ dynamodb: '' })).rejects.toThrow('must be on this machine');
});

test('a port where nothing listens is named, with the cause', async () => {
  const server = createServer();
  const dynamodb = await listenOnLoopback(server, 0);
  await closeServer(server, 100);
  await expect(startHouse({ dynamodb })).rejects.toThrow(
    `${dynamodb} does not answer as a DynamoDB server: ECONNREFUSED.`,
  );
});
