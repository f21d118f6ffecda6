import { counted } from '../../../domain/counted.ts';
import { CliCommand } from '../command.ts';
import { type ConnectionOptions, connect } from '../connection.ts';
import { EXIT_FAILED } from '../failure.ts';
import { jsonToStdout, showProgress, toStdout } from '../terminal.ts';

export const reconcileCommand = new CliCommand('reconcile')
  .summary('repair the roster, the journal, the views and the prize totals from the events')
  .description(`\
Add whatever the roster, the list of slots, the journal, the views or the prize
totals lack from the log. It is safe during play, and safe to repeat. Needs a
manager.

Exits with 1 on a conflict, such as two players with one name. Remove one of
them, and run it again.`)
  .withConnection()
  .withJson()
  .examples('reconcile')
  .action(reconcile);

async function reconcile(options: ConnectionOptions & { json?: true }): Promise<void> {
  const client = await connect(options);
  const conflicts: string[] = [];
  let [repaired, journaled, steps] = [0, 0, 0];
  let cursor: string | null = null;
  do {
    const step = await client.reconcile({ cursor });
    repaired += step.repaired;
    journaled += step.journaled;
    conflicts.push(...step.conflicts);
    cursor = step.nextCursor;
    showProgress(`Reconciling: ${counted(++steps, 'step')}, ${repaired} repaired`);
  } while (cursor);

  if (options.json) {
    jsonToStdout({ repaired, journaled, conflicts });
  } else {
    toStdout(conflicts, 'red');
    if (journaled > 0) toStdout(`Added ${counted(journaled, 'commit')} to the journal.`);
    toStdout(`Reconciled: ${repaired} repaired, ${counted(conflicts.length, 'conflict')}.`);
  }
  if (conflicts.length > 0) process.exitCode = EXIT_FAILED;
}
