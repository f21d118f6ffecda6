/** Finds names the way people type them: by the start of any word, whatever its case and accents. */
import { foldName } from './names.ts';
import type { Profile } from './profiles.ts';

/** Letters whose stroke or ligature Unicode does not treat as an accent. */
const PLAIN: Record<string, string> = { ı: 'i', ø: 'o', ł: 'l', đ: 'd', ð: 'd', ħ: 'h', æ: 'ae', œ: 'oe', þ: 'th' };
const NOT_PLAIN = new RegExp(`[${Object.keys(PLAIN).join('')}]`, 'g');

function wordsOf(folded: string): string[] {
  return folded
    .normalize('NFD')
    .replace(/\p{Mn}/gu, '')
    .replace(NOT_PLAIN, (letter) => PLAIN[letter] ?? letter)
    .split(/[^\p{L}\p{N}\p{M}']+/u);
}

const unquoted = (word: string) => word.replaceAll("'", '');

/** Tests a folded name. Each typed word must start a word of the name: "oha" and "hara" both find O'Hara. */
export function nameSearch(typed: string): (foldedName: string) => boolean {
  const starts = wordsOf(foldName(typed.toWellFormed())).map(unquoted).filter(Boolean);
  if (starts.length === 0) return () => typed.trim() === '';
  return (foldedName) => {
    const words = wordsOf(foldedName).flatMap((word) => [unquoted(word), ...word.split("'")]);
    return starts.every((start) => words.some((word) => word.startsWith(start)));
  };
}

/** Its runs of letters and of digits, between spaces. Noughts before a number are dropped. */
const partsOf = (ref: string) =>
  ` ${(foldName(ref).match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? []).map((part) => part.replace(/^0+(?=.)/, '')).join(' ')} `;

/** Tests a reference, whole or by its number: "b1042" and "1042" both find B-1042, and "104" does not. */
function refSearch(typed: string): (ref: string) => boolean {
  const [whole, parts] = [foldName(typed), partsOf(typed)];
  return (ref) => foldName(ref) === whole || (/\p{N}/u.test(parts) && partsOf(ref).includes(parts));
}

/** Tests a profile: its display name as a name is tested, and its reference. */
export function profileSearch(typed: string): (profile: Profile) => boolean {
  const [isName, isRef] = [nameSearch(typed), refSearch(typed.toWellFormed())];
  return ({ displayName, ref }) => isName(foldName(displayName)) || (ref !== undefined && isRef(ref));
}
