/** The same requests in a large house and a small one, each in a database of its own. */
import { foldName } from '../../../domain/names.ts';
import { createApiHandler } from '../../../functions/api/handler.ts';
import { RosterTable } from '../../../functions/store/roster-table.ts';
import { toDynamoJson } from '../../../infra/local/database/dynamo-json.ts';
import { castore } from '../contenders/castore.ts';
import { answerOf, gatewayEvent, handlerInstance, KEYS, settingsOn } from '../contenders/ours.ts';
import { type BenchDatabase, startDatabase } from '../database.ts';
import { BookHistory, newAccount, PlayerHistory } from '../histories.ts';
import { figure, pick, type Sections, table } from '../page.ts';
import { median, ratios, timeRounds, withSpread } from '../rounds.ts';
import type { Scale } from '../scale.ts';

const FEW = 10;

/** The store reads one row more than it shows, so this is the longest page that reads the same in both. */
const PAGE = FEW - 1;

const PLAN = { turns: 8, stepsPerTurn: 5, warmUpRounds: 5 };

async function storeCareer(database: BenchDatabase, commits: number) {
  const history = new PlayerHistory();
  const items = [];
  for await (const { item } of history.career(commits - 2)) items.push(toDynamoJson(item));
  items.push(toDynamoJson(history.send({ type: 'GrantCredit', amountCents: 100_000, reason: 'Benchmark' }).item));
  items.push(toDynamoJson(history.send({ type: 'AddMoney', amountCents: 100_000 }).item));
  await database.load('log', items);
  return history.account;
}

/** Each player has a row in the roster, a first commit in the log, and one award in the prize book. */
async function storePlayers(database: BenchDatabase, count: number): Promise<void> {
  const [log, rows, book] = [[], [], new BookHistory()];
  const roster = new RosterTable({ put: async (item) => rows.push(toDynamoJson(item)) });
  for (let number = 0; number < count; number++) {
    const account = newAccount(`Player ${String(number).padStart(6, '0')}`);
    const { stored, item } = await new PlayerHistory(account).enrol();
    const award = { ...stored.commit, events: [{ type: 'PrizeAwarded', prize: 1 + (number % 6) }] };
    log.push(toDynamoJson(item), toDynamoJson(book.recordBooking(award).item));
    await roster.put({ foldedName: foldName(account.name), id: account.id, name: account.name, settled: true }, null);
  }
  await database.load('log', log);
  await database.load('roster', rows);
}

async function houseOf(commits: number, players: number) {
  const database = await startDatabase();
  await storePlayers(database, players);
  const veteran = await storeCareer(database, commits);
  const settings = settingsOn(database);
  const handler = createApiHandler(settings);
  const instances = [handlerInstance(settings), handlerInstance(settings)];

  const spin = (key) => async () => {
    // A short stream would not stay short, so each round has a new one.
    const account = commits === FEW ? await storeCareer(database, commits) : veteran;
    let spins = 0;
    return () => instances[spins++ % 2](account, key());
  };
  const query = (route, fields) => () => () => answerOf(handler, gatewayEvent(route, veteran.subject, fields));
  const contenders = {
    spin: spin(KEYS.uuidV7),
    spinAnyKey: spin(KEYS.other),
    report: query('getReport', { pathParameters: { id: 'me' } }),
    roster: query('listPlayers', { queryStringParameters: { limit: String(PAGE) } }),
    totals: query('getPrizeTotals', {}),
  };
  return { database, contenders };
}

export async function measureGrowth(scale: Scale): Promise<Sections> {
  const small = await houseOf(FEW, FEW);
  const large = await houseOf(scale.longStreamCommits, scale.manyPlayers);
  const [commits, players] = [`${figure(scale.longStreamCommits)} commits`, `${figure(scale.manyPlayers)} players`];

  async function compare(label, size, contenders, plan) {
    const times = await timeRounds(contenders, plan);
    const growth = ratios(times.large, times.small);
    const units = [
      await small.database.usageOf(contenders.small, { steps: 2 }),
      await large.database.usageOf(contenders.large, { steps: 2 }),
    ].map(({ readUnits }) => figure(readUnits, 1));
    const ms = [times.small, times.large].map((each) => figure(median(each), 2));
    return [label, size, ...ms, withSpread(growth), units.join(', ')];
  }

  const rows = [];
  for (const [name, label, size] of [
    ['spin', 'Spin, another instance', commits],
    ['spinAnyKey', 'Spin, another instance, any other key', commits],
    ['report', 'Report', commits],
    ['roster', `Roster, a page of ${PAGE}`, players],
    ['totals', 'Prize totals', players],
  ]) {
    const contenders = { small: small.contenders[name], large: large.contenders[name] };
    rows.push(await compare(label, size, contenders, { ...PLAN, rounds: scale.growthRounds }));
  }

  const longStream = await (await castore(large.database, scale.castoreEvents))();
  const peer = { small: await castore(small.database, FEW), large: () => longStream };
  rows.push(await compare('Spin on Castore', `${figure(scale.castoreEvents)} events`, peer, { rounds: 5 }));

  const header = ['Request', 'Large is', `ms at ${FEW}`, 'ms when large', 'Times', 'Read units, each'];
  const shown = pick(rows, ['Spin, another instance', `Roster, a page of ${PAGE}`, 'Spin on Castore']);
  return { growth: table(header, shown), 'growth-detail': table(header, rows) };
}
