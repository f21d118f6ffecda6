/** The booth's list: the turns finished in this browser since it was last saved. The log has them all regardless. */
import * as z from 'zod';
import type { Played } from '../../../api/answers/shapes.ts';
import { once } from '../../../domain/once.ts';
import { isDeviceActor } from '../../../domain/streams.ts';
import { kept, keptNames } from '../parts/kept.ts';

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

const PREFIX = 'booth results of ';

/** A tablet is another account each time it is paired, and takes over what its earlier pairings left unsaved. */
export const resultsOf = once((subject: string) => {
  const name = PREFIX + subject;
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
});

export const turnOf = ({ playerId, version }: Pick<Result, 'playerId' | 'version'>) => `${playerId} ${version}`;

/** Lists the turn that this answer finished, if it finished one, and only once. */
export function listResult(subject: string, { events, player, prizeName }: Played): void {
  const { id: playerId, version, name } = player;
  const turn = events.find((event) => event.type === 'TurnFinished');
  if (!turn) return;
  const { games, points, average, flips, wins } = turn;
  const prize = events.find((event) => event.type === 'PrizeAwarded')?.prize ?? null;
  const score = { games, points, average, flips: flips.length, wins };
  const result = { at: new Date().toISOString(), playerId, version, name, ...score, prize, prizeName };
  const list = resultsOf(subject);
  list.write([...(list.read() ?? []).filter((other) => turnOf(other) !== turnOf(result)), result]);
}
