/** Reads the roster a page at a time, with the players' profiles. */
import { nameSearch, profileSearch } from '../../domain/name-search.ts';
import type { Profile } from '../../domain/profiles.ts';
import type { ProfileTable } from '../store/profile-table.ts';
import { nextName, type RosterList, type RosterRow, type RosterTable } from '../store/roster-table.ts';
import type { Players } from './players.ts';
import { hasName } from './roster.ts';

/** A search filters the rows as it reads them, so it needs no index of words to keep in step. This many is about 0.6 MB. */
const ROWS_PER_SEARCH = 5000;

/** `prefix` is folded, and `search` is as it was typed. Either may be empty. */
interface RosterQuery {
  list: RosterList;
  prefix: string;
  search: string;
  /** Without it, profiles are neither shown nor searched. */
  withProfiles: boolean;
}

export interface Listed {
  id: string;
  name: string;
  profile: Profile | null;
}

export class RosterSearch {
  constructor(
    private readonly table: RosterTable,
    private readonly profiles: ProfileTable,
    private readonly players: Players,
  ) {}

  async page(
    query: RosterQuery,
    after: string | null,
    limit: number,
  ): Promise<{ rows: Listed[]; next: string | null }> {
    const { list, prefix, search, withProfiles } = query;
    const page = await this.table.page(list, prefix, after, search ? ROWS_PER_SEARCH : limit);
    const { profiles, reached } = withProfiles
      ? await this.profiles.getRange(page.rows, ROWS_PER_SEARCH)
      : { profiles: new Map<string, Profile>(), reached: page.rows.length };
    const read = { rows: page.rows.slice(0, reached), hasMore: page.hasMore || reached < page.rows.length };

    const [isName, isProfile] = [nameSearch(search), profileSearch(search)];
    const found = read.rows.filter(({ id, foldedName }) => {
      const profile = profiles.get(id);
      return isName(foldedName.split('\t', 1).join()) || (profile !== undefined && isProfile(profile));
    });
    const rows = found.slice(0, limit);
    const names = await Promise.all(rows.map((row) => this.nameIn(row)));
    return {
      rows: rows.flatMap(({ id }, at) =>
        names[at] ? [{ id, name: names[at], profile: profiles.get(id) ?? null }] : [],
      ),
      next: nextName(found.length > limit ? { rows, hasMore: true } : read),
    };
  }

  /** A claim is shown only if its player exists, so an addition appears neither early nor late. */
  private async nameIn(row: RosterRow): Promise<string | null> {
    if (row.settled) return row.name;
    const player = await this.players.read(row.id);
    return hasName(player, row) ? player.name : null;
  }
}
