import { stringify } from 'safe-stable-stringify';

export { hmacWith, sha256Hex } from '#sha256';

/** RFC 8785, so that anyone arrives at the same hash: `JSON.stringify`, with keys sorted by UTF-16 code unit. */
export function canonicalJson(value: object): string {
  return hasSortedKeys(value) ? JSON.stringify(value) : (stringify(value) as string);
}

/** What was read from canonical text has, and the built-in `stringify` is then three times as quick. */
function hasSortedKeys(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return true;
  if (Array.isArray(value)) return value.every(hasSortedKeys);
  let previous = '';
  for (const key in value) {
    if (key < previous || !hasSortedKeys(value[key as keyof object])) return false;
    previous = key;
  }
  return true;
}
