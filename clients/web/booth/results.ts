/** The booth's list: the turns finished in this browser since it was last saved. The log has them all regardless. */
import * as z from 'zod';
import type { Played } from '../../../api/answers/shapes.ts';
import { prizeFor } from '../../../domain/games/prize/scoring.ts';
import type { Profile } from '../../../domain/profiles.ts';
import { prizeName, type Rules } from '../../../domain/rules/document.ts';
import { toCsv } from '../../csv.ts';
import { type Kept, kept } from '../house/kept.ts';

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
  /** Lists kept by the first release have neither the prize nor the name that it was won under. */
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

export function prizeWon({ wins, prize = prizeFor(wins, {}), prizeName: wonAs }: Result, rules: Rules): string | null {
  return prize === null ? null : (wonAs ?? prizeName(prize, rules));
}

/** The last two columns are there only if somebody has a profile. */
export function resultsCsv(results: Result[], rules: Rules, profiles: Map<string, Profile | null>): string {
  const columns = ['at', 'name', 'games', 'points', 'average', 'flips', 'wins', 'playerId', 'version'] as const;
  const hasProfiles = results.some(({ playerId }) => profiles.get(playerId));
  return toCsv([
    [...columns, 'prize', ...(hasProfiles ? ['ref', 'nameInHistory'] : [])],
    ...results.map((result) => {
      const profile = profiles.get(result.playerId);
      const shown = { ...result, name: profile?.displayName ?? result.name };
      const particulars = hasProfiles ? [profile?.ref ?? null, result.name] : [];
      return [...columns.map((column) => shown[column]), prizeWon(result, rules), ...particulars];
    }),
  ]);
}
