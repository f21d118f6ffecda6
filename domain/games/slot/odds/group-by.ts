import { listIn } from '../../../list-in.ts';

/** The items that share a key, in the order in which the keys first come. Node 20 has no `Map.groupBy`. */
export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string) {
  const groups = new Map<string, Item[]>();
  for (const item of items) listIn(groups, keyOf(item)).push(item);
  return [...groups.values()] as [Item, ...Item[]][];
}
