/** Keeps a checkpoint in the data folder every hour and when the house stops, as the schedule on AWS does in a bucket. */
import { checkpointName } from '../../../domain/signatures/statements.ts';
import { ExplainedFault } from '../../../functions/core/faults.ts';
import type { House } from '../../../functions/house/house.ts';
import type { DataFolder } from '../folder/data-folder.ts';

const EVERY_MS = 60 * 60_000;

export function startKeepingCheckpoints(house: House, folder: DataFolder, notify: (message: string) => void) {
  async function keepNewest(): Promise<void> {
    try {
      const note = (await house.projections.journal.newest()) && (await house.checkpoint());
      if (note) await folder.keepCheckpoint(checkpointName(note), note);
    } catch (error) {
      const why = error instanceof ExplainedFault ? 'The house secret cannot be used.' : (error as Error).message;
      notify(`No checkpoint was kept. ${why}`);
    }
  }

  let last = Promise.resolve();
  const keep = () => (last = last.then(keepNewest));
  const timer = setInterval(keep, EVERY_MS).unref();
  function stop(): Promise<void> {
    clearInterval(timer);
    return keep();
  }
  return { keep, stop };
}
