/** The form's fields. Each shows one value of the definition as text, and reads it back. */

import type { Path } from '../../../../domain/games/slot/fields.ts';
import { PICTURES } from '../../../../domain/games/slot/pictures.ts';
import { wholeNumberIn } from '../../parts/typed.ts';
import { type Fields, isRecord, startsWith, valueAt } from './json/values.ts';

interface Format {
  /** Undefined for a value of another shape, which is then shown as JSON. */
  show(value: unknown): string | undefined | false;
  /** Undefined leaves the value out. Throws a sentence if the text cannot be put into JSON. */
  read(text: string): unknown;
  /** What to call the items of a list, and their items. */
  parts?: string[];
  /** How it is typed in. */
  entry?: { keys?: 'numeric'; lines?: number; suggestions?: readonly string[] };
}

const wordsIn = (text: string) => text.split(/[\s,;]+/).filter(Boolean);
const linesIn = (text: string) =>
  text
    .split('\n')
    .map(wordsIn)
    .filter((words) => words.length > 0);

/** What is no number stays text, for the schema to refuse in its own words. */
const numberIn = (text: string) => (Number.isSafeInteger(wholeNumberIn(text)) ? wholeNumberIn(text) : text);

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`This is not JSON: ${(error as Error).message}`);
  }
}

/** `3:10 4:50`. */
function tableIn(text: string): unknown {
  if (text.startsWith('{')) return jsonIn(text);
  const table: Fields = {};
  const entries = text.replace(/\s*:\s*/g, ':').split(/[,;]?\s+|[,;](?=\d+:)|[,;]$/);
  for (const entry of entries.filter(Boolean)) {
    const [, count, award = ''] = /^(\d+):([^:]+)$/.exec(entry) ?? [];
    if (!count) throw new Error('Type each count with what it gives, such as 3:10 4:50.');
    if (count in table) throw new Error(`The count ${count} is given twice.`);
    table[count] = numberIn(award);
  }
  return table;
}

const linesText = (value: unknown) =>
  Array.isArray(value) && value.every(Array.isArray) && value.map((line) => line.join(' ')).join('\n');

const TEXT: Format = { show: () => undefined, read: String };
const PICTURE: Format = { ...TEXT, entry: { suggestions: PICTURES } };
const FLAG: Format = { show: (value) => (value ? 'yes' : 'no'), read: (text) => text === 'yes' };
/** What is drawn, or differs by reel, is typed as JSON. */
const numberOrJsonIn = (text: string) => (/^(\[|null$)/.test(text) ? jsonIn(text) : numberIn(text));
const NUMBER: Format = { ...TEXT, read: numberOrJsonIn, entry: { keys: 'numeric' } };
const STRIPS: Format = { show: linesText, read: linesIn, parts: ['Reel', 'stop'], entry: { lines: 7 } };
const LINES: Format = {
  show: linesText,
  read: (text) => (/^[a-z]+$/i.test(text) ? text.toLowerCase() : linesIn(text).map((line) => line.map(numberIn))),
  parts: ['Line', 'reel'],
  entry: { lines: 6 },
};
const CENTS: Format = {
  show: (value) => Array.isArray(value) && value.join(' '),
  read(text) {
    if (!/\d,\d{3}\b/.test(text)) return wordsIn(text).map(numberIn);
    throw new Error('A comma here could mean thousands. Put spaces between the values, and leave commas out.');
  },
  parts: ['Value'],
};
const TABLE: Format = {
  show: (value) =>
    isRecord(value) &&
    Object.values(value).every((entry) => typeof entry !== 'object') &&
    Object.entries(value)
      .map((entry) => entry.join(':'))
      .join(' '),
  read: tableIn,
};

const orNothing = (format: Format): Format => ({ ...format, read: (text) => (text ? format.read(text) : undefined) });

/** By path in the definition. */
const GAME_FIELDS = {
  name: ['Name', TEXT],
  rows: ['Rows', NUMBER],
  costCoins: ['Coins a round', NUMBER],
  coinCents: ['Coin values, in cents', CENTS],
  reels: ['Strips', STRIPS],
  lines: ['Lines', LINES],
  'wild.symbol': ['Wild symbol', orNothing(TEXT)],
  'wild.multiplier': ['Wild multiplier', orNothing(NUMBER)],
  'wild.expands': ['The wild fills its reel', orNothing(FLAG)],
  'freeSpins.multiplier': ['Free spin multiplier', orNothing(NUMBER)],
  'freeSpins.most': ['Most free spins', orNothing(NUMBER)],
  'freeSpins.reels': ['Free spin strips', orNothing(STRIPS)],
} as const;
export type GameField = keyof typeof GAME_FIELDS;

export interface FormField {
  /** A `GameField`, or `symbols.<index>.<column>`. */
  key: string;
  label: string;
  path: Path;
  format: Format;
  /** The value, as the field shows it. */
  text: string;
  /** Whose field it is, if a symbol's. */
  symbol?: { index: number; id: string };
}

export const symbolsIn = ({ symbols }: Fields): unknown[] => (Array.isArray(symbols) ? symbols : []);

export function fieldsOf(document: Fields): FormField[] {
  function field(key: string, label: string, path: Path, format: Format): FormField {
    const value = valueAt(document, path);
    const shown = value === undefined ? '' : typeof value === 'string' ? value : format.show(value);
    return { key, label, path, format, text: typeof shown === 'string' ? shown : JSON.stringify(value) };
  }
  const ofGame = Object.entries(GAME_FIELDS)
    .filter(([key]) => !(key.startsWith('wild.') && Array.isArray(document.wild)))
    .map(([key, [label, format]]) => field(key, label, key.split('.'), format));
  const ofSymbols = symbolsIn(document).flatMap((_, index) => {
    const key = `symbols.${index}`;
    const idField = field(`${key}.id`, 'Id', ['symbols', index, 'id'], TEXT);
    const id = idField.text;
    return [
      idField,
      field(`${key}.name`, 'Name', ['symbols', index, 'name'], orNothing(TEXT)),
      field(`${key}.picture`, 'Picture', ['symbols', index, 'picture'], orNothing(PICTURE)),
      field(`${key}.pays`, 'Pays', ['pays', id], orNothing(TABLE)),
      field(`${key}.scatterPays`, 'Scatter pays', ['scatters', id, 'pays'], orNothing(TABLE)),
      field(`${key}.freeSpins`, 'Free spins', ['scatters', id, 'freeSpins'], orNothing(TABLE)),
    ].map((each) => ({ ...each, symbol: { index, id } }));
  });
  return [...ofGame, ...ofSymbols];
}

/** What is wrong at a path of the definition, in the words of the field that holds it. Null if none does. */
export function inFormWords(fields: FormField[], path: Path, message: string): [key: string, problem: string] | null {
  const field = fields.find((each) => startsWith(path, each.path));
  if (!field) return null;
  const inner = path.slice(field.path.length);
  const { parts } = field.format;
  const subject = parts
    ? inner.map((index, depth) => `${parts[depth]} ${Number(index) + 1}`).join(', ')
    : inner.length > 0 && (field.symbol ? `The entry for ${inner[0]}` : path.join('.'));
  // The schema speaks of JSON, and repeats the reel or line that `subject` names already.
  const words = message
    .replace(/^\(.*?\) /, '')
    .replace('must be a JSON number', 'must be a whole number')
    .replace(/by scatters\.\w+\.pays/, 'by Scatter pays')
    .replace('not in symbols', 'not among the symbols');
  return [field.key, `${subject || 'This'} ${words}.`];
}
