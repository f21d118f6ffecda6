/** The sample players and slots that a new house starts with. */
import type { Client } from '../../../api/client/methods.ts';
import { packageFile } from '../../../infra/package-files.ts';
import { connect } from '../connection.ts';
import { Failure, onRefusal } from '../failure.ts';
import { readTextFile } from '../files/text-file.ts';
import { importNames } from '../roster/import-names.ts';
import { namesIn } from '../roster/name-list.ts';
import { rememberSavedOdds } from '../slots/saved-odds.ts';
import { readSlotFile } from '../slots/slot-file.ts';

/** Each is in `examples`, under its id. */
const SAMPLE_SLOTS = ['lantern-night', 'deep-reef', 'windfall', 'magpie', 'updraft'];

/** An interrupted first start runs this again, so each step must be safe to repeat. */
export async function addSamples(url: string, token: string): Promise<void> {
  try {
    const client = await connect({ url, token });
    const text = await readTextFile(packageFile('examples', 'players.txt'));
    const { stoppedBy } = await importNames(client, namesIn(text));
    if (stoppedBy) throw stoppedBy;
    await Promise.all(SAMPLE_SLOTS.map((game) => addSampleSlot(client, game)));
  } catch (error) {
    throw new Failure(
      `The samples could not be added. ${(error as Error).message} Start again to finish them, or add --no-samples.`,
    );
  }
}

/** The key makes a repeat a replay, which also finishes a publication that was cut off before the slot was listed. */
async function addSampleSlot(client: Client, game: string): Promise<void> {
  const { definition } = await readSlotFile(packageFile('examples', `${game}.json`));
  rememberSavedOdds(packageFile('examples', 'odds', `${game}.json`), definition);
  // Another release may have published another definition before it was interrupted.
  const unlessPublished = onRefusal('idempotency_key_reused', () => null);
  await client.publishSlot({ game, revision: 0, open: true, definition }, { key: 'sample' }).catch(unlessPublished);
}
