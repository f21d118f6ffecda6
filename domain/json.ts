/** What a studio's code is given and gives back is stored as JSON, and must be the same when it is read again. */
import * as z from 'zod';
import { canonicalJson } from './core/hash.ts';

const MAX_DEPTH = 32;

/** These are known to be JSON, so a large row that changes in one place is not gone through again. */
const frozen = new WeakSet<object>();

/** What JSON would lose or change in a value, such as "NaN" or "a Map". Null if nothing. An undefined field counts as absent. */
export function notJsonIn(value: unknown, depth = 0): string | null {
  if (typeof value === 'string') return value.isWellFormed() ? null : 'text that is not valid Unicode';
  if (typeof value === 'number') return Number.isFinite(value) ? null : String(value);
  if (value === null || typeof value === 'boolean') return null;
  if (typeof value !== 'object') return value === undefined ? 'undefined' : `a ${typeof value}`;
  if (frozen.has(value)) return null;
  if (depth === MAX_DEPTH) return `more than ${MAX_DEPTH} levels`;

  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  if (kind !== 'Object' && kind !== 'Array') return `a ${kind}`;
  if (typeof Object(value).toJSON === 'function') return 'an object with toJSON';
  const parts = Array.isArray(value)
    ? value
    : Object.entries(value).flatMap((field) => (field[1] === undefined ? [] : field));
  for (const part of parts) {
    const found = notJsonIn(part, depth + 1);
    if (found) return found;
  }
  return null;
}

/** Any JSON, kept exactly as it came. */
export const json = z.unknown().superRefine((value, context) => {
  const found = notJsonIn(value);
  if (found) context.addIssue({ code: 'custom', message: `must be plain JSON, and has ${found}` });
});

/** Freezes a JSON value all the way down, so that code which changes it in place throws. */
export function freeze<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || frozen.has(value)) return value;
  for (const part of Object.values(value)) freeze(part);
  frozen.add(Object.freeze(value));
  return value;
}

/** A copy, as a commit would give it back: with its keys sorted, and without undefined fields. */
export function asStored<Value>(value: Value): Value {
  return JSON.parse(canonicalJson([value]))[0];
}

/** What a value takes in a commit. That is the same in any order of keys. */
export function bytesOf(value: object): number {
  const text = JSON.stringify(value);
  return /[^ -~]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}
