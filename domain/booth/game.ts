/** The booth's game: one row of reels for points. Its turns, flips and prizes are in `turns.ts`. */
import * as z from 'zod';
import { wholeNumber } from '../core/fields.ts';
import { counted } from '../counted.ts';
import { flag, label, timeZone } from '../fields.ts';
import type { Game } from '../games/game.ts';
import { ALL_LINES, type Line, type Reels, replayReels, spinReels } from '../games/reels.ts';
import { sum } from '../sum.ts';
import { type PrizeOdds, prizeOdds } from './odds.ts';
import { MOST_FLIPS, PRIZES, pointsFor, turnGames } from './scoring.ts';

const winsNeeded = z
  .array(wholeNumber(1, MOST_FLIPS).nullable())
  .length(PRIZES.length, { error: 'must have six entries, the smallest prize first' })
  .refine(
    (entries) => entries.filter((wins) => wins !== null).every((wins, at, offered) => wins > (offered[at - 1] ?? 0)),
    {
      error: 'must rise from each prize to the next, apart from the nulls of those that are withdrawn',
    },
  );

export const PrizeSettings = z
  .strictObject({
    open: flag,
    minGames: turnGames,
    maxGames: turnGames,
    turnsPerDay: wholeNumber(1, 10_000).nullable(),
    timeZone,
    names: z.array(label(40)).length(PRIZES.length, { error: 'must name six prizes, the smallest first' }),
    winsNeeded: winsNeeded.optional(),
  })
  .refine((prize) => prize.minGames <= prize.maxGames, { path: ['maxGames'], error: 'must be at least minGames' });
type Settings = z.infer<typeof PrizeSettings>;

const POINTS = ALL_LINES.map(pointsFor);
const TOP_POINTS = Math.max(...POINTS);
const meanOf = (values: number[]) => sum(values) / values.length;

export const prize: Game<Settings, Reels, PrizeOdds> = {
  purse: 'turn',
  bet: () => ({ stake: 1 }),
  topWin: () => TOP_POINTS,
  play(draw) {
    const fields = spinReels(draw, 1);
    return { fields, won: pointsFor(fields.reels[0] as Line) };
  },
  replay: replayReels,
  odds: prizeOdds,
  payout() {
    const mean = meanOf(POINTS);
    return { mean, variance: meanOf(POINTS.map((points) => points ** 2)) - mean ** 2, top: TOP_POINTS };
  },
  describe({ minGames, maxGames, turnsPerDay, timeZone, names, winsNeeded }) {
    const needs = (wins: number | null | undefined) =>
      wins === undefined ? '' : ` (${wins ? counted(wins, 'win') : 'withdrawn'})`;
    const length = minGames === maxGames ? '' : `${minGames} to `;
    const turns = turnsPerDay ? `${counted(turnsPerDay, 'turn')} a day (${timeZone})` : 'no daily limit';
    return [
      `A turn has ${length}${counted(maxGames, 'game')}, with ${turns}.`,
      `Prizes, from the smallest: ${names.map((name, at) => name + needs(winsNeeded?.[at])).join(', ')}.`,
    ];
  },
};
