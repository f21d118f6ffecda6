/**
 * Every read and write of profiles. They are a partition of the roster table, in the roster's own order, so a page of
 * the roster finds its profiles in one call. Erasing leaves a row that holds nothing, which no late write can replace.
 */
import { foldName } from '../../domain/names.ts';
import type { NewProfile, Profile } from '../../domain/profiles.ts';
import { type Condition, pageOf, type Range } from '../core/table.ts';
import type { RosterItem, Storage } from './tables.ts';

const PROFILES = 'profiles';

/** `name` is the one in the log. */
interface Owner {
  id: string;
  name: string;
}

const keyOf = ({ id, name }: Owner) => ({ roster: PROFILES, foldedName: `${foldName(name)}\t${id}` }) as const;

export class ProfileTable {
  constructor(private readonly table: Storage['roster']) {}

  async get(owner: Owner): Promise<Profile | null> {
    const item = await this.table.get(keyOf(owner));
    return byId(item ? [item] : []).get(owner.id) ?? null;
  }

  /** By id. One call for each hundred. */
  async getMany(owners: Owner[]): Promise<Map<string, Profile>> {
    const keys = new Map(owners.map((owner) => [owner.id, keyOf(owner)]));
    return byId(await this.table.getMany([...keys.values()]));
  }

  /** For owners in the roster's order, in one call. That may reach only the first `reached` of them, but always one. */
  async getRange(owners: Owner[], limit: number): Promise<{ profiles: Map<string, Profile>; reached: number }> {
    const [first, last] = [owners[0], owners.at(-1)];
    if (!first || !last) return { profiles: new Map(), reached: 0 };
    const range: Range<RosterItem> = {
      partition: PROFILES,
      sortKey: { between: [keyOf(first).foldedName, keyOf(last).foldedName] },
    };
    const { rows, hasMore } = await pageOf(limit, (most) => this.table.range(range, most));
    // The table sorts by UTF-8 bytes, and JavaScript does not.
    const end = Buffer.from(rows.at(-1)?.foldedName ?? '');
    const beyond = hasMore ? owners.findIndex((owner) => end.compare(Buffer.from(keyOf(owner).foldedName)) < 0) : -1;
    return { profiles: byId(rows), reached: beyond < 0 ? owners.length : beyond };
  }

  /** Changes nothing if there is a row already, so a retry undoes neither a correction nor an erasure. */
  add(owner: Owner, profile: NewProfile, signal?: AbortSignal): Promise<boolean> {
    return this.put(owner, fieldsOf(profile), { lacks: 'foldedName' }, signal);
  }

  /** False if the profile was erased. */
  replace(owner: Owner, profile: NewProfile, signal?: AbortSignal): Promise<boolean> {
    return this.put(owner, fieldsOf(profile), { lacks: 'erased' }, signal);
  }

  /** False if it was erased already. */
  erase(owner: Owner): Promise<boolean> {
    return this.put(owner, { erased: true }, { lacks: 'erased' });
  }

  private put(owner: Owner, fields: object, condition: Condition<RosterItem>, signal?: AbortSignal): Promise<boolean> {
    return this.table.put({ ...keyOf(owner), id: owner.id, ...fields }, condition, signal);
  }
}

export function fieldsOf({ displayName, ref }: NewProfile): Profile {
  return { displayName, ...(ref && { ref }) };
}

function byId(rows: RosterItem[]): Map<string, Profile> {
  return new Map(
    rows.flatMap(({ id, displayName, ref }) => (displayName ? [[id, fieldsOf({ displayName, ref })]] : [])),
  );
}
