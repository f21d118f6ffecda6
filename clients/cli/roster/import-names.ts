import { type Client, chooseOwnSeed } from '../../../api/client.ts';
import { ApiError } from '../../../api/client-errors.ts';
import { foldName, nameFault, tidyName } from '../../../domain/names.ts';
import type { ListedName } from './name-list.ts';

export interface Imported {
  added: (ListedName & { id: string })[];
  alreadyThere: ListedName[];
  refused: (ListedName & { reason: string })[];
  /** What ended the import before the list did. The names not listed above were not tried, or not answered. */
  stoppedBy?: unknown;
}

export interface ImportOptions {
  /** Lets the names under way finish, so that no player is left with the house's client seed. */
  signal?: AbortSignal;
  onProgress?: (done: number) => void;
}

/** Hides the round trips to a distant house, and stays well inside its rate limit. */
const NAMES_AT_ONCE = 4;

/** Adds each name as a walk-in. A name that is on the roster is left alone, so this is safe to run twice. */
export async function importNames(client: Client, names: ListedName[], options: ImportOptions = {}): Promise<Imported> {
  const result: Imported = { added: [], alreadyThere: [], refused: [] };
  const seen = new Set<string>();

  async function add({ line, name: typed }: ListedName): Promise<unknown> {
    const name = tidyName(typed);
    const fault = nameFault(name);
    if (fault) return result.refused.push({ line, name, reason: `A name ${fault}.` });
    // Settled here, so that of two spellings the first in the file wins, whichever request would be faster.
    if (seen.has(foldName(name))) return result.alreadyThere.push({ line, name });
    seen.add(foldName(name));
    try {
      const { player } = await client.addWalkIn({ name });
      result.added.push({ line, name, id: player.id });
      return await chooseOwnSeed(client, player.id);
    } catch (error) {
      if (error instanceof ApiError && error.code === 'name_taken') return result.alreadyThere.push({ line, name });
      throw error;
    }
  }

  const queue = names.values();
  async function work(): Promise<void> {
    for (const listed of queue) {
      if (result.stoppedBy || options.signal?.aborted) return;
      await add(listed).catch((error: unknown) => {
        result.stoppedBy ??= error;
      });
      options.onProgress?.(countOf(result));
    }
  }
  await Promise.all(Array.from({ length: NAMES_AT_ONCE }, work));
  for (const list of [result.added, result.alreadyThere, result.refused]) list.sort((a, b) => a.line - b.line);
  return result;
}

export function countOf({ added, alreadyThere, refused }: Imported): number {
  return added.length + alreadyThere.length + refused.length;
}
