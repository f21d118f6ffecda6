/** The 3x3 one-armed bandit: any bet, from the machine's balance, on eight lines. */
import * as z from 'zod';
import { wholeNumber } from '../../core/fields.ts';
import { flag } from '../../fields.ts';
import { payoutOf, type Summary } from '../distribution.ts';
import type { Game } from '../game.ts';
import { type Reels, replayReels, spinReels } from '../reels.ts';
import { totalOf, type Win } from '../shown.ts';
import { BANDIT_LINES, BANDIT_ROWS, banditMatches, matchPays } from './lines.ts';
import { banditOdds } from './odds.ts';

const bets = wholeNumber(0, 1000);

export const BanditSettings = z.strictObject({ open: flag, pairPays: bets, triplePays: bets });
type Settings = z.infer<typeof BanditSettings>;

function winsIn({ reels }: Reels, pays: Settings, betCents: number): Win[] {
  return banditMatches(reels)
    .map((match) => ({ line: match.line, cells: match.cells, winCents: matchPays(match, pays) * betCents }))
    .filter((win) => win.winCents > 0);
}

export const bandit: Game<Settings, Reels, Summary> = {
  purse: 'machine',
  bet: (_, { betCents }) => ({ stake: betCents }),
  topWin: ({ pairPays, triplePays }, { stake }) => BANDIT_LINES * Math.max(pairPays, triplePays) * stake,
  play(draw, settings, { stake }) {
    const fields = spinReels(draw, BANDIT_ROWS);
    const wins = winsIn(fields, settings, stake);
    return { fields, won: totalOf(wins), show: () => ({ wins }) };
  },
  replay: replayReels,
  odds: banditOdds,
  payout: (settings) => payoutOf(banditOdds(settings)),
  describe: ({ pairPays, triplePays }) => [
    `A pair on a line pays ${pairPays} x the bet, and a triple ${triplePays} x.`,
  ],
};
