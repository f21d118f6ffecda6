/** Remembers what `make` gives for each key. With a `WeakMap` as `made`, that is for as long as the key lives. */
export function once<Key, Value>(
  make: (key: Key) => Value,
  made: Pick<Map<Key, Value>, 'has' | 'get'> & { set(key: Key, value: Value): unknown } = new Map<Key, Value>(),
): (key: Key) => Value {
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as Value;
  };
}
