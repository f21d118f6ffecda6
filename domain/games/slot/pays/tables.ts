/** The tables of `pays`, and which symbols fit each. There are 32 at most, so a set of them is the bits of a number. */
import type { Wild } from '../features/wilds.ts';
import { byCount, MAX_CELLS, MAX_SYMBOLS } from '../fields.ts';
import { bitsWhere, cellAt, type Grid, hasBit, lowestBit } from '../grid.ts';
import type { Play } from '../play.ts';

export const WILD_MULTIPLIERS = ['greatest', 'multiply', 'add'] as const;
type WildMultipliers = (typeof WILD_MULTIPLIERS)[number];

export interface PayTable {
  /** A symbol's or a group's. */
  id: string;
  /** By count. */
  coins: Int32Array;
  /** The smallest count that pays. It is above `MAX_CELLS` if none does. */
  least: number;
  /** Both have a bit for each symbol: those that the table is for, and the wilds that may stand in for them. */
  own: number;
  standIns: number;
}

export interface Pays {
  tables: PayTable[];
  /** By symbol, a bit for each table: those that it fits, and those of them for which it is no stand-in. */
  fits: Int32Array;
  owns: Int32Array;
  /** By symbol: a wild's multiplier, unless it is drawn for each cell. Otherwise 0. */
  plainMultipliers: Int32Array;
  wildMultipliers: WildMultipliers;
}

interface PaysFields {
  pays: Record<string, Record<string, number>>;
  wilds: Wild[];
  wildMultipliers: WildMultipliers;
}

/** `symbolsOf` gives a bit for the symbol with that id, or for each member of that group. */
export function compilePays({ pays, wilds, wildMultipliers }: PaysFields, symbolsOf: (id: string) => number): Pays {
  const tables = Object.entries(pays).map(([id, table]): PayTable => {
    const [coins, own] = [Int32Array.from(byCount(table, 0)), symbolsOf(id)];
    const standIns = wilds.reduce((bits, wild) => bits | (wild.except?.includes(id) ? 0 : symbolsOf(wild.symbol)), 0);
    const least = coins.findIndex((entry) => entry > 0);
    return { id, coins, least: least < 0 ? MAX_CELLS + 1 : least, own, standIns: standIns & ~own };
  });
  // A stored definition has its keys sorted, and must play just as the one that was sent. Symbols go before groups.
  const isGroup = ({ own }: PayTable) => Number((own & (own - 1)) !== 0);
  tables.sort((a, b) => isGroup(a) - isGroup(b) || (a.own >>> 0) - (b.own >>> 0) || (a.id < b.id ? -1 : 1));

  const bySymbol = (symbolsIn: (table: PayTable) => number) =>
    new Int32Array(MAX_SYMBOLS).map((_, symbol) => bitsWhere(tables, (table) => hasBit(symbolsIn(table), symbol)));
  const plainMultipliers = new Int32Array(MAX_SYMBOLS);
  for (const { symbol, multiplier = 1 } of wilds) {
    if (!Array.isArray(multiplier)) plainMultipliers[lowestBit(symbolsOf(symbol))] = multiplier;
  }
  return {
    tables,
    plainMultipliers,
    fits: bySymbol(({ own, standIns }) => own | standIns),
    owns: bySymbol(({ own }) => own),
    wildMultipliers,
  };
}

/** A win's multiplier with that of one more stand-in. It starts at 1. */
export function combine(how: WildMultipliers, soFar: number, next: number): number {
  if (how === 'multiply') return soFar * next;
  return how === 'add' && soFar > 1 && next > 1 ? soFar + next : Math.max(soFar, next);
}

/** The tables that some cell of the reel fits. */
export function tablesOn({ symbols, heights }: Grid, reel: number, fits: Int32Array): number {
  let tables = 0;
  for (let cell = cellAt(reel, 0), end = cell + (heights[reel] as number); cell < end; cell++) {
    tables |= fits[symbols[cell] as number] as number;
  }
  return tables;
}

/** The tables that every reel but the last has a cell for. */
export function tablesUpToLastReel(grid: Grid, { fits }: Pays): number {
  let tables = -1;
  for (let reel = 0; reel < grid.reels - 1 && tables !== 0; reel++) tables &= tablesOn(grid, reel, fits);
  return tables;
}

/** Of a wild. */
export function multiplierAt({ symbols, values }: Grid, { plainMultipliers }: Pays, cell: number): number {
  return plainMultipliers[symbols[cell] as number] || (values[cell] as number);
}

/** What the picked cells pay as one win of this table. It is 0 if all of them are stand-ins. */
export function coinsOfPicked(
  { grid, picked, pickedCount }: Play,
  pays: Pays,
  { coins, own, standIns }: PayTable,
): number {
  if (standIns === 0) return coins[pickedCount] as number;
  let multiplier = 1;
  let hasOwn = false;
  for (let index = 0; index < pickedCount; index++) {
    const cell = picked[index] as number;
    if (hasBit(own, grid.symbols[cell] as number)) hasOwn = true;
    else multiplier = combine(pays.wildMultipliers, multiplier, multiplierAt(grid, pays, cell));
  }
  return hasOwn ? (coins[pickedCount] as number) * multiplier : 0;
}

/** Pays the picked cells as one win, if they make one. */
export function payPicked(play: Play, pays: Pays, index: number, by: 'anywhere' | 'cluster'): void {
  const coins = coinsOfPicked(play, pays, pays.tables[index] as PayTable);
  if (coins > 0) play.win(by, index, play.pickedCount, coins);
  play.pickedCount = 0;
}

/** A bit for each table that has enough fitting cells to pay, wherever they are. Each is for one symbol. */
export function tablesWithEnough(play: Play, { tables }: Pays): number {
  const { grid } = play;
  let enough = 0;
  for (let index = 0; index < tables.length; index++) {
    const { own, standIns, least } = tables[index] as PayTable;
    const fitting = (grid.counts[lowestBit(own)] as number) + (standIns === 0 ? 0 : grid.countOf(standIns));
    enough |= ((least - 1 - fitting) >>> 31) << index;
  }
  play.work += 6 * tables.length;
  return enough;
}

/** A way to pay: a window in, wins with their cells out. */
export interface Payer {
  pay(play: Play): void;
  /** False only if the window pays the same whatever its last reel shows. */
  needsLastReel?(grid: Grid): boolean;
}
