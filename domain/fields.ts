/** The values that events, rules and requests have in common, each with its bounds stated once. */

import * as z from 'zod';
import { isTimeZone } from './calendar.ts';
import { MAX_AMOUNT_CENTS } from './money.ts';

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER) {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.int({ error, abort: true }).min(min, { error }).max(max, { error });
}

/** Free text, counted in characters. Half a surrogate pair has no UTF-8, so it could not be hashed. */
export function text(maxCharacters: number) {
  const error = `must be text of 1 to ${maxCharacters} characters`;
  return z
    .string({ error })
    .refine((value) => value.isWellFormed(), { error: 'must be valid Unicode' })
    .refine((value) => value !== '' && [...value].length <= maxCharacters, { error })
    .meta({ minLength: 1, maxLength: maxCharacters });
}

/** A name to show, such as a slot's or a prize's. */
export function label(maxCharacters: number) {
  return text(maxCharacters).refine((name) => name === '' || (/\S/.test(name) && !/\p{Cc}/u.test(name)), {
    error: 'must be one line of visible text',
  });
}

export const count = wholeNumber(0);
export const positive = wholeNumber(1);
export const boundedCents = wholeNumber(1, MAX_AMOUNT_CENTS);
export const flag = z.boolean({ error: 'must be true or false' });
export const hex64 = z.string().regex(/^[0-9a-f]{64}$/, { error: 'must be 64 lower-case hex digits' });

/** Always UTC with milliseconds, so that times compare as text. */
export const instant = z.iso.datetime({ precision: 3, error: 'must be a UTC time with milliseconds' });

export const timeZone = z.string().refine(isTimeZone, { error: 'must be an IANA time zone, such as Europe/Paris' });
export const clientSeed = text(64);
export const remark = text(200).refine((value) => value === '' || value.trim() !== '', {
  error: 'must not be blank',
});

/** Longer than any key of ours. One of the sender's may be as long as the document, and is named in every fault under it. */
const MAX_SHOWN_KEY_LENGTH = 32;

/** Where a field is in a document, as a message names it: `pays.A.3`. */
export function pathText(path: PropertyKey[]): string {
  const shown = (key: string) => (key.length > MAX_SHOWN_KEY_LENGTH ? `${key.slice(0, MAX_SHOWN_KEY_LENGTH)}…` : key);
  return path.map(String).map(shown).join('.').toWellFormed();
}
