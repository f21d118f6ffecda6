/** A key may have been written in several of LevelDB's files. Merging them in order finds its newest write. */
import type { Write } from './encoding.ts';

export function byKeyNewestFirst(a: Write, b: Write): number {
  return a.key === b.key ? b.serial - a.serial : a.key < b.key ? -1 : 1;
}

/** The values of the keys that start with `prefix`, in order. Each run must be sorted by `byKeyNewestFirst`. */
export function* newestValues(runs: Iterator<Write, void>[], prefix: string): Generator<Buffer> {
  const heads = runs.map((run) => ({ run, write: run.next().value }));
  for (let lastKey = ''; ; ) {
    const first = heads.reduce((a, b) => (b.write && (!a.write || byKeyNewestFirst(b.write, a.write) < 0) ? b : a));
    if (!first.write) return;
    const { key, value } = first.write;
    if (value && key !== lastKey && key.startsWith(prefix)) yield value;
    [lastKey, first.write] = [key, first.run.next().value];
  }
}
