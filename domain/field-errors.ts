/** Says which field of a document is wrong, and how. */
import type * as z from 'zod';

export interface FieldError {
  path: string;
  /** Follows the path, as in "rows must be at most 6". */
  message: string;
}

/** Enough to correct a request by, however many faults it has. */
const MAX_FIELD_ERRORS = 20;

/** Names the first fields that `input` got wrong. An unknown field is named too, since it is usually misspelt. */
export function fieldErrors(error: z.ZodError, input: unknown): FieldError[] {
  return faultsIn(error, input).map(({ path, message }) => ({ path: pathText(path), message }));
}

/** The same, with each path as its keys. */
export function faultsIn(error: z.ZodError, input: unknown, most = MAX_FIELD_ERRORS) {
  const valueAt = (path: PropertyKey[]) => path.reduce((value, key) => Object(value)[key], input);
  const faults = error.issues
    .slice(0, most)
    .flatMap(ofMeantChoice)
    .flatMap((issue) => {
      if (issue.code === 'unrecognized_keys') {
        return issue.keys.map((key) => ({ path: [...issue.path, key], message: 'is not a known field' }));
      }
      const wrong = issue.message.replace(/^Invalid input: expected (\w+), received .*/, 'must be a JSON $1');
      // A studio's schemas may have zod's own messages, which are whole sentences.
      const message = /^[A-Z]/.test(wrong) ? `is not valid (${wrong})` : wrong;
      return { path: issue.path, message: valueAt(issue.path) === undefined ? 'is required' : message };
    });
  return faults.slice(0, most);
}

/** Where a field may take several forms, and was plainly meant as one of them: what is wrong with it as that. */
function ofMeantChoice(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  const isInside = ({ path, code }: z.core.$ZodIssue) => path.length > 0 || code === 'unrecognized_keys';
  const [meant, another] = issue.code === 'invalid_union' ? issue.errors.filter((some) => some.every(isInside)) : [];
  if (!meant || another) return [issue];
  return meant
    .slice(0, MAX_FIELD_ERRORS)
    .flatMap((inner) => ofMeantChoice({ ...inner, path: [...issue.path, ...inner.path] }));
}

/** Longer than any key of ours. One of the sender's may be as long as the document, and is named in every fault under it. */
const MAX_SHOWN_KEY_LENGTH = 32;

/** Where a field is in a document, as a message names it: `pays.A.3`. */
export function pathText(path: PropertyKey[]): string {
  const shown = (key: string) => (key.length > MAX_SHOWN_KEY_LENGTH ? `${key.slice(0, MAX_SHOWN_KEY_LENGTH)}…` : key);
  return path.map(String).map(shown).join('.').toWellFormed();
}

/** For the argument of one of our functions. Gives it back as it is, or throws a `TypeError` that names its faults. */
export function checked<Value>(functionName: string, schema: z.ZodType, value: Value): Value {
  const { error } = schema.safeParse(value);
  if (!error) return value;
  const faults = fieldErrors(error, value).map(({ path, message }) => `${path || 'Its argument'} ${message}.`);
  throw new TypeError(`${functionName}: ${faults.join(' ')}`);
}
