import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Page } from '../../../api/answers/shapes.ts';
import { Outcome, useAction } from './action.tsx';

type ReadPage<Item> = (cursor?: string) => Promise<Page<Item>>;

/** A page can be short or empty without being the last, so this reads on until it has `least` items or the end. */
export async function filledPage<Item>(read: ReadPage<Item>, least: number, cursor?: string): Promise<Page<Item>> {
  let { items, nextCursor } = await read(cursor);
  while (items.length < least && nextCursor) {
    const page = await read(nextCursor);
    items = [...items, ...page.items];
    nextCursor = page.nextCursor;
  }
  return { items, nextCursor };
}

interface PagesProps<Item> {
  first: Page<Item>;
  read: ReadPage<Item>;
  moreLabel: string;
  children(items: Item[]): ComponentChildren;
}

/** A list that grows from its first page, and the button that makes it grow. It starts over if that page changes. */
export function Pages<Item>({ first, read, moreLabel, children }: PagesProps<Item>) {
  const [grown, setGrown] = useState({ first, ...first });
  const { items, nextCursor } = JSON.stringify(grown.first) === JSON.stringify(first) ? grown : first;
  const action = useAction();
  async function readMore() {
    const page = await filledPage(read, 1, nextCursor ?? undefined);
    setGrown({ first, items: [...items, ...page.items], nextCursor: page.nextCursor });
  }
  return (
    <>
      {children(items)}
      {nextCursor && (
        <div class="more">
          <button {...action.button(readMore)}>{moreLabel}</button>
          <Outcome of={action} />
        </div>
      )}
    </>
  );
}
