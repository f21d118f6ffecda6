import type { Rebuilt } from '../../../api/answers/shapes.ts';
import { checkViews, rebuildView } from '../../../api/client/check-views.ts';
import { counted } from '../../../domain/counted.ts';
import { CliCommand } from '../command.ts';
import { type ConnectionOptions, connect } from '../connection.ts';
import { EXIT_FAILED } from '../failure.ts';
import { historySize } from '../figures.ts';
import { type HouseOption, loadHouse } from '../house-module.ts';
import { jsonToStdout, showProgress, toStdout, warn } from '../terminal.ts';

interface Result extends Omit<Rebuilt, 'nextCursor'> {
  wrongViews: { view: string; rows: string[]; repaired: boolean }[];
  failingViews?: string[];
}

export const rebuildCommand = new CliCommand('rebuild')
  .summary('check the stored state against the events, and repair it')
  .description(`\
Work out each stream's state and each view again from the events, and compare
them with what is stored. A wrong snapshot is repaired by a new commit, and a
wrong view is rebuilt. Damaged events are named, and cannot be repaired. It is
safe during play. Needs a manager.

Exits with 1 if anything is left wrong.`)
  .withConnection()
  .withHouse()
  .option('--check', 'only compare, and change nothing')
  .withJson()
  .examples('rebuild --check', 'rebuild')
  .action(rebuild);

async function rebuild(options: ConnectionOptions & HouseOption & { check?: true; json?: true }): Promise<void> {
  const { views } = await loadHouse(options);
  const client = await connect(options);
  const result: Result = { streams: 0, commits: 0, wrongSnapshots: [], faults: [], wrongViews: [] };
  let cursor: string | null = null;
  do {
    const step: Rebuilt = await client.rebuild({ check: options.check, cursor });
    result.streams += step.streams;
    result.commits += step.commits;
    result.wrongSnapshots.push(...step.wrongSnapshots);
    result.faults.push(...step.faults);
    cursor = step.nextCursor;
    showProgress(`Rebuilding: ${historySize(result)}`);
  } while (cursor);

  const onProgress = (commits: number) => showProgress(`Rebuilding: views, ${counted(commits, 'commit')}`);
  for (const view of await checkViews(client, views, onProgress)) {
    if (view.wrongRows === null)
      warn(`The house's view ${view.name} was not checked. That takes its own release, or --house with its module.`);
    if (view.failure)
      result.failingViews = [...(result.failingViews ?? []), `The view ${view.name} fails ${view.failure}`];
    if (!view.wrongRows?.length) continue;
    if (!options.check) await rebuildView(client, view);
    result.wrongViews.push({ view: view.name, rows: view.wrongRows, repaired: !options.check });
  }

  if (options.json) jsonToStdout(result);
  else printResult(result);
  const isLeftWrong = [...result.wrongSnapshots, ...result.wrongViews].some(({ repaired }) => !repaired);
  if (isLeftWrong || result.faults.length > 0 || result.failingViews) process.exitCode = EXIT_FAILED;
}

function printResult(result: Result): void {
  const { wrongSnapshots, faults, wrongViews, failingViews = [] } = result;
  for (const { stream, from, to, count, difference, repaired } of wrongSnapshots) {
    const which =
      count === 1
        ? `the snapshot at version ${from} is wrong.`
        : `${counted(count, 'snapshot')} from version ${from} to ${to} are wrong. In the first,`;
    toStdout(`${stream}: ${which} ${difference}${repaired ? ' Repaired.' : ''}`, repaired ? 'yellow' : 'red');
  }
  for (const { stream, version, message } of faults) {
    const fault = `${stream}, version ${version}: ${message}`;
    toStdout(`${fault} The events cannot be folded, so nothing was repaired there.`, 'red');
  }
  for (const { view, rows, repaired } of wrongViews) {
    const which = `${counted(rows.length, 'row')}, such as ${rows[0]}`;
    toStdout(`The view ${view} is wrong in ${which}.${repaired ? ' Repaired.' : ''}`, repaired ? 'yellow' : 'red');
  }
  for (const failure of failingViews) toStdout(failure, 'red');

  const repaired = wrongSnapshots.filter((wrong) => wrong.repaired).length;
  const repairable = wrongSnapshots.filter(({ stream }) => !faults.some((fault) => fault.stream === stream)).length;
  if (wrongSnapshots.length + faults.length + wrongViews.length + failingViews.length === 0) {
    toStdout(`Folded ${historySize(result)}. Every snapshot and view is right, or was repaired before.`, 'green');
  } else {
    toStdout(
      `Folded ${historySize(result)}: ${wrongSnapshots.length} with wrong snapshots, ${repaired} repaired, ${faults.length} with a fault in the events. ${counted(wrongViews.length, 'view')} differed.`,
    );
  }
  if (repairable > repaired || wrongViews.some((view) => !view.repaired))
    toStdout('To repair, run "reel-ledger rebuild" without --check.');
}
