/** One line for each event, for a person to read. `--json` has all that is left out here. */
import type { Client } from '../../../api/client/methods.ts';
import type { Commit } from '../../../domain/core/commit.ts';
import type { AnyEvent } from '../../../domain/events.ts';
import { dollars } from '../../../domain/money.ts';
import { playerIdOf } from '../../../domain/streams.ts';
import { escapeControls } from '../terminal.ts';

/** Fields that matter only to a proof. */
const LEFT_OUT = /^(type|nonce|rules|previousTurn)$|[sS]eed/;

const MAX_REMEMBERED_NAMES = 50_000;
const names = new Map<string, string>();

/** The name of the commit's player. One that cannot be read is left out, since the line still has the stream. */
export async function nameIn({ stream, events: [first] }: Commit<AnyEvent>, client: Client, signal: AbortSignal) {
  const id = playerIdOf(stream);
  if (!id) return undefined;
  const known = first?.type === 'PlayerAdded' ? first.name : names.get(id);
  const name = known ?? (await client.getPlayer({ id }, { signal }).catch(() => null))?.name;
  if (names.size >= MAX_REMEMBERED_NAMES) names.clear();
  if (name !== undefined) names.set(id, name);
  return name;
}

export function linesOf({ at, stream, version, actor, events }: Commit<AnyEvent>, name?: string, types?: string[]) {
  const place = `${stream} v${version}${name === undefined ? '' : ` ${JSON.stringify(name)}`}`;
  return events
    .filter(({ type }) => types?.includes(type) ?? true)
    .map((event) =>
      escapeControls(`${at}  ${place}  ${[event.type, ...fieldsOf(event)].join(' ')}  by ${shown(actor)}`),
    );
}

export function fieldsOf(event: { type: string }): string[] {
  return Object.entries(event).flatMap(([field, value]) => {
    if (LEFT_OUT.test(field) || typeof value === 'object' || (field === 'name' && event.type === 'PlayerAdded'))
      return [];
    const isMoney = field.endsWith('Cents') && typeof value === 'number';
    return isMoney ? `${field.replace(/Cents$/, '')}=${dollars(value)}` : `${field}=${shown(value)}`;
  });
}

/** Anything but a plain word is quoted, so that nobody's text can pass for another field. */
function shown(value: unknown): string {
  return /^[\w@.-]+$/.test(String(value)) ? String(value) : JSON.stringify(value);
}
