/** The exact odds of a game that tumbles, from every one of its windows. */
import { canonicalJson } from '../../../core/hash.ts';
import { canGiveFreeSpins, compile, offersOf, type Spin } from '../compile.ts';
import type { SlotDefinition } from '../definition.ts';
import { freeSpinRules } from '../schema.ts';
import { drawsOnlyStops, windowCount } from './exact/columns.ts';
import { multiplied, type PayoutCount } from './exact/payout-counts.ts';
import type { CountedSpin } from './exact/rounds.ts';
import { addAll, entriesWon } from './tally.ts';
import { runAll, spansOf, type Work } from './work.ts';

/** For one set of strips. It can take an hour of one core. */
const MAX_WINDOWS = 10_000_000_000n;

const [JOB_WINDOWS, WAVE_JOBS, WINDOW_WORK] = [300_000, 32, 200];

/** The message says what stands in the way. */
export class CannotWalk extends Error {}

export function* walkSpins(definition: SlotDefinition): Work<Map<Spin, CountedSpin>> {
  const slot = compile(definition);
  const offers = offersOf(slot);
  const { free, ordinary } = slot;
  const hasFreeSpins = offers.some(([, offer]) => canGiveFreeSpins(offer));
  if (definition.maxWinCoins) throw new CannotWalk('maxWinCoins makes what a spin pays depend on its whole round');
  for (const [buy, { paid }] of offers) refuseUnwalkable(paid, buy === undefined ? '' : `buys.${buy}.`);
  if (hasFreeSpins) refuseUnwalkable(free, 'freeSpins.');

  const walked = new Map<Spin, CountedSpin>();
  for (const [buy, { paid }] of offers) if (!walked.has(paid)) walked.set(paid, yield* walk(definition, paid, buy));
  if (!hasFreeSpins) return walked;
  const factor = factorOfFreeSpins(definition);
  const paid = walked.get(ordinary.paid) as CountedSpin;
  if (factor === null) return walked.set(free, yield* walk(definition, free, undefined));
  return walked.set(free, {
    ...paid,
    shares: paid.shares.map((share) => ({ ...share, coins: share.coins * BigInt(factor) })),
    awards: multiplied(paid.awards, factor),
  });
}

/** If a free spin is just a paid spin with a multiplier, that multiplier. Otherwise null. */
export function factorOfFreeSpins(definition: SlotDefinition): number | null {
  const { multiplier: factor = 1, ...free } = freeSpinRules(definition);
  const { multiplier = 1, freeSpins, ...paid } = definition;
  if (Array.isArray(factor) || Array.isArray(multiplier) || factor % multiplier !== 0) return null;
  return canonicalJson(free) === canonicalJson(paid) ? factor / multiplier : null;
}

function refuseUnwalkable(spin: Spin, owner: string): void {
  const { holdAndWin, special, sticky, tumble, booster } = spin;
  const isFree = owner === 'freeSpins.';
  if (holdAndWin) throw new CannotWalk('holdAndWin draws more than stops');
  if (!drawsOnlyStops(spin)) throw new CannotWalk(`a ${isFree ? 'free' : 'paid'} spin draws more than stops`);
  const carried = {
    special,
    'wild.sticky': sticky,
    'tumble.carries': tumble?.carries,
    'booster.carries': booster?.carries,
  };
  const [field] = Object.entries(carried).find(([, isOn]) => isFree && isOn) ?? [];
  if (field) throw new CannotWalk(`${field} keeps something from one free spin to the next`);
  if (windowCount(spin) > MAX_WINDOWS) {
    const [windows, most] = [windowCount(spin), MAX_WINDOWS].map((count) => count.toLocaleString('en-US'));
    throw new CannotWalk(`${owner}reels have ${windows} windows, and the limit is ${most}`);
  }
}

function* walk(definition: SlotDefinition, spin: Spin, buy: string | undefined): Work<CountedSpin> {
  const slot = compile(definition);
  const [lastReel, isFree] = [spin.strips.lengths.at(-1) as number, spin === slot.free];
  const [total, perJob] = [Number(windowCount(spin)) / lastReel, Math.ceil(JOB_WINDOWS / lastReel)];
  const task = `Walking the windows of ${isFree ? 'a free spin' : buy === undefined ? 'a paid spin' : `the buy ${buy}`}`;
  const outcomes = new Map<string, PayoutCount>();
  let allSums = new Float64Array();
  for (const { first, count } of spansOf(0, total, perJob * WAVE_JOBS)) {
    const requests = spansOf(first, count, perJob).map((span) => ({ buy, isFree, ...span }));
    const wave = { work: count * lastReel * WINDOW_WORK, progress: { task, done: first / total } };
    for (const { windows: found, sums } of yield* runAll('walkWindows', definition, requests, wave)) {
      if (allSums.length === 0) allSums = new Float64Array(sums.length);
      addAll(allSums, sums);
      for (const [freeSpins, byCoins] of found.entries()) {
        for (const [coins, more] of byCoins ?? []) {
          const before = outcomes.get(`${freeSpins} ${coins}`)?.windows ?? 0n;
          outcomes.set(`${freeSpins} ${coins}`, { coins, freeSpins, windows: before + BigInt(more) });
        }
      }
    }
  }

  const entries = [...entriesWon(slot, spin, allSums)];
  const shares = entries.map((entry) => ({ ...entry, coins: BigInt(Math.round(allSums[entry.at] as number)) }));
  return { shares, over: windowCount(spin), awards: [...outcomes.values()] };
}
