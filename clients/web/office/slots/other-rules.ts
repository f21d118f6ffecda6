/** Takes apart and puts together a definition: what the form has fields for, and the rest. */
import { canonicalJson } from '../../../../domain/core/hash.ts';

const isRecord = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The fields of `whole`, at any depth, that `part` does not have. */
export function without(whole: object, part: object): object {
  const inPart = new Map(Object.entries(part));
  const entries = Object.entries(whole).flatMap(([name, value]) => {
    if (!inPart.has(name)) return value === undefined ? [] : [[name, value]];
    const inner = isRecord(value) ? without(value, inPart.get(name)) : {};
    return Object.keys(inner).length > 0 ? [[name, inner]] : [];
  });
  return Object.fromEntries(entries);
}

/** Throws a sentence if both give the same field, since either choice would lose the other's. */
export function merged(part: unknown, rest: unknown, path: string[] = []): object {
  if (path.length === 0 && !isRecord(rest)) throw new Error('This must be a JSON object, or empty.');
  if (!isRecord(part) || !isRecord(rest))
    throw new Error(`${path.join('.')} is given both here and in its own field. Keep one of them.`);
  const all = new Map(Object.entries(part));
  for (const [name, value] of Object.entries(rest))
    all.set(name, all.has(name) ? merged(all.get(name), value, [...path, name]) : value);
  return Object.fromEntries(all);
}

/** Each innermost value as JSON, by its path. A list is one value. */
export function leavesOf(fields: object, path = ''): [path: string, json: string][] {
  return Object.entries(fields).flatMap(([name, value]) => {
    const inner = path + (/^[\w-]+$/.test(name) ? name : JSON.stringify(name));
    if (isRecord(value) && Object.keys(value).length > 0) return leavesOf(value, `${inner}.`);
    return [[inner, canonicalJson([value]).slice(1, -1)]];
  });
}
