import { replayDraw } from '../core/draws.ts';
import type { GameSettings, Playable } from '../games/game.ts';
import type { StudioFields } from '../games/studio/game.ts';
import { MAX_WIN_CENTS } from '../games/studio/play.ts';

/** Stands in for a game whose module is not at hand. It gives the recorded plays in turn, so all else can be checked. */
export function recordedGame(plays: (StudioFields & { winCents: number })[]): Playable<GameSettings, StudioFields> {
  let next = 0;
  return {
    purse: 'wallet',
    takes: ['choice'],
    bet: (_, { stakeCents = 0, choice = null }) => ({ stake: stakeCents, choice }),
    topWin: () => MAX_WIN_CENTS,
    play(_draw, _settings, { choice }) {
      const { draws = [], outcome = null, winCents = 0 } = plays[next++] ?? {};
      return { fields: { choice, draws, outcome }, won: Math.min(winCents, MAX_WIN_CENTS) };
    },
    replay: ({ draws }) => replayDraw(draws),
  };
}
