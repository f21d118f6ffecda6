/**
 * What each entry of the pay table returns in one spin. A sum of expectations needs no joint distribution, so this goes
 * line by line and symbol by symbol, and is cheap.
 */
import { addWays, convolve, type Ways } from '../../../distribution.ts';
import type { Spin } from '../../compile.ts';
import type { Drawn } from '../../drawn.ts';
import { hasBit } from '../../grid.ts';
import { combine, type Pays, type PayTable } from '../../pays/tables.ts';
import { type Budget, COST } from './budget.ts';
import { chancesOf, commonTotal, countIn, meanOf, type Reels, reelsOf, weightOf, windowCount } from './columns.ts';
import { LineGraph, type LineNode } from './line-graph.ts';

export interface Share {
  /** A symbol's or a group's. */
  id: string;
  count: number;
  isScatter: boolean;
  coins: bigint;
}

/** Each share's `coins`, divided by `over`, is what it pays in an average spin. */
export interface Shares {
  shares: Share[];
  over: bigint;
}

type Add = (id: string, count: number, coins: bigint) => void;

export function sharesOf(spin: Spin, budget: Budget): Shares {
  const { lines, multiplier, heights } = spin;
  // Chances are whole numbers over these: a wild's multipliers, once for each reel, and a scatter's entries.
  const ofWilds = commonTotal(spin.values.filter((_, symbol) => hasBit(spin.wilds, symbol)));
  const ofRuns = ofWilds ** BigInt(heights.length);
  const ofScatters = commonTotal(spin.scatters.flatMap(({ coins }) => coins));
  const shares = new Map<string, Share>();
  for (const [reels, weight] of reelsOf(spin)) {
    budget.spend(reels.flat().length * (COST.wholeColumn + COST.column * spin.scatters.length));
    const addAs =
      (isScatter: boolean, scale: bigint): Add =>
      (id, count, coins) => {
        if (coins === 0n) return;
        const key = `${id} ${count} ${isScatter}`;
        shares.set(key, { id, count, isScatter, coins: (shares.get(key)?.coins ?? 0n) + coins * scale });
      };
    const scale = weight * meanOf(multiplier, BigInt(multiplier.total));
    const reading = { spin, reels, ofWilds, budget, add: addAs(false, scale * ofScatters) };
    if (Array.isArray(lines)) addLineShares(reading, lines);
    else for (const table of spin.pays.tables) addWaysShares(reading, table);
    addScatterShares(spin, reels, ofScatters, addAs(true, scale * ofRuns));
  }
  return { shares: [...shares.values()], over: windowCount(spin) * ofRuns * ofScatters * BigInt(multiplier.total) };
}

interface Reading {
  spin: Spin;
  reels: Reels;
  ofWilds: bigint;
  budget: Budget;
  add: Add;
}

/** The weight of all that the reels from each one on can show. */
function restsOf({ reels, ofWilds }: Reading): bigint[] {
  const rests = [1n];
  for (const columns of reels.toReversed()) rests.unshift((rests[0] as bigint) * weightOf(columns) * ofWilds);
  return rests;
}

/** The tuner asks about the same pays again and again. */
const graphs = new WeakMap<Pays, LineGraph>();

function addLineShares(reading: Reading, lines: number[][]): void {
  const { spin, reels, ofWilds, budget, add } = reading;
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
  const alike = new Map<string, { line: number[]; copies: bigint }>();
  for (const line of lines) {
    const key = line.map((row, reel) => firstAlike[reel]?.[row]).join();
    alike.set(key, { line, copies: (alike.get(key)?.copies ?? 0n) + 1n });
  }

  const ends = new Map<LineNode, bigint>();
  for (const { line, copies } of alike.values()) {
    let nodes = new Map([[graph.start, copies]]);
    for (const [reel, row] of line.entries()) {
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
  const rests = restsOf(reading);
  for (const [{ pays, reels: read }, weight] of ends) {
    for (const { table, length, coins } of pays ?? []) {
      add(spin.pays.tables[table]?.id as string, length, BigInt(coins) * weight * (rests[read] as bigint));
    }
  }
}

/** A way takes one cell from each reel, so the expected number of ways is a product, reel by reel. */
function addWaysShares(reading: Reading, { id, coins, own, standIns }: PayTable): void {
  const { spin, reels, ofWilds, budget, add } = reading;
  const { wildMultipliers } = spin.pays;
  const rests = restsOf(reading);
  // By the multiplier that they have so far.
  let ways: Ways = new Map([[1, 1n]]);
  for (const [reel, columns] of reels.entries()) {
    const cells: Ways = new Map();
    for (const [symbol, values] of spin.values.entries()) {
      if (!hasBit(own | standIns, symbol)) continue;
      budget.spend(columns.length * COST.column);
      const showing = BigInt(
        columns.reduce((sum, { played, weight }) => sum + weight * countIn(played, 1 << symbol), 0),
      );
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
    const multipliers = [...ways].reduce((sum, [multiplier, weight]) => sum + BigInt(multiplier) * weight, 0n);
    add(id, reel + 1, BigInt(coins[reel + 1] as number) * multipliers * endings);
  }
}

function addScatterShares({ scatters }: Spin, reels: Reels, ofScatters: bigint, add: Add): void {
  for (const [index, { id, coins }] of scatters.entries()) {
    const byReel = reels.map((columns) => {
      const weights = new Map<number, number>();
      for (const { scatters: counts, weight } of columns) {
        weights.set(counts[index] as number, (weights.get(counts[index] as number) ?? 0) + weight);
      }
      return new Map([...weights].map(([count, weight]) => [count, BigInt(weight)]));
    });
    for (const [count, weight] of byReel.reduce(convolve))
      add(id, count, meanOf(coins[count] as Drawn, ofScatters) * weight);
  }
}
