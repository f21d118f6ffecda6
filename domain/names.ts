import * as z from 'zod';

const MAX_NAME_CHARACTERS = 40;
const MAX_FOLDED_BYTES = 256;

const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const APOSTROPHES = /[\u2018\u2019\u201B\u02BB\u02BC\uFF07]/g;

/** Zero-width spaces, direction marks and their kin come along with pasted text. Joiners are spelling. */
const STRAY_FORMATTING = /(?!\u200C|\u200D)(?=\p{Cf})\p{Default_Ignorable_Code_Point}/gu;

const COMMON_CHARACTERS = String.raw`\p{L}\p{Nd}\p{Nl}\p{M}\u200C\u200D .'\u2018\u2019\u201B\uFF07\uFF0E\uFF0D\u2010\u2011\-`;

/** More marks that names are spelt with, each group under the mark that it folds to. */
const MARKS: Record<string, string> = {
  // The middle dots of Catalan, Chinese and Japanese, as in Gal·la and マリア・ロペス.
  '\u00B7': '\u00B7\u2027\u30FB\uFF65',
  // The Japanese double hyphen, and the wide equals sign that is typed for it.
  '=': '\u30A0\uFF1D',
  // The Armenian apostrophe and the Hebrew geresh.
  "'": '\u055A\u05F3',
  // The Hebrew gershayim.
  "''": '\u05F4',
  // The hyphens of Armenian, Hebrew, Canadian syllabics and Mongolian.
  '-': '\u058A\u05BE\u1400\u1806',
  // The abbreviation signs of Armenian, Devanagari, Bengali, Gurmukhi and Gujarati, and the Tibetan shad.
  '.': '\u055F\u0970\u09FD\u0A76\u0AF0\u0F0D',
  // The Tibetan tsheg, which ends a syllable.
  '\u0F0B': '\u0F0B\u0F0C',
  // The Ethiopic word space.
  ' ': '\u1361',
  _: '_\uFF3F',
};
const FOLDED_MARKS = new Map(Object.entries(MARKS).flatMap(([to, marks]) => [...marks].map((mark) => [mark, to])));

const NOT_IN_A_NAME = new RegExp(`[^${COMMON_CHARACTERS}${Object.values(MARKS).join('')}]`, 'u');

/** An apostrophe may come before a first letter, as in ’t Hart. */
const START_OF_A_NAME = /^(\p{N}|['\u2018\u2019\u201B\uFF07]?\p{L})/u;

function collapseSpaces(name: string): string {
  return name.replace(/[\p{Zs}\t]+/gu, ' ').trim();
}

/** A name as it is stored and shown. */
export function tidyName(typed: string): string {
  return collapseSpaces(typed.replace(STRAY_FORMATTING, '')).normalize('NFC');
}

/**
 * Unicode's full case folding, by way of the engine's own tables: a table of ours would cost every cold
 * start 5 ms. A character at a time, so that a final sigma is not special. Dotless i folds to itself.
 */
function caseFold(text: string): string {
  return text.replace(/[^\u0131]/gu, (character) => character.toLowerCase().toUpperCase().toLowerCase());
}

/** What is left when case, compatibility forms, invisible characters and the style of marks are set aside. */
export function foldName(name: string): string {
  // Twice, as Unicode's compatibility caseless match does: either step can uncover work for the other.
  const once = caseFold(name.replace(INVISIBLE, '').normalize('NFD')).normalize('NFKD');
  const twice = caseFold(once).normalize('NFKC').replace(APOSTROPHES, "'");
  return collapseSpaces(twice.replace(/\p{P}/gu, (mark) => FOLDED_MARKS.get(mark) ?? mark));
}

/** Why a tidied name cannot be used, or null if it can. */
export function nameFault(name: string): string | null {
  if (name === '' || [...name].length > MAX_NAME_CHARACTERS) {
    return `must be 1 to ${MAX_NAME_CHARACTERS} characters long`;
  }
  const stranger = NOT_IN_A_NAME.exec(name)?.[0];
  if (stranger) {
    return `may hold only letters, digits, spaces and marks such as - ' . _ and ·, not ${spell(stranger)}`;
  }
  if (!START_OF_A_NAME.test(name)) return 'must start with a letter or a digit';
  const foldedBytes = new TextEncoder().encode(foldName(name)).length;
  if (foldedBytes === 0) return 'must have a visible character';
  return foldedBytes > MAX_FOLDED_BYTES ? `must fit ${MAX_FOLDED_BYTES} bytes once spelt out in full` : null;
}

function spell(character: string): string {
  if (/[\p{P}\p{S}\p{N}]/u.test(character)) return `"${character}"`;
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** A name as someone typed it; parsing tidies it. */
export const typedName = z
  .string({ error: 'must be text' })
  .overwrite(tidyName)
  .superRefine((name, context) => {
    const message = nameFault(name);
    if (message) context.addIssue({ code: 'custom', message });
  });
