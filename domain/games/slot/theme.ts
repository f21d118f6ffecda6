/** How a slot looks and sounds. Nothing here affects play, and nothing here is code: only colours and names of files. */
import * as z from 'zod';
import { text, wholeNumber } from '../../core/fields.ts';
import { label } from '../../fields.ts';
import { assetWords, isAsset, MAX_ASSET_NAME } from './assets.ts';
import type { HoldAndWinField } from './features/hold-and-win.ts';
import { listOf, MAX_COINS, oneOf, type Problem, valuesOf } from './fields.ts';
import { BACKDROPS } from './pictures.ts';

/** The instruments that the pages can imitate. */
const VOICES = ['bells', 'marimba', 'harp', 'flute', 'bubbles'] as const;
export type Voice = (typeof VOICES)[number];

/** The moments that have a sound. */
const CUES = ['spin', 'stop', 'suspense', 'burst', 'land', 'win', 'bigWin', 'bonus'] as const;
export type Cue = (typeof CUES)[number];

const COLOR_RULE = 'must be a colour such as "#1c5fb0"';
const color = z.string({ error: COLOR_RULE }).regex(/^#[\da-fA-F]{6}$/, { error: COLOR_RULE });

const backdrop = text(MAX_ASSET_NAME).refine((name) => BACKDROPS.includes(name) || isAsset(name, 'image'), {
  error: `must be ${assetWords('image')}, or one of ${BACKDROPS.join(', ')}`,
});

const sound = text(MAX_ASSET_NAME).refine((name) => isAsset(name, 'audio'), {
  error: `must be ${assetWords('audio')}`,
});
const cueSounds = Object.fromEntries(CUES.map((cue) => [cue, sound])) as Record<Cue, typeof sound>;

export const ThemeField = z
  .strictObject({
    backdrop,
    bonusBackdrop: backdrop,
    colors: z.strictObject({ cabinet: color, bonus: color, trim: color, reels: color }).partial(),
    sounds: z.strictObject({ voice: oneOf(VOICES), music: sound, bonusMusic: sound, ...cueSounds }).partial(),
    jackpots: listOf(z.strictObject({ name: label(12), coins: wholeNumber(1, MAX_COINS) }), 1, 5, 'jackpots'),
  })
  .partial();
export type Theme = z.infer<typeof ThemeField>;

/** A theme may name only prizes that the game has. */
export function* themeProblems({ jackpots = [] }: Theme, holds: (HoldAndWinField | undefined)[]): Generator<Problem> {
  const prizes = holds.flatMap((held) => (held ? [...valuesOf(held.coins), held.fullCoins] : []));
  for (const [index, { coins }] of jackpots.entries()) {
    if (!prizes.includes(coins))
      yield [['theme', 'jackpots', index, 'coins'], 'must be one of holdAndWin.coins, or holdAndWin.fullCoins'];
  }
}
