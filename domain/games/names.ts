/** The three kinds of name that a game can have. Stored histories are read by these rules, so they never change. */
import * as z from 'zod';

/** Every revision of the rules has a section for each. */
export const STANDARD_GAMES = ['bandit', 'classic', 'prize'] as const;
export type StandardGame = (typeof STANDARD_GAMES)[number];

export function isStandardGame(name: string): name is StandardGame {
  return STANDARD_GAMES.includes(name as StandardGame);
}

/**
 * `previews` is a path of the API. Nothing may be added here, since some house may have a slot of that name. A later
 * built-in game needs a name that no slot can have, such as one with an underscore.
 */
const RESERVED = [...STANDARD_GAMES, 'previews'];

const SLOT_ID = /^[a-z][a-z0-9-]{1,31}$/;

type CharactersOf<Text> = Text extends `${infer First}${infer Rest}` ? First | CharactersOf<Rest> : never;
type Character = CharactersOf<'abcdefghijklmnopqrstuvwxyz0123456789-'>;
type FirstOf<Words> = Words extends `${infer First}${string}` ? First : never;

/** Any text but these words, which start with different letters. */
type AnyBut<Words> =
  | `${Exclude<Character, FirstOf<Words>>}${string}`
  | (Words extends `${infer First}${infer Rest}`
      ? (Rest extends '' ? never : First) | `${First}${AnyBut<Rest>}`
      : never);

/**
 * Code tells spins apart by `event.game === 'prize'`. If a slot's id were typed as any `string`, that test would not
 * narrow the event's type.
 */
export type SlotId = AnyBut<StandardGame>;

export function isSlotId(id: string): boolean {
  return SLOT_ID.test(id) && !RESERVED.includes(id);
}

const error = `must be 2 to 32 lower-case letters, digits or hyphens, starting with a letter, and none of ${RESERVED.join(', ')}`;

export const slotId = z.string({ error }).regex(SLOT_ID, { error, abort: true }).refine(isSlotId, { error });

export type StudioGameName = `${string}.${string}`;

const STUDIO_GAME_NAME = /^(?=.{3,48}$)[a-z][a-z0-9-]*(\.[a-z0-9][a-z0-9-]*)+$/;

export function isStudioGameName(name: string): name is StudioGameName {
  return STUDIO_GAME_NAME.test(name);
}

export const studioGameName = z.string().regex(STUDIO_GAME_NAME, {
  error: 'must be up to 48 lower-case letters, digits and hyphens with a dot among them, such as acme.dice',
}) as z.ZodType<StudioGameName>;
