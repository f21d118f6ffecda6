import type { Page, RosterEntry } from '../../../api/answers/shapes.ts';
import type { CallOptions, Client } from '../../../api/client/methods.ts';
import { profileSearch } from '../../../domain/name-search.ts';
import { foldName } from '../../../domain/names.ts';
import { filledPage } from '../parts/paging.tsx';
import { pause } from '../parts/pause.ts';
import { displayNameOf } from './player-name.tsx';

export const PAGE_NAMES = 30;
const LONGEST_PAGE = 1000;

/** A search may read the whole roster, so it waits this long in case another letter follows and aborts it. */
const TYPING_PAUSE_MS = 150;

/** A full page of the players that `text` finds, by their reference or a word of their name. Blank finds all. */
export async function findPlayers(
  client: Client,
  { text, isRemoved, cursor }: { text: string; isRemoved: boolean; cursor?: string | undefined },
  call?: CallOptions,
): Promise<Page<RosterEntry>> {
  const search = text.trim() || undefined;
  const query = { search, removed: isRemoved || undefined };
  const read = (limit: number, start: string | undefined) =>
    filledPage((from) => client.listPlayers({ ...query, limit, cursor: from }, call), limit, start);
  if (search && !cursor) await pause(TYPING_PAUSE_MS);
  const page = await read(PAGE_NAMES, cursor);
  if (!search || page.items.every(({ profile }) => !profile)) return page;

  // Made-up names such as "Amber Otter 48213" match too, and would bury a visitor called Amber, or badge 4.
  const rest = page.nextCursor ? await read(LONGEST_PAGE, page.nextCursor) : { items: [], nextCursor: null };
  return { items: bestFirst([...page.items, ...rest.items], search), nextCursor: rest.nextCursor };
}

function bestFirst(entries: RosterEntry[], search: string): RosterEntry[] {
  const isFound = profileSearch(search);
  const rankOf = (entry: RosterEntry) =>
    isExactly(entry, search) ? 0 : !entry.profile || isFound(entry.profile) ? 1 : 2;
  return entries
    .map((entry) => ({ entry, rank: rankOf(entry) }))
    .sort((a, b) => a.rank - b.rank || displayNameOf(a.entry).localeCompare(displayNameOf(b.entry)))
    .map(({ entry }) => entry);
}

const isSame = (text: string | undefined, typed: string) => text !== undefined && foldName(text) === foldName(typed);

const isExactly = ({ name, profile }: RosterEntry, typed: string) =>
  [profile?.ref, profile?.displayName, name].some((text) => isSame(text, typed));

/** Every player whose whole reference or whole name this is. */
export async function exactMatches(client: Client, typed: string, isRemoved = false): Promise<RosterEntry[]> {
  const query = { search: typed.trim(), removed: isRemoved || undefined, limit: LONGEST_PAGE };
  const { items } = await filledPage((cursor) => client.listPlayers({ ...query, cursor }), Infinity);
  return items.filter((entry) => isExactly(entry, typed));
}

/** The players on the roster who have this reference. */
export async function ownersOf(client: Client, ref: string): Promise<RosterEntry[]> {
  return (await exactMatches(client, ref)).filter(({ profile }) => isSame(profile?.ref, ref));
}
