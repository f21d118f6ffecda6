/** What a spin is billed, with its share of the journal and the views. Nothing here is timed. */
import { NO_USAGE } from '../billing.ts';
import { handlerInstance, KEYS, ours } from '../contenders/ours.ts';
import { costSections, journalDollarsPerMillion } from '../cost.ts';
import { startDatabase } from '../database.ts';
import { figure, type Sections, table } from '../page.ts';
import { backgroundOf, dueIn, endlessPlayers, nextRecords, WINDOWS_PER_TICK } from '../projected.ts';
import type { Scale } from '../scale.ts';

const PLAYERS = 100;

const SPINS_COUNTED = 140;

/** Time is simulated. The first minute is left out, in which players are added and most wins set a record. */
async function journalUsage(minutes: number, { players: count = PLAYERS, isMixed = false }) {
  const database = await startDatabase();
  const [players, { counts, project, follow, tick }] = [endlessPlayers(count, isMixed), backgroundOf(database)];
  const total = { ...NO_USAGE, projectorRuns: 0, subscriberRuns: 0 };
  let spins = 0;
  for (let window = 0; window < (1 + minutes) * WINDOWS_PER_TICK; window++) {
    const shards = [];
    for (const due of dueIn(window, players)) shards.push(await nextRecords(database, due));
    async function deliver() {
      for (const [shard, records] of shards.entries()) if (records.length > 0) await project(shard, records);
      if (shards.flat().length > 0) await follow();
      if ((window + 1) % WINDOWS_PER_TICK === 0) await tick();
    }
    const before = { ...counts };
    const usage = await database.usageOf(() => deliver, { steps: 1 });
    if (window < WINDOWS_PER_TICK) continue;
    for (const name of Object.keys(total)) total[name] += usage[name] ?? counts[name] - before[name];
    spins += shards.flat().filter(({ dynamodb }) => dynamodb.NewImage.commit.S.includes('"Spun"')).length;
  }
  return Object.fromEntries(Object.entries(total).map(([name, amount]) => [name, amount / spins]));
}

export async function measureCost({ billedMinutes }: Scale): Promise<Sections> {
  const cases = [
    [`${PLAYERS} players`, {}],
    ['The same, playing every game, with the prize book', { isMixed: true }],
    ['1,000 players', { players: 1000 }],
    ['One player alone', { players: 1 }],
  ];
  const [rows, usages] = [[], []];
  for (const [label, house] of cases) {
    const usage = await journalUsage(billedMinutes, house);
    const counts = [usage.calls, usage.readUnits, usage.writeUnits].map((n) => figure(n, 2));
    rows.push([label, ...counts, figure(usage.storedBytes), `$${figure(journalDollarsPerMillion(usage), 2)}`]);
    usages.push(usage);
  }

  const database = await startDatabase();
  const spin = (options) => database.usageOf(ours(database, options), { steps: SPINS_COUNTED });
  const header = ['Calls', 'Read units', 'Write units', 'Bytes stored', 'A million, with Lambda'];
  return {
    'journal-units': table(['Added to a spin, on four shards', ...header], rows),
    ...costSections(
      [
        ['On the instance that served the player last', await spin({ instance: handlerInstance })],
        ['On another instance', await spin({ instance: handlerInstance, instances: 2 })],
        ['On another instance, with a key that is no UUIDv7', await spin({ instances: 2, key: KEYS.other })],
      ],
      usages[0],
      usages.at(-1),
    ),
  };
}
