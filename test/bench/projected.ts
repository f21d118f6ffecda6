/** Commits that are stored past the API and handed to the real projector, as the table's stream would. */
import { createProjector } from '../../functions/projector/handler.ts';
import { insertRecord } from '../../infra/local/background/stream-feed.ts';
import { toDynamoJson } from '../../infra/local/database/dynamo-json.ts';
import { settingsOn } from './contenders/ours.ts';
import type { BenchDatabase } from './database.ts';
import { PlayerHistory } from './histories.ts';

/** Each player's `next` gives one more commit. With `isMixed` they do everything, and otherwise only spin the bandit. */
export function endlessPlayers(count: number, isMixed: boolean) {
  async function* spinner(history: PlayerHistory) {
    yield await history.enrol();
    yield history.send({ type: 'GrantCredit', amountCents: 1_000_000, reason: 'Benchmark' });
    yield history.send({ type: 'AddMoney', amountCents: 1_000_000 });
    for (;;) yield history.send({ type: 'Spin', game: 'bandit' });
  }
  return Array.from({ length: count }, () =>
    isMixed ? new PlayerHistory().career(Number.POSITIVE_INFINITY) : spinner(new PlayerHistory()),
  );
}

/** One more commit by each of these players, stored in the log. */
export async function nextRecords(database: BenchDatabase, players) {
  const items = [];
  for (const player of players) items.push((await player.next()).value.item);
  await database.load('log', items.map(toDynamoJson));
  return items.map(insertRecord);
}

/** One Lambda instance. What it appends to the prize book comes back with its next batch. Any fault ends the benchmark. */
export function projectorInstance(database: BenchDatabase) {
  const settings = settingsOn(database);
  const [booked, errors] = [[], []];
  const { log } = settings.storage;
  const put = log.put.bind(log);
  log.put = async (item, ...rest) => {
    const isStored = await put(item, ...rest);
    if (isStored) booked.push(insertRecord(item, 0));
    return isStored;
  };
  const runtime = { ...settings.runtime, log: (line) => line.level === 'error' && errors.push(line) };
  const projector = createProjector({ ...settings, runtime });
  return async (records) => {
    await projector({ Records: [...booked.splice(0), ...records] });
    if (errors.length > 0) throw new Error(`The projector failed: ${JSON.stringify(errors[0])}`);
  };
}
