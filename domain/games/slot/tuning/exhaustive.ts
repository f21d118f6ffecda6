import type { StopChange } from './guard.ts';
import type { Search } from './search.ts';

const WORK = 1_500_000_000;

/** Tries every single change, then every pair, and so on while the work allows. Gives the size that it ruled out. */
export function exhaustiveSearch(search: Search): number {
  search.allow(WORK);
  const byStop = search.strips
    .flatMap(({ free, reel, stops, open }) =>
      stops.map((from, stop) =>
        open.filter((to) => to !== from && open.includes(from)).map((to) => ({ free, reel, stop, from, to })),
      ),
    )
    .filter((changes) => changes.length > 0);
  const isSettled = (size: number) => search.isReached && search.best.changes.length <= size;
  for (let size = 1; size <= byStop.length; size++) {
    if (isSettled(size) || countOfSets(byStop, size) > search.trialsLeft) return size - 1;
    for (const changes of setsOf(byStop, size)) {
      search.attempt(changes);
      if (isSettled(size)) return size - 1;
    }
  }
  return byStop.length;
}

function countOfSets(byStop: StopChange[][], size: number): number {
  const counts = [1];
  for (const { length } of byStop) {
    for (let n = size; n > 0; n--) counts[n] = (counts[n] ?? 0) + (counts[n - 1] ?? 0) * length;
  }
  return counts[size] ?? 0;
}

/** Every way to change `size` of the stops from `first` on. */
function* setsOf(byStop: StopChange[][], size: number, first = 0): Generator<StopChange[]> {
  if (size === 0) return yield [];
  for (let stop = first; stop + size <= byStop.length; stop++) {
    for (const rest of setsOf(byStop, size - 1, stop + 1)) {
      for (const change of byStop[stop] ?? []) yield [change, ...rest];
    }
  }
}
