/** A search that estimates what each change would do, and works out only the most promising exactly. */
import { sum } from '../../../sum.ts';
import { isAtStop, type Move, unchangedStops } from './guard.ts';
import type { Search, Trial } from './search.ts';

const WORK = 6_000_000_000;

/** How many of the best estimates are worked out exactly at each step. */
const TRIES = 8;

/** By strip and symbol: about how many points one stop of it adds, compared with the strip's commonest symbol. */
type Worths = Map<string, number>[];

/** Takes the step that comes nearest, until one change or two reach the target or none helps. */
export function guidedSearch(search: Search): void {
  search.allow(WORK);
  const trialsToMeasure = sum(search.strips.map(({ open }) => open.length));
  let worths: Worths | undefined;
  for (let at: Trial | undefined = search.start; at && !search.isReached; ) {
    if (!worths || search.trialsLeft > 4 * trialsToMeasure) worths = measureWorths(search, at);
    at = step(search, at, movesFrom(search, at, worths));
  }
}

/** Undefined if nothing that it tries comes nearer. */
function step(search: Search, at: Trial, moves: Move[]): Trial | undefined {
  const nearestOf = (trials: Trial[]) =>
    trials.filter((trial) => search.miss(trial) < search.miss(at)).sort((a, b) => search.miss(a) - search.miss(b))[0];
  const gap = search.target - at.rtpPercent;
  const gains = moves.map(({ gain }) => gain).sort((a, b) => a - b);
  const isFar = gap < 3 * (gains[0] ?? 0) || gap > 3 * (gains.at(-1) ?? 0);
  const quick = isFar && nearestOf(tryNearest(search, at, moves, 2));
  if (quick) return quick;

  const singles = tryNearest(search, at, moves, 3 * TRIES);
  const firsts = lowest(moves, TRIES, ({ gain }) => distanceToNearest(gains, gap - gain));
  const pairs = firsts.flatMap(({ change }) => {
    const first = search.isReached ? null : search.attempt([...at.changes, change]);
    return first ? tryNearest(search, first, moves, TRIES) : [];
  });
  return nearestOf(singles) ?? nearestOf(pairs);
}

/** Works out the moves that are estimated to land nearest, and stops at one that reaches the target. */
function tryNearest(search: Search, { changes, rtpPercent }: Trial, moves: Move[], count: number): Trial[] {
  const last = changes.at(-1);
  const possible = moves.filter(({ change }) => !last || !isAtStop(change, last));
  return lowest(possible, count, ({ gain }) => Math.abs(rtpPercent + gain - search.target)).flatMap(({ change }) =>
    search.isReached ? [] : (search.attempt([...changes, change]) ?? []),
  );
}

/** It takes at most half of the work that is left, so a very large game has only its first strips measured. */
function measureWorths(search: Search, at: Trial): Worths {
  const reserve = search.trialsLeft / 2;
  return search.strips.map((strip) => {
    const [commonest] = [...unchangedStops(strip, at.changes)].sort(([, a], [, b]) => b.length - a.length);
    const worths = new Map<string, number>();
    if (!commonest || search.trialsLeft < reserve) return worths;
    const [from, [stop = 0]] = commonest;
    for (const to of strip.open) {
      const change = { free: strip.free, reel: strip.reel, stop, from, to };
      const trial = to === from ? at : search.attempt([...at.changes, change]);
      if (trial) worths.set(to, trial.rtpPercent - at.rtpPercent);
    }
    return worths;
  });
}

/** One move for each strip and pair of symbols. The stop varies, since a symbol's neighbours can matter too. */
function movesFrom(search: Search, at: Trial, worths: Worths): Move[] {
  return search.strips.flatMap((strip, index) =>
    [...unchangedStops(strip, at.changes)].flatMap(([from, stops]) => {
      const lost = worths[index]?.get(from) ?? 0;
      const others = [...(worths[index] ?? [])].filter(([to]) => to !== from);
      return others.map(([to, worth], turn) => {
        const stop = stops[(turn + at.changes.length) % stops.length] as number;
        return { change: { free: strip.free, reel: strip.reel, stop, from, to }, gain: worth - lost };
      });
    }),
  );
}

function lowest<Item>(items: Item[], count: number, scoreOf: (item: Item) => number): Item[] {
  const scored = items.map((item) => ({ item, score: scoreOf(item) })).sort((a, b) => a.score - b.score);
  return scored.slice(0, count).map(({ item }) => item);
}

function distanceToNearest(sorted: number[], value: number): number {
  let [low, high] = [0, sorted.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as number) < value) low = middle;
    else high = middle;
  }
  return Math.min(Math.abs((sorted[low] as number) - value), Math.abs((sorted[high] as number) - value));
}
