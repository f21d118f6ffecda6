/** A slot's odds sheet. Percentages of return are of the stake, and a buy's stake is its own cost. */

import type { Summary } from '../../distribution.ts';
import { groupBy } from './group-by.ts';

/** `margin` is half the width of the 95% interval around a simulated figure, and null for an exact one. */
export interface Figure {
  value: number;
  margin: number | null;
}

/** The return of one way to pay for a round. */
export interface SlotReturn {
  rtpPercent: number;
  method: 'exact' | 'simulated';
  /** Half the width of the return's 95% interval, in points. Null if it is exact. */
  marginPercent: number | null;
  /** That a round has free spins, as a fraction in lowest terms. */
  triggerChance: string;
  /** Over all rounds, those without any included. */
  meanFreeSpins: number;
}

/** One entry of the pay table. */
export interface PayEntry {
  /** A symbol's or a group's id. */
  symbol: string;
  /** The length of the run, or the number of cells. Where cells pay anywhere or in clusters, the table's own count. */
  count: number;
  /** Held coins count as scatters. */
  scatter: boolean;
}

/** What an entry returns, with every multiplier. All of them together make the return. */
export interface Contribution extends PayEntry {
  basePercent: number;
  freePercent: number;
  rtpPercent: number;
  /** Only if it is simulated. */
  marginPercent?: number;
}

export const FEATURE_NAMES = {
  freeSpins: 'Free spins',
  tumble: 'Tumbles',
  booster: 'Boosters',
  holdAndWin: 'Hold and win',
  scatters: 'Scatter pays',
  special: 'Special symbol',
  multiplier: "Spin's multiplier",
  mystery: 'Mystery symbol',
  expands: 'Expanding wilds',
  sticky: 'Sticky wilds',
};
export type Feature = keyof typeof FEATURE_NAMES;
export const FEATURES = Object.keys(FEATURE_NAMES) as Feature[];

/** The rounds that have something: their chance, and what they or it return. */
interface Part {
  chancePercent: Figure;
  rtpPercent: Figure;
}

/** A paid spin with all its free spins. */
export interface RoundOdds {
  hitRatePercent: Figure;
  /** In stakes. */
  standardDeviation: Figure;
  /** The chance of `maxWinCoins`, or null without it. */
  maxWinPercent: Figure | null;
  /** Wins of `from` stakes to under `to`. The last has no end. */
  bands: (Part & { from: number; to: number | null })[];
  /**
   * A feature returns the coins that it adds. For free spins, `mystery`, `expands` and `sticky`, that is all that
   * their spins win, so those shares overlap the others.
   */
  features: (Part & { feature: Feature })[];
}

export interface OfferOdds extends SlotReturn {
  /** How many rounds were simulated. Even where the return is exact, some figures of `round` come from them. */
  rounds: number;
  /** Of a whole round, in stakes. `round` has it with its margin. */
  standardDeviation: number | null;
  round: RoundOdds;
}

type MayBeUnknown = 'winChance' | 'winChancePercent' | 'standardDeviation' | 'topWin' | 'distribution';

/**
 * One spin, in stakes. If its payouts could not all be counted, it has `margins` for the figures that are simulated,
 * `topWin` is the highest that was seen, and `winChance` and `distribution` are null.
 */
export type SpinOdds = Omit<Summary, MayBeUnknown> & { [Name in MayBeUnknown]: Summary[Name] | null } & {
  margins?: Record<'rtpPercent' | 'winChancePercent' | 'standardDeviation', number | null>;
};

export interface SlotOdds extends OfferOdds {
  warning: string | null;
  /** One paid spin, without its free spins. */
  base: SpinOdds;
  /** One free spin with its multiplier, or null if the paid spin wins none. */
  free: SpinOdds | null;
  contributions: Contribution[];
  /** By id. */
  buys: Record<string, OfferOdds>;
}

export const keyOfEntry = ({ symbol, count, scatter }: PayEntry) => `${symbol} ${count} ${scatter}`;

/** Adds up the parts of each entry. They go by symbol, with groups last; then a scatter's after its own; then by count. */
export function contributionsOf<Part extends PayEntry & { isFree: boolean }>(
  parts: Part[],
  ids: string[],
  returnOf: (parts: Part[]) => Figure,
): Contribution[] {
  const rows = groupBy(parts, keyOfEntry).map((own): Contribution => {
    const { symbol, count, scatter } = own[0];
    const { value, margin } = returnOf(own);
    const basePercent = returnOf(own.filter(({ isFree }) => !isFree)).value;
    const freePercent = returnOf(own.filter(({ isFree }) => isFree)).value;
    const row = { symbol, count, scatter, basePercent, freePercent, rtpPercent: value };
    return margin === null ? row : { ...row, marginPercent: margin };
  });
  const place = ({ symbol }: PayEntry) => (ids.includes(symbol) ? ids.indexOf(symbol) : ids.length);
  const byId = (a: PayEntry, b: PayEntry) => Number(a.symbol > b.symbol) - Number(a.symbol < b.symbol);
  return rows.sort((a, b) => place(a) - place(b) || byId(a, b) || +a.scatter - +b.scatter || a.count - b.count);
}
