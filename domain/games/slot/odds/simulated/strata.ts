/**
 * Most of a slot's variance is in its bonuses, which few rounds reach. So the paid spin's stops are sorted into strata,
 * by how many scatters and how many boosters or coins they show. Each stratum's chance is known exactly, so the rare
 * ones can be played far more often than they come, and weighted by their chance.
 */
import type { Spin } from '../../compile.ts';
import type { Drawn } from '../../drawn.ts';
import { hasBit } from '../../grid.ts';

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

/** Every job asks, and long strips take a while to sort. */
const known = new WeakMap<Spin, { isSplit: boolean; strata: Stratum[] }>();

/** Without `isSplit` there is one, of all windows. */
export function strataOf(spin: Spin, isSplit: boolean): Stratum[] {
  const kept = known.get(spin);
  const strata = kept?.isSplit === isSplit ? kept.strata : sortStops(spin, isSplit);
  known.set(spin, { isSplit, strata });
  return strata;
}

function sortStops(spin: Spin, isSplit: boolean): Stratum[] {
  const { strips, heights, scatters, holdAndWin, booster } = spin;
  const scatterSymbols = isSplit ? scatters.reduce((bits, { symbols }) => bits | symbols, 0) : 0;
  const other = isSplit ? (holdAndWin ?? booster) : null;
  const mostOthers = holdAndWin ? Math.min(holdAndWin.trigger, MOST_COINS) : MOST_BOOSTERS;
  const sum = (a: Counts, b: Counts): Counts => [
    Math.min(a[0] + b[0], MOST_SCATTERS),
    Math.min(a[1] + b[1], mostOthers),
  ];

  let strata = new Map([['', { counts: [0, 0] as Counts, chance: 1, choices: [] as Choice[] }]]);
  for (const [reel, { length }] of strips.symbols.entries()) {
    const alike = new Map<string, { counts: Counts; stops: number[] }>();
    for (let stop = 0; stop < length; stop++) {
      let counts: Counts = [0, 0];
      for (let row = 0; row < (heights[reel] as Drawn).greatest; row++) {
        const symbol = strips.symbolAt(reel, stop + row);
        counts = sum(counts, [Number(hasBit(scatterSymbols, symbol)), Number(symbol === other?.symbol)]);
      }
      const group = alike.get(`${counts}`) ?? { counts, stops: [] };
      alike.set(`${counts}`, group);
      group.stops.push(stop);
    }
    const longer: typeof strata = new Map();
    for (const { counts: onReel, stops } of alike.values()) {
      const typedStops = Int32Array.from(stops);
      for (const before of strata.values()) {
        const counts = sum(before.counts, onReel);
        const stratum = longer.get(`${counts}`) ?? { counts, chance: 0, choices: [] };
        longer.set(`${counts}`, stratum);
        const from = stratum.chance;
        stratum.chance += (before.chance * stops.length) / length;
        stratum.choices.push({ before: before.choices, stops: typedStops, from, to: stratum.chance, stopsPerShare: 0 });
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
