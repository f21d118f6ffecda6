/** The booth's list: the turns finished in this browser since it was last saved. The log has them all regardless. */
import * as z from 'zod';
import type { Played } from '../../../api/answers/shapes.ts';

import { type Kept, kept } from '../parts/kept.ts';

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

export function resultsOf(subject: string): Kept<Result[]> {
  const list = lists.get(subject) ?? kept('browser', `booth results of ${subject}`, z.array(Result));
  lists.set(subject, list);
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
