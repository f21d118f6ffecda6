import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Page } from '../../../api/answers/shapes.ts';
import type { CallOptions } from '../../../api/client/methods.ts';
import type { Profile } from '../../../domain/profiles.ts';
import { useHouse } from '../house/house.ts';
import { LagNotice, useLagOf } from '../house/view-lag.tsx';
import { Loaded, useLiveLoad } from '../parts/loading.tsx';
import { filledPage, Pages } from '../parts/paging.tsx';

const PAGE_ROWS = 500;

type Listed = { playerId: string; profile: Profile | null };

interface DeskListProps<Item> {
  read(paging: { cursor: string | undefined; limit: number }, call?: CallOptions): Promise<Page<Item>>;
  /** An `li` for each item that is to be shown. */
  rowsOf(items: Item[]): ComponentChildren[];
  whenEmpty: string;
  /** Whether a dialog is open over the list. The list is read again when it closes, as it may have changed. */
  isCovered: boolean;
}

/** One of the desk's lists, kept current. */
export function DeskList<Item extends Listed>({ read, rowsOf, whenEmpty, isCovered }: DeskListProps<Item>) {
  const { unlessErased } = useHouse();
  const readLag = useLagOf(['desk']);
  const readPage = (cursor?: string, call?: CallOptions) => read({ cursor, limit: PAGE_ROWS }, call);
  const load = useLiveLoad(
    async (call) => ({ lag: await readLag(call), first: await filledPage((from) => readPage(from, call), PAGE_ROWS) }),
    [],
  );
  useEffect(() => (isCovered ? load.reload : undefined), [isCovered]);
  function listOf(items: Item[]) {
    const rows = rowsOf(items.map(unlessErased));
    return rows.length > 0 ? <ul class="desk-list">{rows}</ul> : <p class="hint">{whenEmpty}</p>;
  }
  return (
    <>
      <LagNotice lag={load.found?.value.lag} />
      <Loaded from={load}>
        {({ first }) => (
          <Pages first={first} read={readPage} moreLabel="More">
            {listOf}
          </Pages>
        )}
      </Loaded>
    </>
  );
}
