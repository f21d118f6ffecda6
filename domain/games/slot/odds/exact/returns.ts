/**
 * What each entry of the pay table returns in one spin. A sum of expectations needs no joint distribution, so this goes
 * line by line and symbol by symbol, and is cheap.
 */

import { sum } from '../../../../sum.ts';
import { addWays, convolve, type Ways } from '../../../distribution.ts';
import type { Spin } from '../../compile.ts';
import type { Drawn } from '../../drawn.ts';
import { hasBit } from '../../grid.ts';
import { combine, type Pays, type PayTable } from '../../pays/tables.ts';
import { keyOfEntry, type PayEntry } from '../figures.ts';
import { groupBy } from '../group-by.ts';
import { type Budget, COST } from './budget.ts';
import {
  chancesOf,
  commonTotal,
  countIn,
  meanOf,
  type Reels,
  reelsOf,
  weightOf,
  weightsBy,
  windowCount,
} from './columns.ts';
import { LineGraph, type LineNode } from './line-graph.ts';

/** Each share's `coins`, divided by `over`, is what it pays in an average spin. */
export interface Shares {
  shares: (PayEntry & { coins: bigint })[];
  over: bigint;
}

type Wins = Generator<[symbol: string, count: number, coins: bigint]>;

export function sharesOf(spin: Spin, budget: Budget): Shares {
  const { lines, multiplier, heights } = spin;
  // Chances are whole numbers over these: a wild's multipliers, once for each reel, and a scatter's entries.
  const ofWilds = commonTotal(spin.values.filter((_, symbol) => hasBit(spin.wilds, symbol)));
  const ofRuns = ofWilds ** BigInt(heights.length);
  const ofScatters = commonTotal(spin.scatters.flatMap(({ coins }) => coins));
  const shares = new Map<string, Shares['shares'][number]>();
  function add(wins: Wins, scatter: boolean, scale: bigint): void {
    for (const [symbol, count, coins] of wins) {
      const key = keyOfEntry({ symbol, count, scatter });
      if (coins > 0n)
        shares.set(key, { symbol, count, scatter, coins: (shares.get(key)?.coins ?? 0n) + coins * scale });
    }
  }
  for (const [reels, weight] of reelsOf(spin)) {
    budget.spend(reels.flat().length * (COST.wholeColumn + COST.column * spin.scatters.length));
    const rests = [1n];
    for (const columns of reels.toReversed()) rests.unshift((rests[0] as bigint) * weightOf(columns) * ofWilds);
    const reading = { spin, reels, rests, ofWilds, budget };
    const scale = weight * meanOf(multiplier, BigInt(multiplier.total));
    if (Array.isArray(lines)) add(lineWins(reading, lines), false, scale * ofScatters);
    else for (const table of spin.pays.tables) add(waysWins(reading, table), false, scale * ofScatters);
    add(scatterWins(reading, ofScatters), true, scale * ofRuns);
  }
  return { shares: [...shares.values()], over: windowCount(spin) * ofRuns * ofScatters * BigInt(multiplier.total) };
}

interface Reading {
  spin: Spin;
  reels: Reels;
  /** The weight of all that the reels from each one on can show. */
  rests: bigint[];
  ofWilds: bigint;
  budget: Budget;
}

/** The tuner asks about the same pays again and again. */
const graphs = new WeakMap<Pays, LineGraph>();

function* lineWins({ spin, reels, rests, ofWilds, budget }: Reading, lines: number[][]): Wins {
  const graph = graphs.get(spin.pays) ?? new LineGraph(spin);
  graphs.set(spin.pays, graph);
  const kinds = spin.values.flatMap((values, symbol) =>
    chancesOf(values, ofWilds).map(([multiplier, chance]) => ({ symbol, multiplier, chance })),
  );
  // By reel, row and symbol: the stops that show the symbol there.
  const stopsShowing = reels.map((columns) =>
    (columns[0]?.played ?? []).map((_, row) => {
      const stops = spin.values.map(() => 0);
      for (const { played } of columns) stops[played[row] as number] = (stops[played[row] as number] as number) + 1;
      return stops;
    }),
  );

  // Unless a wild expands, every row of a reel shows each symbol equally often, so all lines return the same.
  const firstAlike = stopsShowing.map((rows) => rows.map(String).map((counts, _, all) => all.indexOf(counts)));
  const ends = new Map<LineNode, bigint>();
  for (const alike of groupBy(lines, (line) => line.map((row, reel) => firstAlike[reel]?.[row]).join())) {
    let nodes = new Map([[graph.start, BigInt(alike.length)]]);
    for (const [reel, row] of alike[0].entries()) {
      const stops = stopsShowing[reel]?.[row] as number[];
      const next = new Map<LineNode, bigint>();
      for (const [kind, { symbol, multiplier, chance }] of kinds.entries()) {
        if (stops[symbol] === 0) continue;
        budget.spend(nodes.size * COST.weight);
        const ofKind = BigInt(stops[symbol] as number) * chance;
        for (const [node, weight] of nodes) {
          const after = graph.after(node, kind, symbol, multiplier);
          if (after.pays?.every(({ coins }) => coins === 0)) continue;
          const into = after.pays ? ends : next;
          into.set(after, (into.get(after) ?? 0n) + weight * ofKind);
        }
      }
      nodes = next;
    }
  }
  for (const [{ pays, reels: read }, weight] of ends) {
    for (const { table, length, coins } of pays ?? []) {
      yield [spin.pays.tables[table]?.id as string, length, BigInt(coins) * weight * (rests[read] as bigint)];
    }
  }
}

/** A way takes one cell from each reel, so the expected number of ways is a product, reel by reel. */
function* waysWins({ spin, reels, rests, ofWilds, budget }: Reading, { id, coins, own, standIns }: PayTable): Wins {
  const { wildMultipliers } = spin.pays;
  // By the multiplier that they have so far.
  let ways: Ways = new Map([[1, 1n]]);
  for (const [reel, columns] of reels.entries()) {
    const cells: Ways = new Map();
    for (const [symbol, values] of spin.values.entries()) {
      if (!hasBit(own | standIns, symbol)) continue;
      budget.spend(columns.length * COST.column);
      const showing = BigInt(sum(columns.map(({ played, weight }) => weight * countIn(played, 1 << symbol))));
      if (showing === 0n) continue;
      // Products need only their mean.
      if (wildMultipliers === 'multiply') addWays(cells, 1, showing * meanOf(values, ofWilds));
      else for (const [multiplier, chance] of chancesOf(values, ofWilds)) addWays(cells, multiplier, showing * chance);
    }
    budget.spend(ways.size * cells.size * COST.weight);
    const longer: Ways = new Map();
    for (const [a, weight] of ways)
      for (const [b, more] of cells) addWays(longer, combine(wildMultipliers, a, b), weight * more);
    ways = longer;

    const next = reels[reel + 1]?.filter(({ played }) => countIn(played, own | standIns) === 0);
    const endings = next ? weightOf(next) * ofWilds * (rests[reel + 2] as bigint) : 1n;
    const multipliers = [...ways].reduce((total, [multiplier, weight]) => total + BigInt(multiplier) * weight, 0n);
    yield [id, reel + 1, BigInt(coins[reel + 1] as number) * multipliers * endings];
  }
}

function* scatterWins({ spin, reels }: Reading, ofScatters: bigint): Wins {
  for (const [index, { id, coins }] of spin.scatters.entries()) {
    const byReel = reels.map((columns) => weightsBy(columns, ({ scatters }) => scatters[index] as number));
    for (const [count, weight] of byReel.reduce(convolve)) {
      yield [id, count, meanOf(coins[count] as Drawn, ofScatters) * weight];
    }
  }
}
