/** What importing by name and by profile have in common. */
import pMap from 'p-map';
import { chooseOwnSeed } from '../../../api/client/client.ts';
import type { Client } from '../../../api/client/methods.ts';
import type { ListedName } from './name-list.ts';

export interface Imported {
  /** In a dry run they have no id. */
  added: (ListedName & { id?: string })[];
  /** `sameAsLine` marks a name that the file has twice, and `seedSet` a player who was given a client seed now. */
  alreadyThere: (ListedName & { sameAsLine?: number; seedSet?: true })[];
  refused: (ListedName & { reason: string })[];
  /** What ended the import before the list did. The names not listed above were not tried, or not answered. */
  stoppedBy?: unknown;
}

export interface ImportOptions {
  /** Gives the result that an import would have, and changes nothing. */
  dryRun?: boolean | undefined;
  /** Takes 41 and 0041 for different references, though a spreadsheet may have made one from the other. */
  exactRefs?: boolean | undefined;
  /** Lets the names under way finish, so that no player is left with the house's client seed. */
  signal?: AbortSignal;
  onProgress?: (done: number) => void;
}

/** Hides the round trips to a distant house, and stays well inside its rate limit. */
const NAMES_AT_ONCE = 4;

/** Runs `add` on each line, a few at a time, until one fails or the user interrupts. */
export async function importEach(
  names: ListedName[],
  options: ImportOptions,
  add: (listed: ListedName, result: Imported) => Promise<unknown>,
): Promise<Imported> {
  const result: Imported = { added: [], alreadyThere: [], refused: [] };
  async function addUnlessStopped(listed: ListedName): Promise<void> {
    if (result.stoppedBy || options.signal?.aborted) return;
    await add(listed, result).catch((error: unknown) => {
      result.stoppedBy ??= error;
    });
    options.onProgress?.(linesHandled(result));
  }
  await pMap(names, addUnlessStopped, { concurrency: NAMES_AT_ONCE });
  for (const list of [result.added, result.alreadyThere, result.refused]) list.sort((a, b) => a.line - b.line);
  return result;
}

/** An earlier import may have been cut off between adding a player and setting their seed. True if this one was. */
export async function setMissingSeed(client: Client, id: string, { dryRun }: ImportOptions): Promise<boolean> {
  const [now, atFirst] = await Promise.all([client.getPlayer({ id }), client.getPlayer({ id, version: 1 })]);
  const hasHouseSeed =
    now.kind === 'walk-in' && !now.removed && now.fairness.clientSeed === atFirst.fairness.clientSeed;
  if (hasHouseSeed && !dryRun) await chooseOwnSeed(client, id);
  return hasHouseSeed;
}

export function linesHandled({ added, alreadyThere, refused }: Imported): number {
  return added.length + alreadyThere.length + refused.length;
}
