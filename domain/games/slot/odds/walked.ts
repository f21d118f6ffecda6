/** The exact odds of a game that tumbles, from every one of its windows. */
import { canonicalJson } from '../../../core/hash.ts';
import { canGiveFreeSpins, compile, offersOf, type Spin } from '../compile.ts';
import type { SlotDefinition } from '../definition.ts';
import { freeSpinRules } from '../schema.ts';
import { windowCount } from './exact/columns.ts';
import type { PayoutCount } from './exact/payout-counts.ts';
import { drawsOnlyStops } from './exact/plain-spin.ts';
import type { CountedSpin } from './exact/rounds.ts';
import { entriesWon } from './simulated/estimates.ts';
import { add } from './tally.ts';
import { runAll, type Work } from './work.ts';

/** For one set of strips. It can take an hour of one core. */
const MAX_WINDOWS = 10_000_000_000n;

const [JOB_WINDOWS, WAVE_JOBS, WINDOW_WORK] = [300_000, 32, 200];

export interface WalkedSpin extends CountedSpin {
  outcomes: PayoutCount[];
}

/** The message says what stands in the way. */
export class CannotWalk extends Error {}

export function* walkSpins(definition: SlotDefinition): Work<Map<Spin, WalkedSpin>> {
  const slot = compile(definition);
  const offers = offersOf(slot);
  const { free, ordinary } = slot;
  const hasFreeSpins = offers.some(([, offer]) => canGiveFreeSpins(offer));
  if (definition.maxWinCoins) throw new CannotWalk('maxWinCoins makes what a spin pays depend on its whole round');
  for (const [buy, { paid }] of offers) refuseUnwalkable(paid, buy === undefined ? '' : `buys.${buy}.`);
  if (hasFreeSpins) refuseUnwalkable(free, 'freeSpins.');

  const walked = new Map<Spin, WalkedSpin>();
  for (const [buy, { paid }] of offers) if (!walked.has(paid)) walked.set(paid, yield* walk(definition, paid, buy));
  if (!hasFreeSpins) return walked;
  const factor = factorOfFreeSpins(definition);
  const paid = walked.get(ordinary.paid) as WalkedSpin;
  if (factor === null) return walked.set(free, yield* walk(definition, free, undefined));
  return walked.set(free, {
    ...paid,
    shares: paid.shares.map((share) => ({ ...share, coins: share.coins * BigInt(factor) })),
    outcomes: paid.outcomes.map((outcome) => ({ ...outcome, coins: outcome.coins * factor })),
  });
}

/** If a free spin is just a paid spin with a multiplier, that multiplier. Otherwise null. */
export function factorOfFreeSpins(definition: SlotDefinition): number | null {
  const { multiplier: factor = 1, ...free } = freeSpinRules(definition);
  const { multiplier = 1, ...paid } = freeSpinRules({ ...definition, freeSpins: {} });
  const isSame =
    canonicalJson(free) === canonicalJson(paid) && typeof factor === 'number' && typeof multiplier === 'number';
  return isSame && factor % multiplier === 0 ? factor / multiplier : null;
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

function* walk(definition: SlotDefinition, spin: Spin, buy: string | undefined): Work<WalkedSpin> {
  const slot = compile(definition);
  const [lastReel, isFree] = [spin.strips.lengths.at(-1) as number, spin === slot.free];
  const [total, perJob] = [Number(windowCount(spin)) / lastReel, Math.ceil(JOB_WINDOWS / lastReel)];
  const task = `Walking the windows of ${isFree ? 'a free spin' : buy === undefined ? 'a paid spin' : `the buy ${buy}`}`;
  const outcomes = new Map<string, PayoutCount>();
  let allSums = new Float64Array();
  for (let done = 0; done < total; done += perJob * WAVE_JOBS) {
    const sets = Math.min(total - done, perJob * WAVE_JOBS);
    const requests = Array.from({ length: Math.ceil(sets / perJob) }, (_, job) => {
      const first = done + job * perJob;
      return { buy, isFree, first, count: Math.min(perJob, total - first) };
    });
    const wave = { work: sets * lastReel * WINDOW_WORK, progress: { task, done: done / total } };
    for (const { windows: found, sums } of yield* runAll('walkWindows', definition, requests, wave)) {
      if (allSums.length === 0) allSums = new Float64Array(sums.length);
      for (const [at, sum] of sums.entries()) add(allSums, at, sum);
      for (const [freeSpins, byCoins] of found.entries()) {
        for (const [coins, count] of byCoins ?? []) {
          const before = outcomes.get(`${freeSpins} ${coins}`)?.windows ?? 0n;
          outcomes.set(`${freeSpins} ${coins}`, { coins, freeSpins, windows: before + BigInt(count) });
        }
      }
    }
  }

  const entries = [...entriesWon(slot, { ...slot.ordinary, paid: spin }, false, (at) => allSums[at] !== 0)];
  const shares = entries.map(({ at, ...entry }) => ({ ...entry, coins: BigInt(Math.round(allSums[at] as number)) }));
  const counts = [...outcomes.values()];
  return { shares, over: windowCount(spin), awards: counts, outcomes: counts };
}
