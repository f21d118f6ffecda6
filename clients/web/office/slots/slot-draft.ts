/** A definition as the form holds it: text that may not make sense yet. */
import * as z from 'zod';
import { fieldErrors } from '../../../../domain/field-errors.ts';
import { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import type { MaybeDrawn } from '../../../../domain/games/slot/fields.ts';
import { wholeNumberIn } from '../../parts/typed.ts';
import { merged, without } from './other-rules.ts';

/** By path in the definition. */
export const LABELS = {
  name: 'Name',
  rows: 'Rows',
  costCoins: 'Coins a round',
  coinCents: 'Coin values, in cents',
  reels: 'Strips',
  lines: 'Lines',
  'wild.symbol': 'Wild symbol',
  'wild.multiplier': 'Wild multiplier',
  'wild.expands': 'The wild fills its reel',
  'freeSpins.multiplier': 'Free spin multiplier',
  'freeSpins.most': 'Most free spins',
  'freeSpins.reels': 'Free spin strips',
};
export type FieldPath = keyof typeof LABELS;
export const FIELD_PATHS = Object.keys(LABELS) as FieldPath[];

export const REST_LABEL = 'Other rules, as JSON';

export const SYMBOL_LABELS = {
  id: 'Id',
  name: 'Name',
  picture: 'Picture',
  pays: 'Pays',
  scatterPays: 'Scatter pays',
  freeSpins: 'Free spins',
};
type SymbolColumn = keyof typeof SYMBOL_LABELS;
export const SYMBOL_COLUMNS = Object.keys(SYMBOL_LABELS) as SymbolColumn[];

export const SlotDraft = z.object({
  fields: z.record(z.enum(FIELD_PATHS), z.string()),
  symbols: z.array(z.record(z.enum(SYMBOL_COLUMNS), z.string())),
  /** As JSON: all of the definition that has no field in the form. Absent if there is none. */
  rest: z.string().optional(),
});
export type SlotDraft = z.infer<typeof SlotDraft>;
export type SymbolDraft = SlotDraft['symbols'][number];

const linesText = (lines: (string | number)[][] = []) => lines.map((line) => line.join(' ')).join('\n');

/** A field holds what is drawn, or differs by reel, as JSON. */
const numberText = (value: unknown) => JSON.stringify(value) ?? '';

type Table = Record<string, MaybeDrawn<number>>;
const tableText = (table: Table = {}) =>
  Object.values(table).some(Array.isArray)
    ? JSON.stringify(table)
    : Object.entries(table)
        .map((entry) => entry.join(':'))
        .join(' ');

/** One line for each field. */
export function jsonText(fields: object): string {
  const lines = Object.entries(fields).map(([name, value]) => `  "${name}": ${JSON.stringify(value)}`);
  return `{\n${lines.join(',\n')}\n}\n`;
}

export function draftOf(definition: SlotDefinition): SlotDraft {
  const form = formOf(definition);
  const rest = without(definition, documentOf(form, {}));
  return Object.keys(rest).length > 0 ? { ...form, rest: jsonText(rest) } : form;
}

function formOf(definition: SlotDefinition): SlotDraft {
  const { name, rows, costCoins, coinCents, reels, lines, freeSpins } = definition;
  const wild = Array.isArray(definition.wild) ? undefined : definition.wild;
  const [pays, scatters] = [
    new Map(Object.entries(definition.pays)),
    new Map(Object.entries(definition.scatters ?? {})),
  ];
  return {
    fields: {
      name,
      rows: numberText(rows),
      costCoins: String(costCoins),
      coinCents: coinCents.join(' '),
      reels: linesText(reels),
      lines: typeof lines === 'string' ? lines : linesText(lines),
      'wild.symbol': wild?.symbol ?? '',
      'wild.multiplier': numberText(wild?.multiplier),
      'wild.expands': wild?.expands === undefined ? '' : wild.expands ? 'yes' : 'no',
      'freeSpins.multiplier': numberText(freeSpins?.multiplier),
      'freeSpins.most': String(freeSpins?.most ?? ''),
      'freeSpins.reels': linesText(freeSpins?.reels),
    },
    symbols: definition.symbols.map(({ id, name = '', picture = '' }) => ({
      id,
      name,
      picture,
      pays: tableText(pays.get(id)),
      scatterPays: tableText(scatters.get(id)?.pays),
      freeSpins: tableText(scatters.get(id)?.freeSpins),
    })),
  };
}

const wordsIn = (text: string) => text.split(/[\s,;]+/).filter(Boolean);
const linesIn = (text: string) =>
  text
    .split('\n')
    .map(wordsIn)
    .filter((words) => words.length > 0);

/** Undefined for an empty field, which leaves it out of the definition. */
const optional = <Value>(text: string, read: (text: string) => Value) => (text.trim() ? read(text.trim()) : undefined);
const unlessEmpty = (fields: object) =>
  Object.values(fields).some((value) => value !== undefined) ? fields : undefined;

function jsonIn(text: string) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`This is not JSON: ${(error as Error).message}`);
  }
}

const numberIn = (text: string) => (/^\s*(\[|null)/.test(text) ? jsonIn(text) : wholeNumberIn(text));

/** `3:10 4:50`. Throws a sentence that says what to type instead. */
function tableIn(text: string): Table {
  if (text.startsWith('{')) return jsonIn(text);
  const table: Table = {};
  const entries = text.replace(/\s*:\s*/g, ':').split(/[,;]?\s+|[,;](?=\d+:)|[,;]$/);
  for (const entry of entries.filter(Boolean)) {
    const [, count, award = ''] = /^(\d+):([^:]+)$/.exec(entry) ?? [];
    if (!count) throw new Error('Type each count with what it gives, such as 3:10 4:50.');
    if (count in table) throw new Error(`The count ${count} is given twice.`);
    table[count] = wholeNumberIn(award);
  }
  return table;
}

/** By a field's path, by `symbols.<index>.<column>`, by `symbols` for the list as a whole, or by `rest`. */
export type Problems = Record<string, string>;

/** What the form's own fields say. Text that cannot be read is left out, and added to `problems`. */
function documentOf({ fields, symbols }: SlotDraft, problems: Problems): object {
  function read<Value>(field: string, text: string, reader: (text: string) => Value): Value | undefined {
    try {
      return optional(text, reader);
    } catch (error) {
      problems[field] = (error as Error).message;
      return undefined;
    }
  }
  const number = (path: FieldPath) => read(path, fields[path], numberIn);
  const table = (index: number, column: SymbolColumn) =>
    read(`symbols.${index}.${column}`, symbols[index]?.[column] ?? '', tableIn);
  if (/\d,\d{3}\b/.test(fields.coinCents))
    problems.coinCents = 'A comma here could mean thousands. Put spaces between the values, and leave commas out.';
  const byId = (read: (index: number) => unknown) =>
    Object.fromEntries(symbols.map(({ id }, index) => [id.trim(), read(index)]));
  const withGaps = {
    name: fields.name.trim(),
    rows: number('rows') ?? null,
    symbols: symbols.map(({ id, name, picture }) => ({
      id: id.trim(),
      name: optional(name, String),
      picture: optional(picture, String),
    })),
    reels: linesIn(fields.reels),
    lines: /^\s*(ways|anywhere|clusters)\s*$/i.test(fields.lines)
      ? fields.lines.trim().toLowerCase()
      : linesIn(fields.lines).map((line) => line.map(wholeNumberIn)),
    costCoins: wholeNumberIn(fields.costCoins),
    coinCents: wordsIn(fields.coinCents).map(wholeNumberIn),
    pays: byId((index) => table(index, 'pays')),
    wild: optional(fields['wild.symbol'], (symbol) => ({
      symbol,
      multiplier: number('wild.multiplier'),
      expands: optional(fields['wild.expands'], (text) => text === 'yes'),
    })),
    scatters: unlessEmpty(
      byId((index) => unlessEmpty({ pays: table(index, 'scatterPays'), freeSpins: table(index, 'freeSpins') })),
    ),
    freeSpins: unlessEmpty({
      reels: optional(fields['freeSpins.reels'], linesIn),
      multiplier: number('freeSpins.multiplier'),
      most: optional(fields['freeSpins.most'], wholeNumberIn),
    }),
  };
  return JSON.parse(JSON.stringify(withGaps));
}

/** Validates with the house's own schema. `definition` is null while any field has a problem. */
export function readDraft(draft: SlotDraft): { definition: SlotDefinition | null; problems: Problems } {
  const problems: Problems = {};
  let document = documentOf(draft, problems);
  try {
    document = merged(document, optional(draft.rest ?? '', jsonIn) ?? {});
  } catch (error) {
    return { definition: null, problems: { ...problems, rest: (error as Error).message } };
  }
  const parsed = SlotDefinition.safeParse(document);
  for (const { path, message } of parsed.error ? fieldErrors(parsed.error, document) : []) {
    const [field, problem] = problemAt(draft, path, message);
    problems[field] ??= problem;
  }
  return { definition: Object.keys(problems).length === 0 ? (parsed.data ?? null) : null, problems };
}

/** Files what is wrong at a path of the definition under the form's field, in the form's words. */
export function problemAt({ symbols }: SlotDraft, path: string, message: string): [field: string, problem: string] {
  const [field, subject] = placeOf(
    path,
    symbols.map(({ id }) => id.trim()),
  );
  return [field, `${inFormWords(subject, message)}.`];
}

/** The field of the form that holds a path of the definition, and what to call that part of the field. */
function placeOf(path: string, ids: string[]): [field: string, subject: string] {
  const [top, second = '', third, fourth] = path.split('.');
  const entry = (count?: string) => (count ? `The entry for ${count}` : 'This');
  const symbol = `symbols.${ids.indexOf(second)}`;
  if (top === 'symbols') return third ? [path, 'This'] : ['symbols', 'The symbols'];
  if (top === 'pays' && ids.includes(second)) return [`${symbol}.pays`, entry(third)];
  if (top === 'scatters' && ids.includes(second) && (third === 'pays' || third === 'freeSpins'))
    return [`${symbol}.${third === 'freeSpins' ? third : 'scatterPays'}`, entry(fourth)];

  const field = FIELD_PATHS.find((each) => `${path}.`.startsWith(`${each}.`));
  // The checkbox has no room for a problem.
  if (!field || field === 'wild.expands') return ['rest', path];
  if (field === 'rows' || field.endsWith('multiplier')) return [field, path === field ? 'This' : path];
  const parts = field === 'coinCents' ? ['Value'] : field === 'lines' ? ['Line', 'reel'] : ['Reel', 'stop'];
  const indexes = path.slice(field.length).split('.').slice(1);
  return [field, indexes.map((index, depth) => `${parts[depth]} ${Number(index) + 1}`).join(', ') || 'This'];
}

/** The schema speaks of JSON, and repeats the reel or line that `subject` names already. */
function inFormWords(subject: string, message: string): string {
  const words = message
    .replace(/^\(.*?\) /, '')
    .replace('must be a JSON number', 'must be a whole number')
    .replace(/by scatters\.\w+\.pays/, `by ${SYMBOL_LABELS.scatterPays}`)
    .replace('not in symbols', 'not among the symbols');
  return `${subject} ${words}`;
}

/** What the form calls the field that a problem is filed under. */
export function labelOf(field: string): string {
  const [top, index, column] = field.split('.');
  if (top !== 'symbols') return LABELS[field as FieldPath] ?? REST_LABEL;
  return column ? `${SYMBOL_LABELS[column as SymbolColumn]} of symbol ${Number(index) + 1}` : 'Symbols';
}
