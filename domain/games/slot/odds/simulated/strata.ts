/**
 * Most of a slot's variance is in its bonuses, which few rounds reach. So the paid spin's stops are sorted into strata,
 * by how many scatters and how many boosters or coins they show. Each stratum's chance is known exactly, so the rare
 * ones can be played far more often than they come, and weighted by their chance.
 */
import { once } from '../../../../once.ts';
import type { Spin } from '../../compile.ts';
import type { Drawn } from '../../drawn.ts';
import { countIn } from '../exact/columns.ts';
import { groupBy } from '../group-by.ts';

/** Greater counts share the last stratum. */
const MOST_SCATTERS = 6;
const MOST_COINS = 8;
const MOST_BOOSTERS = 2;

/** One way for the reels up to some reel to show given counts: the counts before that reel, and its stops that fit. */
export interface Choice {
  before: Choice[];
  stops: Int32Array;
  /** Its share of the numbers from 0 to 1, which its stops share equally. */
  from: number;
  to: number;
  stopsPerShare: number;
}

export interface Stratum {
  chance: number;
  /** For the last reel. Stops are chosen from there backwards. */
  choices: Choice[];
}

/** Without `isSplit` there is one, of all windows. They are kept, since every job asks and long strips take a while. */
export const strataOf = once((spin: Spin) => once((isSplit: boolean) => sortStops(spin, isSplit)), new WeakMap());

function sortStops(spin: Spin, isSplit: boolean): Stratum[] {
  const { strips, heights, scatters, holdAndWin, booster } = spin;
  const scatterSymbols = isSplit ? scatters.reduce((bits, { symbols }) => bits | symbols, 0) : 0;
  const other = holdAndWin ?? booster;
  const otherSymbols = isSplit && other ? 1 << other.symbol : 0;
  const mostOthers = holdAndWin ? Math.min(holdAndWin.trigger, MOST_COINS) : MOST_BOOSTERS;
  const sum = (a: Counts, b: Counts): Counts => [
    Math.min(a[0] + b[0], MOST_SCATTERS),
    Math.min(a[1] + b[1], mostOthers),
  ];

  let strata = new Map([['', { counts: [0, 0] as Counts, chance: 1, choices: [] as Choice[] }]]);
  for (const [reel, strip] of strips.symbols.entries()) {
    const countsAt = (stop: number) => {
      const column = strips.columnAt(reel, stop, (heights[reel] as Drawn).greatest);
      return sum([0, 0], [countIn(column, scatterSymbols), countIn(column, otherSymbols)]);
    };
    const longer: typeof strata = new Map();
    for (const alike of groupBy(strip.keys(), (stop) => `${countsAt(stop)}`)) {
      const [stops, onReel] = [Int32Array.from(alike), countsAt(alike[0])];
      for (const before of strata.values()) {
        const counts = sum(before.counts, onReel);
        const stratum = longer.get(`${counts}`) ?? { counts, chance: 0, choices: [] };
        longer.set(`${counts}`, stratum);
        const from = stratum.chance;
        stratum.chance += (before.chance * stops.length) / strip.length;
        stratum.choices.push({ before: before.choices, stops, from, to: stratum.chance, stopsPerShare: 0 });
      }
    }
    for (const { chance, choices } of longer.values()) {
      for (const choice of choices) {
        choice.from /= chance;
        choice.to /= chance;
        // A hair less, so that rounding cannot pick a stop past the last.
        choice.stopsPerShare = (choice.stops.length - 1e-9) / (choice.to - choice.from);
      }
    }
    strata = longer;
  }
  return [...strata.values()];
}

type Counts = [scatters: number, others: number];
