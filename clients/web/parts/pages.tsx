import { useState } from 'preact/hooks';
import type { Page } from '../../../api/answers.ts';
import { Outcome, useAction } from './action.tsx';

/** A page can be empty without being the last. This many in a row are passed over before a person is asked. */
const MAX_EMPTY_PAGES = 20;

export type ReadPage<Item> = (cursor?: string) => Promise<Page<Item>>;

export async function filledPage<Item>(read: ReadPage<Item>, cursor?: string): Promise<Page<Item>> {
  let page = await read(cursor);
  for (let empty = 0; page.items.length === 0 && page.nextCursor && empty < MAX_EMPTY_PAGES; empty++) {
    page = await read(page.nextCursor);
  }
  return page;
}

/** A list that grows from its first page, and the button that makes it grow. */
export function usePages<Item>(first: Page<Item>, read: ReadPage<Item>, label: string) {
  const [grown, setGrown] = useState({ first, ...first });
  const { items, nextCursor } = grown.first === first ? grown : first;
  const action = useAction();
  const readMore = action.on(async () => {
    const page = await filledPage(read, nextCursor ?? undefined);
    setGrown({ first, items: [...items, ...page.items], nextCursor: page.nextCursor });
    return undefined;
  });
  const more = nextCursor && (
    <div class="more">
      <button type="button" aria-disabled={action.isBusy} onClick={readMore}>
        {label}
      </button>
      <Outcome of={action} />
    </div>
  );
  return { items, more };
}
