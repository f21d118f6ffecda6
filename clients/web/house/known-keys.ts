/**
 * Every key that the house has listed to this browser, since its first visit. None is ever dropped: a house could
 * otherwise disown its signatures by listing another key.
 */
import * as z from 'zod';
import type { Client } from '../../../api/client/methods.ts';
import { parseKey } from '../../../domain/core/signed-note.ts';
import { kept } from '../parts/kept.ts';
import { SLOW_MS } from '../parts/loading.tsx';
import { shared } from './shared.ts';

const KnownKey = z.object({
  /** As `verify` takes it. */
  text: z.string(),
  origin: z.string(),
  id: z.string(),
  firstSeenAt: z.iso.datetime(),
  /** Whether the house listed it the last time that it was asked. */
  isListed: z.boolean(),
});
export type KnownKey = z.infer<typeof KnownKey>;

const keys = kept('browser', 'house keys', z.array(KnownKey));
/** Sentences, kept until the person dismisses them. */
export const keyChanges = shared('changes of house keys', z.array(z.string()));

/** Oldest first. */
export const knownKeys = () => keys.read() ?? [];

/** Those under the name that the house has now. */
export function presentKeys(): KnownKey[] {
  const origin = knownKeys().find(({ isListed }) => isListed)?.origin;
  return knownKeys().filter((key) => key.origin === origin);
}

/** Asks the house for its keys. False if it gives none that can be read: those known then stand. */
export async function learnKeys(client: Client): Promise<boolean> {
  const listed = await client
    .getKeys({}, { signal: AbortSignal.timeout(SLOW_MS) })
    .then((answer) => answer.keys.map((text) => ({ text, ...parseKey(text) })))
    .catch(() => []);
  if (listed.length === 0) return false;
  const before = knownKeys();
  const firstSeenAt = new Date().toISOString();
  const added = listed
    .filter(({ text }) => !before.some((key) => key.text === text))
    .map(({ text, origin, id }) => ({ text, origin, id, firstSeenAt }));
  const after = [...before, ...added].map((key) => ({
    ...key,
    isListed: listed.some(({ text }) => text === key.text),
  }));
  keys.write(after);
  if (before.length > 0)
    keyChanges.write([...new Set([...(keyChanges.read() ?? []), ...changesBetween(before, after)])]);
  return true;
}

function changesBetween(before: KnownKey[], after: KnownKey[]): string[] {
  const [then, now] = [before.filter(({ isListed }) => isListed), after.filter(({ isListed }) => isListed)];
  const [oldName, newName] = [then[0]?.origin, now[0]?.origin];
  if (oldName !== newName) {
    return [`The house now signs as ${newName}, not ${oldName}. It is another house, or it was started afresh.`];
  }
  const missingFrom = (list: KnownKey[], others: KnownKey[]) =>
    others.filter(({ text }) => !list.some((key) => key.text === text));
  return [
    ...missingFrom(before, now).map(({ id }) => `The house has a new signing key, ${id}.`),
    ...missingFrom(now, then).map(({ id }) => `The house no longer lists its signing key ${id}.`),
  ];
}
