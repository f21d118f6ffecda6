/** Three-reel machines, read from the left. One dollar from the wallet spins them all. */
import * as z from 'zod';
import { wholeNumber } from '../../core/fields.ts';
import { counted } from '../../counted.ts';
import { flag } from '../../fields.ts';
import { dollars } from '../../money.ts';
import { payoutOf, type Summary } from '../distribution.ts';
import type { Game } from '../game.ts';
import { type Reels, replayReels, spinReels } from '../reels.ts';
import { totalOf, type Win } from '../shown.ts';
import { AWARD_REELS, CLASSIC_STAKE_CENTS, classicAward, MAX_MACHINES, machineWinCents } from './awards.ts';
import { classicOdds } from './odds.ts';

const awardCents = wholeNumber(0, 1_000_000);

export const ClassicSettings = z.strictObject({
  open: flag,
  machines: wholeNumber(1, MAX_MACHINES),
  pays: z.strictObject({
    threeSevensCents: awardCents,
    threeOfAKindCents: awardCents,
    twoSevensCents: awardCents,
    pairCents: awardCents,
    oneSevenCents: awardCents,
  }),
});
type Settings = z.infer<typeof ClassicSettings>;

function winsIn({ reels }: Reels, { pays }: Settings): Win[] {
  return reels.flatMap((line, machine): Win[] => {
    const [award, winCents] = [classicAward(line), machineWinCents(line, pays)];
    if (!award || winCents === 0) return [];
    const cells: Win['cells'] = line.slice(0, AWARD_REELS[award]).map((_, column) => [machine, column]);
    return [{ line: `machine${machine + 1}`, cells, winCents }];
  });
}

export const classic: Game<Settings, Reels, Summary> = {
  purse: 'wallet',
  bet: () => ({ stake: CLASSIC_STAKE_CENTS }),
  topWin: ({ machines, pays }) => machines * Math.max(...Object.values(pays)),
  play(draw, settings) {
    const fields = spinReels(draw, settings.machines);
    const wins = winsIn(fields, settings);
    return { fields, won: totalOf(wins), show: () => ({ wins }) };
  },
  replay: replayReels,
  odds: classicOdds,
  payout: (settings) => payoutOf(classicOdds(settings)),
  describe: ({ machines, pays }) => [
    `A play costs ${dollars(CLASSIC_STAKE_CENTS)} and spins ${counted(machines, 'machine')}. From the left, each pays:`,
    `three sevens ${dollars(pays.threeSevensCents)}, three of a kind ${dollars(pays.threeOfAKindCents)}, two sevens ${dollars(pays.twoSevensCents)},`,
    `a pair ${dollars(pays.pairCents)}, one seven ${dollars(pays.oneSevenCents)}.`,
  ],
};
