/** What a player is really called. It is kept outside the log, so that it can be corrected and erased. */
import * as z from 'zod';
import { text } from './core/fields.ts';
import { sha256Hex } from './core/hash.ts';

const oneLine = (maxCharacters: number) =>
  z
    .string({ error: 'must be text' })
    .trim()
    .pipe(text(maxCharacters))
    .refine((line) => !/[\p{Cc}\p{Zl}\p{Zp}]/u.test(line), { error: 'must be one line, without control characters' })
    .refine((line) => line === '' || /[^\s\p{Default_Ignorable_Code_Point}]/u.test(line), {
      error: 'must have a visible character',
    });

/** `ref` is the house's own reference, such as a badge number. Neither field need be unique. */
export const NewProfile = z.strictObject({ displayName: oneLine(80), ref: oneLine(80).nullish() });
export type NewProfile = z.infer<typeof NewProfile>;

export const Profile = z.object({ displayName: z.string(), ref: z.string().optional() });
export type Profile = z.infer<typeof Profile>;

const COLOURS =
  'Amber Azure Bronze Cedar Cobalt Copper Coral Crimson Golden Hazel Indigo Ivory Jade Lilac Maple Silver'.split(' ');
const ANIMALS = (
  'Badger Beaver Bison Crane Dolphin Eagle Falcon Finch Fox Gecko Hare Heron Ibis Koala Lark Lemur ' +
  'Llama Lynx Marten Moose Newt Orca Otter Owl Panda Puffin Raven Robin Seal Swan Tiger Wren'
).split(' ');

/**
 * The name that the log knows a player with a profile by, such as "Amber Otter 48213". It comes from the id alone, so a
 * retry arrives at the same one. If it is taken, the next `attempt` gives another of the 46 million.
 */
export function madeUpName(playerId: string, attempt: number): string {
  const number = Number.parseInt(sha256Hex(`name:${playerId}:${attempt}`).slice(0, 12), 16);
  const [colour, animal] = [COLOURS[number % COLOURS.length], ANIMALS[Math.floor(number / 16) % ANIMALS.length]];
  return `${colour} ${animal} ${10_000 + (Math.floor(number / 512) % 90_000)}`;
}

/** In a house of a million players, one made-up name in 46 is taken. */
export const MAX_NAME_ATTEMPTS = 8;

export function isMadeUpName({ id, name }: { id: string; name: string }): boolean {
  return Array.from({ length: MAX_NAME_ATTEMPTS }, (_, attempt) => madeUpName(id, attempt)).includes(name);
}
