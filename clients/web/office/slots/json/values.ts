/** Reads and changes JSON of any shape, since a draft need not be a definition yet. Nothing is changed in place. */
import type { Path } from '../../../../../domain/games/slot/fields.ts';

export type Fields = Record<string, unknown>;

export const isRecord = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Own fields only, since a symbol may be called `constructor`. */
export const valueAt = (root: unknown, path: Path): unknown =>
  path.reduce((value, key) => (Object.hasOwn(Object(value), key) ? Object(value)[key] : undefined), root);

export const startsWith = (path: Path, start: Path) => start.every((key, depth) => String(key) === String(path[depth]));

/** Undefined removes the field, and each object that this leaves with nothing to say. */
export function withValue(root: Fields, path: Path, value: unknown): Fields {
  function within(old: unknown, depth: number): unknown {
    const key = path[depth];
    if (key === undefined) return value;
    const inner = within(valueAt(old, [key]), depth + 1);
    if (Array.isArray(old) && typeof key === 'number') return old.with(key, inner ?? {});
    const fields: Fields = { ...(isRecord(old) && old), [key]: inner };
    if (inner !== undefined) return fields;
    delete fields[key];
    const mustStay = depth === 0 || (depth === 1 && path[0] === 'pays');
    return mustStay || Object.values(fields).some((each) => each !== false) ? fields : undefined;
  }
  return value === undefined && valueAt(root, path) === undefined ? root : (within(root, 0) as Fields);
}

const WIDTH = 72;

function oneLine(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(oneLine).join(', ')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const fields = Object.entries(value).map(([name, inner]) => `${JSON.stringify(name)}: ${oneLine(inner)}`);
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

const isStrips = (value: unknown) =>
  Array.isArray(value) &&
  value.length > 0 &&
  value.every((strip) => Array.isArray(strip) && strip.every((id) => typeof id === 'string'));

/** What is short or has no parts takes one line, and so does each strip. `indent` is that of the line it starts on. */
export function printed(value: unknown, indent = ''): string {
  const line = oneLine(value);
  const parts = typeof value === 'object' ? Object.entries(value ?? {}) : [];
  const isFlat = Array.isArray(value) && value.every((part) => typeof part !== 'object');
  const hasStrips = isStrips(value) || parts.some(([, part]) => isStrips(part));
  if (parts.length === 0 || isFlat || (indent && !hasStrips && line.length <= WIDTH)) return line;
  const inner = `${indent}  `;
  const name = (key: string) => (isRecord(value) ? `${JSON.stringify(key)}: ` : '');
  const lines = parts.map(([key, part]) => inner + name(key) + printed(part, inner));
  return `${line[0]}\n${lines.join(',\n')}\n${indent}${line.at(-1)}`;
}
