/** The list under this key, which is added empty if there is none. */
export function listIn<Key, Item>(lists: Map<Key, Item[]>, key: Key): Item[] {
  if (!lists.has(key)) lists.set(key, []);
  return lists.get(key) as Item[];
}
