/** A spreadsheet reads a reference as a number or a date if it can, and saves that: 0041 as 41, and 1-2 as 02-Jan. */
import { foldName } from '../../../domain/names.ts';

/** What a spreadsheet could take a reference for. */
interface Readings {
  text: string;
  /** `slack` is how far rounding may have moved it. */
  numbers: { value: number; slack: number }[];
  /** The numbers in a date or a time, with a month's name as its number. Their order depends on the country. */
  dateParts: number[];
  /** The same for the day that it would be as a count of days, which is how a spreadsheet stores a date. */
  serialDateParts: number[];
}

export function readingsOf(ref: string): Readings {
  // '0041 and ="0041" are the usual ways to keep the zeros.
  const text = foldName(ref).replace(/^'|^="(.*)"$/, '$1');
  const day = /^\d{5}$/.test(text) ? new Date(Date.UTC(1899, 11, 30 + Number(text))).toISOString().slice(0, 10) : '';
  return { text, numbers: numbersIn(text), dateParts: datePartsIn(text), serialDateParts: datePartsIn(day) };
}

/** Whether a spreadsheet could have made one from the other, or both from a third. */
export function mayBeSameRef(a: Readings, b: Readings): boolean {
  const isDateIn = (short: Readings, long: Readings) =>
    isPartOf(short.dateParts, long.dateParts) || isPartOf(short.dateParts, long.serialDateParts);
  return (
    a.text === b.text ||
    a.numbers.some((x) => b.numbers.some((y) => Math.abs(x.value - y.value) <= Math.max(x.slack, y.slack))) ||
    isDateIn(a, b) ||
    isDateIn(b, a)
  );
}

/** A spreadsheet keeps 15 digits, and puts zeros for the rest. */
const KEPT_DIGITS = 15;

/** Signs are left out, since (41) becomes -41. */
function numbersIn(text: string): Readings['numbers'] {
  // +1-555-0100 is taken for a formula, and saved as -654.
  if (/^[+=-]\d+([+-]\d+)+$/.test(text)) {
    const total = (text.match(/[+-]?\d+/g) ?? []).reduce((sum, term) => sum + Number(term), 0);
    return [{ value: Math.abs(total), slack: 0 }];
  }
  const bare = text.replace(/^[-+=(\p{Sc} ]+|[)%\p{Sc} ]+$/gu, '');
  // 1,234 has a thousands separator in one country, and a decimal comma in another.
  return [/[,' ](?=(\d\d,)*\d{3}\b)/g, /[.' ](?=\d{3}\b)/g].flatMap((separators) => {
    const plain = bare.replace(separators, '').replace(',', '.');
    const match = /^(?=\.?\d)\d*(?:\.(\d*))?(?:e([+-]?\d+))?$/.exec(plain);
    if (!match) return [];
    const [, decimals = '', exponent = ''] = match;
    const value = Number(plain);
    if (!Number.isFinite(value)) return [];
    // 1.23457E+11 shows only six digits of what it was.
    if (exponent.startsWith('+')) return [{ value, slack: 10 ** (Number(exponent) - decimals.length) / 2 }];
    const isCut = /^0+$/.test(plain.replace(/^0+/, '').slice(KEPT_DIGITS));
    return [{ value, slack: isCut ? value / 10 ** (KEPT_DIGITS - 1) : 0 }];
  });
}

/** How the months' names start in the languages of Western Europe, without accents. */
const MONTHS =
  'jan|ene|gen fe[bv] mar|mrz|mrt a[bpv]r ma[giy]|mei jun|juin|giu jul|juil|lug aug|aou|ago se[pt] o[ckut]t nov de[cz]|dic'
    .split(' ')
    .map((starts) => new RegExp(`^(${starts})`));

const DAY_OR_YEAR = /^(0*\d\d?|(19|[2-9]\d)\d\d)$/;

/** Empty unless it could be a date or a time. A year loses its century, as it may in a spreadsheet. */
function datePartsIn(text: string): number[] {
  const plain = text.normalize('NFD').replace(/\p{M}|[ap]m$/gu, '');
  const parts = (plain.match(/\d+|[a-z]+/g) ?? []).map((word) =>
    DAY_OR_YEAR.test(word) ? Number(word) % 100 : MONTHS.findIndex((month) => month.test(word)) + 1 || NaN,
  );
  return parts.length > 1 && !parts.includes(NaN) ? parts : [];
}

/** A spreadsheet adds the year, the first of the month or the seconds where they were left out. */
function isPartOf(short: number[], long: number[]): boolean {
  const times = (part: number, parts: number[]) => parts.filter((each) => each === part).length;
  return short.length > 0 && short.every((part) => times(part, short) <= times(part, long));
}
