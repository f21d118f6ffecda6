/** 100 `bandit` spins in one commit, beside the peers appending 100 events at once. */
import { barePut } from '../contenders/bare-put.ts';
import { castore } from '../contenders/castore.ts';
import { equinox } from '../contenders/equinox.ts';
import { handlerInstance, ours, storeInstance } from '../contenders/ours.ts';
import { startDatabase } from '../database.ts';
import { figure, pick, type Sections, table } from '../page.ts';
import { median, ratios, repeat, timeRounds, withSpread } from '../rounds.ts';
import type { Scale } from '../scale.ts';

const COUNT = 100;

/** A second batch would take Equinox's tip past its size, and so need a transaction, which dynalite lacks. */
const PLAN = { turns: 1, stepsPerTurn: 1, warmUpRounds: 10 };

const LABELS = {
  store: 'Store',
  handler: 'Whole handler',
  equinox: 'Equinox, cached, uncompressed',
  castore: 'Castore, as 100 puts side by side',
};

export async function measureBatch({ spinRounds }: Scale): Promise<Sections> {
  const database = await startDatabase();
  const put = barePut(database);
  const contenders = {
    // As many as a batch has spins, since one alone would be mostly noise.
    barePut: async () => {
      const step = await put();
      return () => repeat(COUNT, step);
    },
    store: ours(database, { instance: (settings) => storeInstance(settings, COUNT) }),
    handler: ours(database, { instance: (settings) => handlerInstance(settings, COUNT) }),
    equinox: await equinox(database, { cached: true, compressed: false, count: COUNT }),
    castore: await castore(database, 2, COUNT),
  };
  const times = await timeRounds(contenders, { ...PLAN, rounds: 5 * spinRounds });
  const rows = [];
  for (const [name, label] of Object.entries(LABELS)) {
    const { calls, writeUnits } = await database.usageOf(contenders[name], { rounds: 3, steps: 1 });
    const each = withSpread(ratios(times[name], times.barePut), 3);
    rows.push([label, figure(median(times[name]), 1), figure(calls), each, figure(writeUnits / COUNT, 2)]);
  }
  const [[, ms, , , writeUnits]] = pick(rows, [LABELS.handler]);
  return {
    batch: `A request for ${COUNT} spins at once takes ${ms} ms in the whole handler, and ${writeUnits} write units a spin.`,
    'batch-detail': table(
      [`${COUNT} spins at once`, 'ms', 'Calls', 'Each spin, times a bare put', 'Write units a spin'],
      rows,
    ),
  };
}
