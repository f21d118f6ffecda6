/** The exact return of a whole round, for each way to pay for it. */

import { once } from '../../../../once.ts';
import { sum } from '../../../../sum.ts';
import { unlessThrown } from '../../../../unless-thrown.ts';
import { fraction, ratio } from '../../../distribution.ts';
import type { Offer, Slot, Spin } from '../../compile.ts';
import { mostDrawsOf, UnfitSlot } from '../../limits.ts';
import { MAX_DRAWS } from '../../round.ts';
import { type Contribution, contributionsOf, type SlotReturn } from '../figures.ts';
import { Budget, FREE_SPINS_WORK, RETURN_WORK, TooMuchWork } from './budget.ts';
import { bonusesOf, wholeRound } from './free-spins.ts';
import { type PayoutCount, windowsIn } from './payout-counts.ts';
import { type Shares, sharesOf } from './returns.ts';
import { freeSpinsAwarded } from './scatter-states.ts';

/** One kind of spin: what it returns, and how often it awards each number of free spins. */
export interface CountedSpin extends Shares {
  /** Their coins are 0, unless the spin was walked. */
  awards: PayoutCount[];
}

export interface ExactReturn extends SlotReturn {
  contributions: Contribution[];
  paid: CountedSpin;
  /** Null if no round has any. */
  free: CountedSpin | null;
}

/** Adding up a round takes the number of different awards times the square of `most`. This is about half a second. */
const MAX_ROUND_WORK = 250_000_000;

/** Its return is the sum of those of its lines or ways, and of its scatters. */
function addsUp({ lines, tumble, booster, holdAndWin, special }: Spin): boolean {
  return (Array.isArray(lines) || lines === 'ways') && !tumble && !booster && !holdAndWin && !special;
}

export const newBudgets = () => [new Budget(RETURN_WORK), new Budget(FREE_SPINS_WORK)] as const;

/** By offer. Those whose return has to be simulated are missing. Throws `UnfitSlot`. */
export function exactReturns(slot: Slot, offers?: Offer[], [forReturns, forAwards] = newBudgets()) {
  function count(spin: Spin): CountedSpin | null {
    if (!addsUp(spin) || (spin === slot.free && spin.sticky !== 0)) return null;
    const shares = unlessThrown(TooMuchWork, () => sharesOf(spin, forReturns));
    if (!shares) return null;
    const awards = unlessThrown(TooMuchWork, () => freeSpinsAwarded(spin, forAwards));
    if (!awards) throw tooManyScatters();
    return { ...shares, awards: [...awards].map(([freeSpins, windows]) => ({ coins: 0, freeSpins, windows })) };
  }
  return slot.maxWinCoins === Number.POSITIVE_INFINITY
    ? returnsFrom(slot, count, offers)
    : new Map<Offer, ExactReturn>();
}

const tooManyScatters = () =>
  new UnfitSlot(
    'scatters',
    'award free spins in too many combinations to work out an exact return: let fewer symbols award them',
  );

/** `count` is asked once for each kind of spin that a round can have. */
export function returnsFrom(slot: Slot, count: (spin: Spin) => CountedSpin | null, offers?: Offer[]) {
  const countOnce = once(count);
  const bonuses = once((most: number) => bonusesWithin(countOnce(slot.free), most));
  const returns = new Map<Offer, ExactReturn>();
  for (const offer of offers ?? [slot.ordinary, ...slot.buys.values()]) {
    const paid = countOnce(offer.paid);
    if (!paid) continue;
    const triggering = windowsIn(paid.awards.filter(({ freeSpins }) => freeSpins + offer.freeSpins > 0));
    const free = triggering > 0n ? countOnce(slot.free) : null;
    if (triggering > 0n && !free) continue;

    const spinsWithin = (most: number) =>
      free ? wholeRound(paid.awards, offer.freeSpins, bonuses(most)).meanFreeSpins : 0;
    const meanFreeSpins = spinsWithin(slot.mostFreeSpins);
    // The limit on draws could end a round before `most` does. That must be too rare to change any digit.
    const surelyPlayed = Math.floor(MAX_DRAWS / Math.max(mostDrawsOf(offer.paid), mostDrawsOf(slot.free)));
    if (surelyPlayed < slot.mostFreeSpins && spinsWithin(surelyPlayed) < meanFreeSpins * (1 - 1e-12)) continue;

    const contributions = exactContributions(slot, offer, paid, free, meanFreeSpins);
    returns.set(offer, {
      rtpPercent: sum(contributions.map((row) => row.rtpPercent)),
      method: 'exact',
      marginPercent: null,
      triggerChance: fraction(triggering, windowsIn(paid.awards)),
      meanFreeSpins,
      contributions,
      paid,
      free,
    });
  }
  return returns;
}

function bonusesWithin(free: CountedSpin | null, most: number) {
  const awards = free?.awards ?? [];
  const different = new Set(awards.map(({ freeSpins }) => Math.min(freeSpins, most)));
  if (different.size * most ** 2 > MAX_ROUND_WORK) throw tooManyScatters();
  return bonusesOf(awards, most);
}

function exactContributions(slot: Slot, offer: Offer, paid: Shares, free: Shares | null, meanFreeSpins: number) {
  const partsOf = ({ shares, over }: Shares, isFree: boolean, spins: number) =>
    shares.map((it) => ({ ...it, isFree, percent: spins * ratio(100n * it.coins, over * BigInt(offer.costCoins)) }));
  const parts = [...partsOf(paid, false, 1), ...(free ? partsOf(free, true, meanFreeSpins) : [])];
  return contributionsOf(parts, slot.ids, (some) => ({ value: sum(some.map(({ percent }) => percent)), margin: null }));
}
