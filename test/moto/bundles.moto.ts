// The deployed bundles on a DynamoDB that is not dynalite. The tests share one house, and the last audits all of it.
import { beforeAll, expect, test } from 'vitest';
import { everyItem } from '../../api/client/client.ts';
import { exportText, revealSeeds } from '../../api/client/export.ts';
import { REPLAYED_HEADER } from '../../api/headers.ts';
import { verify } from '../../domain/audit/verify.ts';
import { useEveryRoute } from '../infra/aws/every-route.ts';
import { collect, fileOf, rebuild, reconcile, winPrize } from '../support/house.ts';
import { startMotoHouse } from './moto-house.ts';

let house;
let mia;
/** The same manager, on an instance whose memory of each stream goes stale. */
let miaElsewhere;

beforeAll(async () => {
  house = await startMotoHouse();
  mia = house.manager;
  miaElsewhere = (await house.instance()).manager;
  return house.stop;
});

async function seated(name) {
  const { id } = (await mia.addWalkIn({ name })).player;
  return (await mia.addMoney({ id, amountCents: 500 })).player;
}

async function commitsInTable() {
  const TableName = house.assembly.outputs.LogTable;
  return (await house.moto.call('dynamodb', 'Scan', { TableName, Select: 'COUNT' })).Count;
}

const everyPage = (list, input) => collect(everyItem((cursor) => list({ ...input, cursor })));
const versionsIn = async (input) => (await everyPage(mia.listCommits, input)).map(({ version }) => version);
const totalsOf = async (prize) => (await mia.getPrizeTotals()).prizes[prize - 1];

test("every route and game works, and the table's stream books an award and its hand-over once", async () => {
  const prize = await useEveryRoute(house.as('ann'), mia);
  expect(await totalsOf(prize)).toMatchObject({ awardedEver: 0, onHand: 3 });

  const Records = await house.project();
  expect(Records).toHaveLength(await commitsInTable());
  expect(await house.projector.invoke({ Records })).toEqual({ batchItemFailures: [] });
  expect(await totalsOf(prize)).toMatchObject({ awardedEver: 1, onHand: 2, owed: 0 });
  expect(await house.project()).toEqual([]);
});

test('reconciling books an award that the stream has not delivered yet', async () => {
  const { prize } = await winPrize(mia, (await seated('Booker')).id);
  expect(await reconcile(house)).toEqual({ repaired: 1, conflicts: [] });
  expect(await house.project()).not.toEqual([]);
  expect(await totalsOf(prize)).toMatchObject({ owed: 1 });
});

test('an old key is replayed to the byte by another instance, and refused for another command', async () => {
  const { id, stream } = await seated('Replayer');
  const spin = (client, game) => client.send('POST', `/players/${id}/spins`, { game }, { 'idempotency-key': 'once' });
  const first = await spin(mia, 'bandit');
  await mia.cashOut({ id });

  const again = await spin(miaElsewhere, 'bandit');
  expect([again.status, again.text, again.headers.get(REPLAYED_HEADER)]).toEqual([200, first.text, 'true']);
  expect((await spin(miaElsewhere, 'classic')).body.code).toBe('idempotency_key_reused');
  expect(await versionsIn({ stream })).toEqual([1, 2, 3, 4]);
});

test('a refusal names its cause and writes nothing', async () => {
  const { id, stream } = (await mia.addWalkIn({ name: 'Refused' })).player;
  const { revision, rules } = await mia.getGames();
  const refusals = {
    insufficient_funds: () => mia.spin({ id, game: 'bandit' }),
    no_turn_in_progress: () => mia.spin({ id, game: 'prize' }),
    nothing_to_redeem: () => mia.redeemPrize({ id, prize: 1 }),
    name_taken: () => miaElsewhere.addWalkIn({ name: 'REFUSED' }),
    rules_changed: () => mia.publishRules({ revision: revision + 1, rules }),
    forbidden: () => house.as('ann').cashOut({ id }),
  };
  for (const [code, request] of Object.entries(refusals)) await expect(request()).rejects.toMatchObject({ code });
  expect(await versionsIn({ stream })).toEqual([1]);
});

test("two instances that write one stream lose none of each other's commits", async () => {
  const { id, walletCents } = await seated('Raced');
  const grant = (client) => client.grantCredit({ id, amountCents: 1, reason: 'Race' });
  const versions = [];
  for (let round = 0; round < 5; round++) {
    for (const { receipt } of await Promise.all([mia, miaElsewhere].map(grant))) versions.push(receipt.version);
  }
  expect(versions.sort((a, b) => a - b)).toEqual([3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
  expect((await mia.getPlayer({ id })).walletCents).toBe(walletCents + 10);
});

test('small pages give each row once and in order, from the tables and from the list index', async () => {
  const names = ['Page Ada', 'Page Bo', 'Page Zed', 'Page Émile'];
  const players = [];
  for (const name of names.toReversed()) players.push(await seated(name));
  const roster = await everyPage(mia.listPlayers, { prefix: 'page', limit: 1 });
  expect(roster.map(({ name }) => name)).toEqual(names);

  const streams = await everyPage(mia.listStreams, { limit: 2 });
  expect(streams).toEqual((await mia.listStreams({ limit: 100 })).items);
  expect(streams.map(({ stream }) => stream)).toEqual(expect.arrayContaining(players.map(({ stream }) => stream)));

  // Past version 9, so that versions sorted as text would show.
  const [{ id, stream }] = players;
  for (let turns = 0; turns < 5; turns++) {
    await mia.startTurn({ id, games: 1 });
    await mia.spin({ id, game: 'prize' });
  }
  const versions = Array.from({ length: 12 }, (_, index) => index + 1);
  expect(await versionsIn({ stream, limit: 5 })).toEqual(versions);
  expect(await versionsIn({ stream, limit: 4, order: 'desc' })).toEqual(versions.toReversed());
  expect(await versionsIn({ stream, limit: 2, after: 8 })).toEqual([9, 10, 11, 12]);
  expect(await everyPage(mia.listTurns, { id, limit: 2 })).toHaveLength(5);
});

test('folding every stream again finds each stored snapshot right', async () => {
  expect(await rebuild(house, { check: true })).toMatchObject({ wrongSnapshots: [], faults: [] });
});

test('the export holds every commit in the table, and verifies', async () => {
  await house.project();
  await revealSeeds(mia);
  const verdict = await verify(fileOf((await collect(exportText(mia))).join('')));
  expect(verdict).toMatchObject({
    faults: [],
    commits: await commitsInTable(),
    pendingBookings: 0,
    draws: { unrevealed: 0 },
  });
  expect(verdict.draws.proved).toBeGreaterThan(10);
});
