import { everyItem } from '../../../api/client/client.ts';
import type { Client } from '../../../api/client/methods.ts';
import type { Input } from '../../../api/routes.ts';
import { foldName, tidyName } from '../../../domain/names.ts';
import type { Profile } from '../../../domain/profiles.ts';
import { kindOf, playerIdOf } from '../../../domain/streams.ts';
import { Failure } from '../failure.ts';

/** The id in what was typed, if that is an id or a player's stream. */
function idIn(typed: string): string | null {
  const id = playerIdOf(typed) ?? typed;
  return kindOf(id) ? id : null;
}

/** Whether `--player` means this player, by id, stream or name. */
export function matchesPlayer(typed: string, player: { id: string; name: string }): boolean {
  const id = idIn(typed);
  return id ? id === player.id : foldName(tidyName(typed)) === foldName(player.name);
}

/** Whether `--player` is this profile's whole display name, or its reference. */
export function matchesProfile(typed: string, profile: Profile | null | undefined): boolean {
  return [profile?.displayName, profile?.ref].some((text) => text !== undefined && foldName(text) === foldName(typed));
}

export function everyPlayer(client: Client, filter: Input<'listPlayers'> = {}) {
  return everyItem((cursor) => client.listPlayers({ limit: 1000, ...filter, cursor }));
}

/** Every profile by its player's id, including those of removed players. */
export async function everyProfile(client: Client): Promise<Map<string, Profile>> {
  const profiles = new Map<string, Profile>();
  for (const removed of [false, true]) {
    for await (const { id, profile } of everyPlayer(client, { removed })) if (profile) profiles.set(id, profile);
  }
  return profiles;
}

/** The id for `--player`. Only staff can look up a name, a display name or a reference, and only on the roster. */
export async function findPlayer(client: Client, typed: string): Promise<string> {
  const id = typed === 'me' ? await ownPlayerId(client) : idIn(typed);
  if (id) return id;
  const entry = await findOnRoster(client, typed);
  if (entry) return entry.id;
  const ids: string[] = [];
  for await (const { id, profile } of everyPlayer(client, { search: typed })) {
    if (matchesProfile(typed, profile)) ids.push(id);
  }
  if (ids.length > 1)
    throw new Failure(`${ids.length} players are called "${typed}". Give an id: ${ids.slice(0, 10).join(', ')}.`);
  if (ids[0]) return ids[0];
  throw new Failure(`Nobody on the roster is called "${typed}". For a removed player, give the id.`);
}

async function ownPlayerId(client: Client): Promise<string> {
  const { subject, playerId } = await client.getMe();
  if (playerId) return playerId;
  throw new Failure(
    `The account "${subject}" has no player yet. On a local house, --as names another account, and a name that was typed in the pages is in lower case.`,
  );
}

/** The roster is sorted by name, so whoever has exactly this name comes first among those that start with it. */
export async function findOnRoster(client: Client, typed: string) {
  const prefix = tidyName(typed);
  for await (const entry of everyPlayer(client, { prefix, limit: 1 })) {
    return foldName(entry.name) === foldName(prefix) ? entry : null;
  }
  return null;
}
