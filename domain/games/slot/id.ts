import * as z from 'zod';
import { GAMES } from '../catalog.ts';
import type { StandardGame } from '../standard-games.ts';

const PATTERN = /^[a-z][a-z0-9-]{1,31}$/;

/** `previews` is a path of the API, and the rest are the names of other games. */
const RESERVED = [...Object.keys(GAMES), 'previews'];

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
 * Programs tell spins apart by `event.game === 'prize'`. If a slot's id were typed as any `string`, that test
 * would no longer narrow the event, and they would stop compiling.
 */
export type SlotId = AnyBut<StandardGame>;

export function isSlotId(id: string): boolean {
  return PATTERN.test(id) && !RESERVED.includes(id);
}

const error = `must be 2 to 32 lower-case letters, digits or hyphens, starting with a letter, and none of ${RESERVED.join(', ')}`;

export const slotId = z.string({ error }).regex(PATTERN, { error, abort: true }).refine(isSlotId, { error });
