/** One spin, on our store and handler, on the peers, and on eight instances that take turns. */

import { barePut } from '../contenders/bare-put.ts';
import { castore } from '../contenders/castore.ts';
import { equinox } from '../contenders/equinox.ts';
import { handlerInstance, KEYS, ours, oursWithoutCache } from '../contenders/ours.ts';
import { dynamoDollarsPerMillion } from '../cost.ts';
import { type BenchDatabase, startDatabase } from '../database.ts';
import { figure, type Sections, table } from '../page.ts';
import { median, ratios, timeRounds, withSpread } from '../rounds.ts';
import type { Scale } from '../scale.ts';

/** Past 32 KB, Equinox moves events out of its tip in a transaction, which dynalite lacks. */
const [TURNS, STEPS_PER_TURN] = [14, 10];
const SPINS_PER_STREAM = TURNS * STEPS_PER_TURN;

const EIGHT = {
  rotation: 'In rotation, with `Last-Receipt`',
  rotationUnhinted: 'In rotation, without',
  random: 'At random, with `Last-Receipt`',
  randomUnhinted: 'At random, without',
};

async function contendersOn(database: BenchDatabase) {
  return {
    barePut: barePut(database),
    warm: ours(database),
    warmUnhinted: ours(database, { hint: false }),
    other: ours(database, { instances: 2 }),
    otherNoKey: ours(database, { instances: 2, key: KEYS.none }),
    otherAnyKey: ours(database, { instances: 2, key: KEYS.other }),
    handlerWarm: ours(database, { instance: handlerInstance }),
    handlerOther: ours(database, { instance: handlerInstance, instances: 2 }),
    equinox: await equinox(database),
    equinoxCached: await equinox(database, { cached: true }),
    equinoxRaw: await equinox(database, { cached: true, compressed: false }),
    castore: await castore(database),
    noCache: oursWithoutCache(database, SPINS_PER_STREAM),
    rotation: ours(database, { instances: 8 }),
    rotationUnhinted: ours(database, { instances: 8, hint: false }),
    random: ours(database, { instances: 8, atRandom: true }),
    randomUnhinted: ours(database, { instances: 8, atRandom: true, hint: false }),
  };
}

export async function measureSpin(scale: Scale): Promise<Sections> {
  const database = await startDatabase();
  const contenders = await contendersOn(database);
  const usage = {};
  for (const [name, contender] of Object.entries(contenders)) {
    const rounds = name.startsWith('random') ? scale.streamsCountedAtRandom : 1;
    usage[name] = await database.usageOf(contender, { rounds, steps: SPINS_PER_STREAM });
  }
  // Counting has warmed everyone up.
  const plan = { rounds: scale.spinRounds, turns: TURNS, stepsPerTurn: STEPS_PER_TURN, warmUpRounds: 0 };
  const times = await timeRounds(contenders, plan);
  return {
    ...spinTables(times, usage),
    instances: instancesTable(times, usage),
  };
}

function spinTables(times, usage): Sections {
  const inBarePuts = (name) => ratios(times[name], times.barePut);
  const row = (name, label) => {
    const { calls, readUnits, writeUnits } = usage[name];
    const counts = [calls, readUnits, writeUnits].map((count) => figure(count, 2));
    return [label, figure(median(times[name]), 2), withSpread(inBarePuts(name)), ...counts];
  };
  const header = ['One spin', 'ms', 'Times a bare put', 'Calls', 'Read units', 'Write units'];
  const rows = [
    row('barePut', 'A bare `PutItem`'),
    row('warm', 'Store, same instance'),
    row('other', 'Store, another instance'),
    row('handlerWarm', 'Whole handler, same instance'),
    row('handlerOther', 'Whole handler, another instance'),
    row('equinox', 'Equinox'),
    row('equinoxRaw', 'Equinox, cached, uncompressed'),
    row('castore', 'Castore'),
  ];
  const variants = [
    row('warmUnhinted', 'Store, same instance, no `Last-Receipt`'),
    row('otherNoKey', 'Store, another instance, no key'),
    row('otherAnyKey', 'Store, another instance, any other key'),
    row('equinoxCached', 'Equinox, cached'),
  ];
  return { spin: table(header, rows), 'spin-detail': table(header, variants) };
}

function instancesTable(times, usage): string {
  const cells = (name) => {
    const { calls, readUnits, writeUnits, failedWrites } = usage[name];
    return [calls, failedWrites, readUnits, writeUnits, dynamoDollarsPerMillion(usage[name])].map((n) => figure(n, 3));
  };
  const rows = Object.entries(EIGHT).map(([name, label]) => {
    const against = ratios(times[name], times.noCache);
    return [label, withSpread(against), ...cells(name)];
  });
  return table(
    [
      'Eight instances',
      'Time, against no cache',
      'Calls',
      'Failed puts',
      'Read units',
      'Write units',
      'DynamoDB, $ a million',
    ],
    [['No cache', '1', ...cells('noCache')], ...rows],
  );
}
