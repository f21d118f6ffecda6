/** The parts that a definition is made of, each with its bounds stated once. */
import * as z from 'zod';
import { wholeNumber } from '../../core/fields.ts';

export const MAX_REELS = 8;
export const MAX_ROWS = 8;
export const MAX_CELLS = MAX_REELS * MAX_ROWS;
export const MAX_STOPS = 1000;
export const MAX_SYMBOLS = 32;
export const MAX_COINS = 1_000_000;

export function listOf<Item extends z.ZodType>(item: Item, least: number, most: number, what: string) {
  const error = `must be a list of ${least} to ${most} ${what}`;
  return z.array(item, { error }).min(least, { error }).max(most, { error, abort: true });
}

/** As with a list, the entries are counted before any is read, so a huge one costs one fault and not one for each. */
export function recordOf<Value extends z.ZodType>(value: Value, most: number) {
  return z.preprocess(
    (given: Record<string, z.input<Value>>, context) => {
      const isTooLarge = typeof given === 'object' && Object.keys(given ?? {}).length > most;
      if (isTooLarge) context.addIssue({ code: 'custom', message: `must have at most ${most} entries` });
      if (Object.hasOwn(Object(given), '__proto__'))
        context.addIssue({ code: 'custom', path: ['__proto__'], message: 'is not a name that JavaScript can hold' });
      return given;
    },
    z.record(z.string(), value),
  );
}

export const oneOf = <const Words extends readonly string[]>(words: Words) =>
  z.enum(words, { error: `must be one of ${words.map((word) => `"${word}"`).join(', ')}` });

const ID_RULE = 'must be a symbol id of 1 to 12 letters, digits or _';
// JavaScript cannot hold `__proto__` as an ordinary key of a table.
export const symbolId = z.string({ error: ID_RULE }).regex(/^(?!__proto__$)\w{1,12}$/, { error: ID_RULE });

export const strips = listOf(listOf(symbolId, 1, MAX_STOPS, 'stops'), 3, MAX_REELS, 'reels');

/** A plain value, or `[value, weight]` pairs from which one is drawn. */
export type MaybeDrawn<Value> = Value | [Value, number][];

export function drawn<Value extends z.ZodType>(value: Value, what: string) {
  const pair = z.tuple([value, wholeNumber(1, 1_000_000)], { error: 'must be a pair of a value and its weight' });
  return z.union([value, listOf(pair, 1, 64, 'pairs of a value and its weight')], {
    error: `must be ${what}, or a list of 1 to 64 [value, weight] pairs`,
  });
}

export const drawnNumber = (least: number, most: number) =>
  drawn(wholeNumber(least, most), `a whole number from ${least} to ${most}`);
export const drawnSymbol = drawn(symbolId, 'a symbol id');

export const MAX_MULTIPLIER = 1000;
export const drawnMultiplier = drawnNumber(1, MAX_MULTIPLIER);

export function valuesOf<Value extends string | number>(given: MaybeDrawn<Value>): Value[] {
  return Array.isArray(given) ? given.map(([value]) => value) : [given];
}

/** By count. It gives the entry with the greatest count that was reached, and nothing below the smallest. */
export const tableOf = <Entry extends z.ZodType>(entry: Entry) => recordOf(entry, MAX_CELLS);

/** The entry for each count from 0 to `MAX_CELLS`. */
export function byCount<Entry>(table: Record<string, Entry> = {}, nothing: Entry): Entry[] {
  const entries = [nothing];
  for (let count = 1; count <= MAX_CELLS; count++) entries.push(table[count] ?? (entries[count - 1] as Entry));
  return entries;
}

export type Path = (string | number)[];

/** What is wrong between fields that are each well formed. The message follows the path. */
export type Problem = [path: Path, message: string];

export function* unknownSymbols(path: Path, given: MaybeDrawn<string> | undefined, ids: string[]): Generator<Problem> {
  for (const [index, id] of valuesOf(given ?? []).entries()) {
    if (!ids.includes(id)) yield [Array.isArray(given) ? [...path, index, 0] : path, notInSymbols(id)];
  }
}

export const notInSymbols = (id: string) => `is "${id}", which is not in symbols`;
