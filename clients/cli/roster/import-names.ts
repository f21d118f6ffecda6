import { chooseOwnSeed } from '../../../api/client/client.ts';
import type { Client } from '../../../api/client/methods.ts';
import { foldName, nameFault, tidyName } from '../../../domain/names.ts';
import { onRefusal } from '../failure.ts';
import { findOnRoster } from './find-player.ts';
import { type Imported, type ImportOptions, importEach, setMissingSeed } from './import-list.ts';
import type { ListedName } from './name-list.ts';

/** Adds each name as a walk-in. A name that is on the roster is not added again, so this is safe to run twice. */
export function importNames(client: Client, names: ListedName[], options: ImportOptions = {}): Promise<Imported> {
  const firstLines = new Map<string, number>();
  return importEach(names, options, async ({ line, name: typed, fault: lineFault }, result) => {
    const name = tidyName(typed);
    const fault = nameFault(name);
    const reason = lineFault ?? (fault && `A name ${fault}.`);
    if (reason) return result.refused.push({ line, name, reason });
    // Settled here, so that of two spellings the first in the file wins, whichever request would be faster.
    const sameAsLine = firstLines.get(foldName(name));
    if (sameAsLine) return result.alreadyThere.push({ line, name, sameAsLine });
    firstLines.set(foldName(name), line);

    const added = options.dryRun ? null : await client.addWalkIn({ name }).catch(onRefusal('name_taken', () => null));
    if (added) {
      result.added.push({ line, name, id: added.player.id });
      return chooseOwnSeed(client, added.player.id);
    }
    const holder = await findOnRoster(client, name);
    if (!holder && options.dryRun) return result.added.push({ line, name });
    const seedSet = holder?.kind === 'walk-in' && (await setMissingSeed(client, holder.id, options));
    return result.alreadyThere.push({ line, name, ...(seedSet && { seedSet }) });
  });
}
