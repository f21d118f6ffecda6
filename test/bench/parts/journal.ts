/** What the journal and the views take at the most that the throttle allows, with every commit from another player. */
import { MAX_COMMITS_PER_ENTRY } from '../../../functions/core/journal/journal-writer.ts';
import { startDatabase } from '../database.ts';
import { figure, type Sections, table } from '../page.ts';
import { backgroundOf, dueIn, endlessPlayers, nextRecords, SHARDS, WINDOWS_PER_TICK } from '../projected.ts';
import type { Scale } from '../scale.ts';

/** A projector's 1,024 MB. The subscriber has a whole one. */
const PROJECTOR_VCPUS = 1024 / 1769;

async function timed(spent, work: () => Promise<unknown>): Promise<void> {
  const [startedMs, cpuBefore] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpuBefore);
  spent.ms += performance.now() - startedMs;
  spent.cpuMs += (user + system) / 1000;
}

/** One row for each simulated minute. */
async function* minutesOf(playerCount: number, isMixed: boolean) {
  const database = await startDatabase();
  const [players, { counts, project, follow, tick }] = [endlessPlayers(playerCount, isMixed), backgroundOf(database)];
  for (let window = 0; ; ) {
    const [projectors, subscriber, ticks] = Array.from({ length: 3 }, () => ({ ms: 0, cpuMs: 0 }));
    const before = { ...counts };
    let commits = 0;
    for (const end = window + WINDOWS_PER_TICK; window < end; window++) {
      const shards = [];
      for (const due of dueIn(window, players)) shards.push(await nextRecords(database, due));
      commits += shards.flat().length;
      // All shards start together, which is the worst case for their race.
      const deliver = async (records, shard) => {
        while (records.length > 0) await project(shard, records.splice(0, MAX_COMMITS_PER_ENTRY));
      };
      await timed(projectors, () => Promise.all(shards.map(deliver)));
      await timed(subscriber, follow);
    }
    await timed(ticks, tick);

    // The projectors take turns at the journal, so their times add up. A tick has an instance of its own.
    const projectorsMs = projectors.ms + projectors.cpuMs * (1 / PROJECTOR_VCPUS - 1);
    yield [
      figure((counts.calls - before.calls) / commits, 2),
      figure((counts.lostRaces - before.lostRaces) / (counts.entries - before.entries), 1),
      ...[projectors.cpuMs + ticks.cpuMs, subscriber.cpuMs].map((cpuMs) => figure(cpuMs / commits, 2)),
      ...[projectorsMs, subscriber.ms].map((ms) => figure((1000 * commits) / ms)),
    ];
  }
}

export async function measureJournal({ journalPlayers }: Scale): Promise<Sections> {
  const rows = [];
  for (const [label, isMixed] of Object.entries({ '`bandit`': false, 'Every game': true })) {
    const minutes = minutesOf(journalPlayers, isMixed);
    for (const minute of ['all join in this minute', 'the next minute']) {
      rows.push([`${label}: ${minute}`, ...(await minutes.next()).value]);
    }
  }
  const header = [
    `${figure(journalPlayers)} players, ${SHARDS} shards`,
    'Calls a commit',
    'Races lost an entry',
    'Projectors, CPU ms a commit',
    'Subscriber, the same',
    'Projectors, most commits a second',
    'Subscriber, the same',
  ];
  const rates = (cells) => [cells[0], ...cells.slice(-2)];
  const ofEveryGame = rows.filter(([label]) => label.startsWith('Every game'));
  return { journal: table(rates(header), ofEveryGame.map(rates)), 'journal-detail': table(header, rows) };
}
