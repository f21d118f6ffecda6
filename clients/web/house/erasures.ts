/** Learns of profiles that are erased at any desk, so that no list, search or dialog goes on showing one. */
import { useRef, useState } from 'preact/hooks';
import type { CallOptions, Client } from '../../../api/client/methods.ts';
import type { Profile } from '../../../domain/profiles.ts';

const PAGE_ERASURES = 20;

type Listed = { profile: Profile | null } & ({ id: string } | { playerId: string });

/** Pass whatever holds a profile through this as it is drawn. It is another function after each erasure. */
type UnlessErased = <Who extends Listed>(who: Who) => Who;

export function useErasures(client: Client) {
  /** Null until the first read, which needs only the newest: no profile that was erased earlier can be on show. */
  const erased = useRef<Set<string> | null>(null);
  const [unlessErased, setUnlessErased] = useState<UnlessErased>(() => without(new Set()));

  async function readErasures(call: CallOptions): Promise<void> {
    const known = erased.current;
    const ids = new Set(known);
    for (let cursor: string | undefined, isNews = true; isNews; ) {
      const { items, nextCursor } = await client.listErasures({ cursor, limit: PAGE_ERASURES }, call);
      for (const { playerId } of items) ids.add(playerId);
      cursor = nextCursor ?? undefined;
      isNews = cursor !== undefined && known !== null && !known.has(items.at(-1)?.playerId ?? '');
    }
    erased.current = ids;
    if (ids.size > (known?.size ?? 0)) setUnlessErased(() => without(ids));
  }
  return { unlessErased, readErasures };
}

const without =
  (erased: Set<string>): UnlessErased =>
  (who) =>
    erased.has('id' in who ? who.id : who.playerId) ? { ...who, profile: null } : who;
