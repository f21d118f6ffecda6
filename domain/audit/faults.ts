export interface Fault {
  stream: string;
  version: number;
  message: string;
}

/** In a fault, these stand where a stream's name would. Its `version` is then an entry's index, or a checkpoint's size. */
export const [JOURNAL, CHECKPOINT] = ['journal', 'checkpoint'];

const MAX_SHOWN_CHARACTERS = 200;

/** A value from the file, as a fault's message quotes it. */
export function shown(value: unknown): string {
  try {
    const text = JSON.stringify(value) ?? 'nothing';
    return text.length > MAX_SHOWN_CHARACTERS ? `${text.slice(0, MAX_SHOWN_CHARACTERS).toWellFormed()}...` : text;
  } catch {
    return 'a value nested too deeply to show';
  }
}

export function mismatch(what: string, expected: unknown, found: unknown): string {
  return `${what}: expected ${shown(expected)}, found ${shown(found)}.`;
}

/** Names the first field in which the recorded events differ from those that the rules give. */
export function differenceBetween(expected: { type: string }[], found: { type: string }[]): string | null {
  if (isSame(expected, found)) return null;
  for (const [index, event] of expected.entries()) {
    const other = found[index];
    if (other?.type !== event.type) break;
    const [ours, theirs] = [event as Record<string, unknown>, other as Record<string, unknown>];
    const field = Object.keys({ ...ours, ...theirs }).find((name) => !isSame(ours[name], theirs[name]));
    if (field) return mismatch(`${event.type}.${field}`, ours[field], theirs[field]);
  }
  const types = (events: { type: string }[]) => events.map((event) => event.type);
  return mismatch('events', types(expected), types(found));
}

function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b;
  const [first, second] = [a as Record<string, unknown>, b as Record<string, unknown>];
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, at) => isSame(item, b[at]));
  const keys = Object.keys(first);
  return keys.length === Object.keys(second).length && keys.every((key) => isSame(first[key], second[key]));
}
