/** How many of the equally likely outcomes give each payout. Exact: nothing here is sampled or rounded. */
export type Ways = Map<number, bigint>;

export function addWays(ways: Ways, payout: number, more: bigint): void {
  ways.set(payout, (ways.get(payout) ?? 0n) + more);
}

/** The ways of the sum of two independent payouts. */
export function convolve(first: Ways, second: Ways): Ways {
  const ways: Ways = new Map();
  for (const [a, waysOfA] of first) for (const [b, waysOfB] of second) addWays(ways, a + b, waysOfA * waysOfB);
  return ways;
}

/** In lowest terms, as `216/49`. */
export function fraction(numerator: bigint, denominator: bigint): string {
  let [divisor, rest] = [denominator, numerator];
  while (rest > 0n) [divisor, rest] = [rest, divisor % rest];
  return `${numerator / divisor}/${denominator / divisor}`;
}

/** A quotient as a float, even of counts with thousands of digits. */
export function ratio(numerator: bigint, denominator: bigint): number {
  return Number((numerator << 512n) / denominator) / 2 ** 512;
}

export interface Summary {
  /** Return to player, as a fraction in lowest terms. */
  rtp: string;
  rtpPercent: number;
  /** The chance that a play pays anything, as a fraction in lowest terms. */
  winChance: string;
  winChancePercent: number;
  /** Of one play's payout, in stakes. */
  standardDeviation: number;
  /** In stakes. */
  topWin: number;
  /** How many equally likely outcomes there are. Text, as it may pass 2^53. */
  outcomes: string;
  /** Every possible payout, in stakes, from the smallest. */
  distribution: { pays: number; ways: string; chance: number }[];
  /** Set when the game pays out more than it takes in. */
  warning: string | null;
}

/** `stake` is what a play costs, in the unit of the payouts. */
export function summarize(game: string, ways: Ways, stake: number): Summary {
  const rows = [...ways].sort(([a], [b]) => a - b);
  const sumOf = (power: bigint) => rows.reduce((sum, [payout, n]) => sum + BigInt(payout) ** power * n, 0n);
  const [outcomes, paid, paidSquared] = [sumOf(0n), sumOf(1n), sumOf(2n)];
  const staked = outcomes * BigInt(stake);
  const winning = outcomes - (ways.get(0) ?? 0n);
  const rtpPercent = ratio(100n * paid, staked);
  return {
    rtp: fraction(paid, staked),
    rtpPercent,
    winChance: fraction(winning, outcomes),
    winChancePercent: ratio(100n * winning, outcomes),
    standardDeviation: Math.sqrt(ratio(paidSquared * outcomes - paid * paid, staked * staked)),
    topWin: (rows.at(-1)?.[0] ?? 0) / stake,
    outcomes: String(outcomes),
    distribution: rows.map(([payout, n]) => ({ pays: payout / stake, ways: String(n), chance: ratio(n, outcomes) })),
    warning: paid > staked ? lossWarning(game, { rtpPercent }) : null,
  };
}

/** A return, with half the width of its 95% interval if it is simulated. */
interface Return {
  rtpPercent: number;
  marginPercent?: number | null | undefined;
}

/** `96.05%`, or `96.12% ± 0.31` if it is simulated. The margin is rounded up, so it never claims more than is known. */
export function returnText({ rtpPercent, marginPercent }: Return, exactDigits = 2): string {
  if (typeof marginPercent !== 'number') return `${rtpPercent.toFixed(exactDigits)}%`;
  return `${rtpPercent.toFixed(2)}% ± ${(Math.ceil(100 * marginPercent - 1e-9) / 100).toFixed(2).replace('-', '')}`;
}

/** Whether the house surely loses money. A return of exactly 100% can be a hair above it in floating point. */
export function isLoss({ rtpPercent, marginPercent }: Return): boolean {
  return rtpPercent - (marginPercent ?? 0) > 100 + 1e-9;
}

export function lossWarning(game: string, odds: Return): string {
  return `On average ${game} returns ${returnText(odds)} of its stakes: the house loses money on it.`;
}

/** One play's win for a stake of 1, as far as a report needs it to tell bad luck from a rigged game. */
export interface Payout {
  mean: number;
  variance: number;
  top: number;
  /** If the mean is simulated: half the width of its 95% interval. */
  margin?: number;
}

export function payoutOf({ rtpPercent, standardDeviation, topWin }: Summary): Payout {
  return { mean: rtpPercent / 100, variance: standardDeviation ** 2, top: topWin };
}
