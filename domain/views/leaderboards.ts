/**
 * A board has a row with each player's best score, for all time and for each day. Copies of those rows sort by rank.
 * No score is ever dropped, so a board is right however many players must be left off it.
 */
import { dayOf } from '../calendar.ts';
import type { AnyEvent } from '../events.ts';
import { isForMoney } from '../player/spun.ts';
import { playerIdOf } from '../streams.ts';
import type { View } from './view.ts';

export interface Score {
  playerId: string;
  value: number;
  at: string;
}

export const BOARD_LENGTH = 100;

export const ALL_TIME = 'all-time';

/** What the ids of a period's copies start with. A player's earlier bests are among them, each below the next. */
export const ranksOf = (period: string) => `ranks/${period}/`;

/** Sorts as text: the highest value first, and of equal ones the earliest. */
function rankOf({ value, at, playerId }: Score): string {
  return `${String(Number.MAX_SAFE_INTEGER - value).padStart(16, '0')}/${at}/${playerId}`;
}

/** `scoreOf` gives nothing for an event that does not count. */
function leaderboard(name: string, scoreOf: (event: AnyEvent) => number[]): View<Score | null> {
  return {
    name,
    version: 2,
    usesTimeZone: true,
    initialRow: null,
    rowsOf({ stream, at, events }, { timeZone }) {
      if (events.flatMap(scoreOf).length === 0) return [];
      return [ALL_TIME, dayOf(at, timeZone)].map((period) => `${period}/${playerIdOf(stream)}`);
    },
    evolve(best, { stream, at, events }) {
      const score = { playerId: playerIdOf(stream) ?? '', value: Math.max(...events.flatMap(scoreOf)), at };
      return best && rankOf(best) <= rankOf(score) ? best : score;
    },
    copyIdOf: (best, id) => ranksOf(id.slice(0, id.indexOf('/'))) + rankOf(best as Score),
  };
}

export const biggestWin = leaderboard('biggest-win', (event) =>
  event.type === 'Spun' && isForMoney(event) && event.winCents > 0 ? [event.winCents] : [],
);

export const bestTurn = leaderboard('best-turn', (event) => (event.type === 'TurnFinished' ? [event.average] : []));

export const LEADERBOARDS = [biggestWin, bestTurn];
