/** The booth's list: the turns finished in this browser since it was last saved. The log has them all regardless. */
import * as z from 'zod';
import type { Played } from '../../../api/answers/shapes.ts';
import { isDeviceActor } from '../../../domain/streams.ts';
import { type Kept, kept, keptNames } from '../parts/kept.ts';

const Result = z.object({
  at: z.string(),
  playerId: z.string(),
  version: z.number(),
  /** The name in the history. A display name can be erased, so it is looked up and never kept. */
  name: z.string(),
  games: z.number(),
  points: z.number(),
  average: z.number(),
  flips: z.number(),
  wins: z.number(),
  /** A list that a browser has kept for long may lack the prize, and the name that it was won under. */
  prize: z.number().nullable().optional(),
  prizeName: z.string().optional(),
});
export type Result = z.infer<typeof Result>;

const lists = new Map<string, Kept<Result[]>>();

const PREFIX = 'booth results of ';

export function resultsOf(subject: string): Kept<Result[]> {
  const list = lists.get(subject) ?? open(PREFIX + subject);
  lists.set(subject, list);
  return list;
}

/** A tablet is another account each time it is paired, and takes over what its earlier pairings left unsaved. */
function open(name: string): Kept<Result[]> {
  const list = kept('browser', name, z.array(Result));
  const isOfDevice = (some: string) => some.startsWith(PREFIX) && isDeviceActor(some);
  for (const other of isOfDevice(name) ? keptNames().filter((some) => isOfDevice(some) && some !== name) : []) {
    const earlier = kept('browser', other, z.array(Result));
    const all = [...(earlier.read() ?? []), ...(list.read() ?? [])];
    // First, so that there is room for the joined list.
    earlier.write(null);
    list.write(all.sort((a, b) => a.at.localeCompare(b.at)));
  }
  return list;
}

export const turnOf = ({ playerId, version }: Pick<Result, 'playerId' | 'version'>) => `${playerId} ${version}`;

/** Lists the turn that this answer finished, if it finished one, and only once. */
export function listResult(subject: string, { events, player, prizeName }: Played): void {
  const { id: playerId, version, name } = player;
  const turn = events.find((event) => event.type === 'TurnFinished');
  if (!turn) return;
  const { games, points, average, flips, wins } = turn;
  const list = resultsOf(subject);
  const others = (list.read() ?? []).filter((result) => turnOf(result) !== turnOf({ playerId, version }));
  list.write([
    ...others,
    {
      at: new Date().toISOString(),
      playerId,
      version,
      name,
      games,
      points,
      average,
      flips: flips.length,
      wins,
      prize: events.find((event) => event.type === 'PrizeAwarded')?.prize ?? null,
      prizeName,
    },
  ]);
}
