/** A definition in the form that playing and the odds work on: symbols as indexes, and tables as arrays. */

import { once } from '../../once.ts';
import { sum } from '../../sum.ts';
import type { SlotDefinition } from './definition.ts';
import { Drawn, greatestOf } from './drawn.ts';
import { type Booster, compileBooster } from './features/booster.ts';
import { compileHoldAndWin, type HoldAndWin } from './features/hold-and-win.ts';
import { compileMystery, type Mystery } from './features/mystery.ts';
import { compileSpecial, type Special } from './features/special.ts';
import { compileTumble, type Tumble } from './features/tumble.ts';
import { type Wild, wildsIn } from './features/wilds.ts';
import type { MaybeDrawn } from './fields.ts';
import { bitsOf, hasBit, Strips } from './grid.ts';
import { Anywhere } from './pays/anywhere.ts';
import { Clusters } from './pays/clusters.ts';
import { type Direction, Lines } from './pays/lines.ts';
import { compileScatters, type Scatter } from './pays/scatters.ts';
import { compilePays, type Payer, type Pays } from './pays/tables.ts';
import { Ways } from './pays/ways.ts';
import { freeSpinRules, type SpinRules } from './schema.ts';

/** All that one kind of spin goes by. */
export interface Spin {
  strips: Strips;
  heights: Drawn[];
  /** Null if any is drawn. */
  plainHeights: Uint8Array | null;
  lines: SpinRules['lines'];
  direction: Direction;
  pays: Pays;
  payer: Payer;
  scatters: Scatter[];
  hasTumblingScatters: boolean;
  /** Each has a bit for each symbol. A cell gets a value of its own when one that is `valued` comes into it. */
  wilds: number;
  expanding: number;
  sticky: number;
  valued: number;
  /** A bit for each four symbols that a rule needs the counts of. */
  counted: number;
  /** By symbol: a wild's or a booster's multiplier, the coins that are held, or 1. */
  values: Drawn[];
  multiplier: Drawn;
  mystery: Mystery | null;
  tumble: Tumble | null;
  booster: Booster | null;
  special: Special | null;
  holdAndWin: HoldAndWin | null;
}

/** One way to pay for a round: the ordinary one, or a buy. */
export interface Offer {
  costCoins: number;
  paid: Spin;
  /** Given on top of any that the paid spin wins. */
  freeSpins: number;
}

export interface Slot {
  ids: string[];
  reels: number;
  ordinary: Offer;
  /** In the order of their ids. */
  buys: Map<string, Offer>;
  free: Spin;
  mostFreeSpins: number;
  /** Infinity if there is none. */
  maxWinCoins: number;
}

const DEFAULT_MOST_FREE_SPINS = 500;

/** It remembers the result for as long as the definition lives, so a definition must not be changed in place. */
export const compile = once(compileAnew, new WeakMap<SlotDefinition, Slot>());

/** Each way to pay, with its buy's id. The ordinary one is first. */
export function offersOf({ ordinary, buys }: Slot): [buy: string | undefined, offer: Offer][] {
  return [[undefined, ordinary], ...buys];
}

export function canGiveFreeSpins({ paid, freeSpins }: Offer): boolean {
  return freeSpins > 0 || paid.scatters.some((scatter) => greatestOf(scatter.freeSpins) > 0);
}

export const mostCellsOf = ({ heights }: Spin) => sum(heights.map(({ greatest }) => greatest));

export function offerOf(slot: Slot, buy: string | undefined): Offer {
  const offer = buy === undefined ? slot.ordinary : slot.buys.get(buy);
  if (!offer) throw new RangeError(`This slot has no buy named ${buy}.`);
  return offer;
}

function compileAnew(definition: SlotDefinition): Slot {
  const { symbols, reels, costCoins, freeSpins, buys = {}, maxWinCoins = Number.POSITIVE_INFINITY } = definition;
  const ids = symbols.map(({ id }) => id);
  const groups = new Map(Object.entries(definition.groups ?? {}));
  const symbolsOf = (id: string) => bitsOf((groups.get(id) ?? [id]).map((member) => ids.indexOf(member)));

  const paid = compileSpin(definition, new Strips(reels, ids), ids, symbolsOf);
  const freeStrips = freeSpins?.reels ? new Strips(freeSpins.reels, ids) : paid.strips;
  const offers = Object.entries(buys).map(([id, { costCoins, reels, freeSpins = 0 }]): [string, Offer] => [
    id,
    { costCoins, paid: reels ? { ...paid, strips: new Strips(reels, ids) } : paid, freeSpins },
  ]);
  return {
    ids,
    reels: reels.length,
    ordinary: { costCoins, paid, freeSpins: 0 },
    buys: new Map(offers.sort(([a], [b]) => (a < b ? -1 : 1))),
    free: compileSpin(freeSpinRules(definition), freeStrips, ids, symbolsOf, freeSpins?.special),
    mostFreeSpins: freeSpins?.most ?? DEFAULT_MOST_FREE_SPINS,
    maxWinCoins,
  };
}

function compileSpin(
  rules: SpinRules,
  strips: Strips,
  ids: string[],
  symbolsOf: (id: string) => number,
  special?: MaybeDrawn<string>,
): Spin {
  const { rows, reels, lines, direction = 'left', wildMultipliers = 'greatest', multiplier = 1 } = rules;
  const wilds = wildsIn(rules.wild);
  const pays = compilePays({ pays: rules.pays, wilds, wildMultipliers }, symbolsOf);
  const wildsThat = (does: (wild: Wild) => unknown) =>
    bitsOf(wilds.filter(does).map(({ symbol }) => ids.indexOf(symbol)));
  const booster = rules.booster ? compileBooster(rules.booster, ids) : null;
  const holdAndWin = rules.holdAndWin ? compileHoldAndWin(rules.holdAndWin, ids) : null;

  const values = new Map(wilds.map((wild) => [ids.indexOf(wild.symbol), new Drawn(wild.multiplier ?? 1)]));
  if (booster) values.set(booster.symbol, booster.multiplier);
  if (holdAndWin) values.set(holdAndWin.symbol, holdAndWin.coins);
  const heights = (Array.isArray(rows) ? rows : reels.map(() => rows)).map((height) => new Drawn(height));
  const mystery = rules.mystery ? compileMystery(rules.mystery, ids) : null;
  const scatters = compileScatters(rules.scatters ?? {}, symbolsOf);
  const valued = bitsOf([...values.keys()].filter((symbol) => pays.plainMultipliers[symbol] === 0));
  const expanding = wildsThat(({ expands }) => expands);
  const asked = [
    ...[valued, expanding, mystery ? 1 << mystery.symbol : 0, ...scatters.map(({ symbols }) => symbols)],
    ...(lines === 'anywhere' || lines === 'clusters' ? pays.tables.map(({ own, standIns }) => own | standIns) : []),
  ];
  const askedSymbols = [...ids.keys()].filter((symbol) => asked.some((bits) => hasBit(bits, symbol)));
  return {
    strips,
    heights,
    plainHeights: heights.every(({ isPlain }) => isPlain) ? Uint8Array.from(heights, ({ greatest }) => greatest) : null,
    lines,
    direction,
    pays,
    payer: Array.isArray(lines) ? new Lines(lines, direction, pays) : new PAYERS[lines](pays),
    scatters,
    hasTumblingScatters: scatters.some(({ tumbles }) => tumbles),
    wilds: wildsThat(() => true),
    expanding,
    sticky: wildsThat(({ sticky }) => sticky),
    valued,
    counted: bitsOf(askedSymbols.map((symbol) => symbol >> 2)),
    values: ids.map((_, symbol) => values.get(symbol) ?? new Drawn(1)),
    multiplier: new Drawn(multiplier),
    mystery,
    tumble: rules.tumble ? compileTumble(rules.tumble) : null,
    booster,
    special: special ? compileSpecial(special, ids, pays, lines.length) : null,
    holdAndWin,
  };
}

const PAYERS = { ways: Ways, anywhere: Anywhere, clusters: Clusters };
