import type { Page, RosterEntry } from '../../../api/answers/shapes.ts';
import { type CallOptions, type Client, everyItem } from '../../../api/client/client.ts';
import { nameSearch } from '../../../domain/name-search.ts';
import { foldName } from '../../../domain/names.ts';
import { filledPage } from '../parts/paging.tsx';
import { pause } from '../parts/pause.ts';
import { displayNameOf } from './player-name.tsx';

export const PAGE_NAMES = 30;
const LONGEST_PAGE = 1000;

/** A search may read the whole roster, so it waits this long in case another letter follows and aborts it. */
const TYPING_PAUSE_MS = 150;

/** A full page of the players whose reference is `text` or whose name has a word that starts with it. Blank finds all. */
export async function findPlayers(
  client: Client,
  { text, isRemoved, cursor }: { text: string; isRemoved: boolean; cursor?: string | undefined },
  call?: CallOptions,
): Promise<Page<RosterEntry>> {
  const search = text.trim() || undefined;
  const read = (limit: number, start: string | undefined) =>
    filledPage(
      (from) => client.listPlayers({ search, removed: isRemoved || undefined, limit, cursor: from }, call),
      limit,
      start,
    );
  if (search && !cursor) await pause(TYPING_PAUSE_MS);
  const page = await read(PAGE_NAMES, cursor);
  if (!search || page.items.every(({ profile }) => !profile)) return page;

  // Made-up names such as "Amber Otter 48213" match too, and would bury a visitor called Amber, or badge 4.
  const rest = page.nextCursor ? await read(LONGEST_PAGE, page.nextCursor) : { items: [], nextCursor: null };
  return { items: bestFirst([...page.items, ...rest.items], search), nextCursor: rest.nextCursor };
}

function bestFirst(entries: RosterEntry[], search: string): RosterEntry[] {
  const isFound = nameSearch(search);
  const rankOf = (entry: RosterEntry) => (hasRef(entry, search) ? 0 : isFound(foldName(displayNameOf(entry))) ? 1 : 2);
  return entries
    .map((entry) => ({ entry, rank: rankOf(entry) }))
    .sort((a, b) => a.rank - b.rank || displayNameOf(a.entry).localeCompare(displayNameOf(b.entry)))
    .map(({ entry }) => entry);
}

const hasRef = ({ profile }: RosterEntry, ref: string) =>
  profile?.ref !== undefined && foldName(profile.ref) === foldName(ref);

/** The players on the roster who have this reference. */
export async function ownersOf(client: Client, ref: string): Promise<RosterEntry[]> {
  const owners = [];
  for await (const entry of everyItem((cursor) => client.listPlayers({ search: ref, limit: LONGEST_PAGE, cursor })))
    if (hasRef(entry, ref)) owners.push(entry);
  return owners;
}
