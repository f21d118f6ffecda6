/** A slot's whole odds sheet: exact where it can be counted, and otherwise simulated, always with a margin. */

import { once } from '../../../once.ts';
import { sum } from '../../../sum.ts';
import { addWays, fraction, type Payout, ratio, summarize, type Ways } from '../../distribution.ts';
import { compile, type Offer, offerOf, offersOf, type Slot, type Spin } from '../compile.ts';
import type { SlotDefinition } from '../definition.ts';
import { coinCeiling, UnfitSlot } from '../limits.ts';
import { bonusesOf, wholeRound } from './exact/free-spins.ts';
import { multiplied, type PayoutCount, payoutCountsOf } from './exact/payout-counts.ts';
import { type ExactReturn, exactReturns, returnsFrom } from './exact/rounds.ts';
import type { OfferOdds, SlotOdds, SpinOdds } from './figures.ts';
import { estimateContributions, estimateReturn, estimateRound, estimateSpin } from './simulated/estimates.ts';
import type { Sample } from './simulated/sample.ts';
import { Simulation } from './simulated/simulate.ts';
import { factorOfFreeSpins, walkSpins } from './walked.ts';
import { warningsOf } from './warnings.ts';
import { finish, type Work } from './work.ts';

interface OddsRequest {
  /** Simulates each return that is not exact until its margin is this small, in points. */
  marginPercent?: number | undefined;
  /** Walks every window, unless each return is exact without that. */
  walk?: boolean | undefined;
  /** The share of the usual work to put into simulating. */
  effort?: number | undefined;
}

/** In about nanoseconds: for the ordinary round, and for all the buys together. With an exact return, far less will do. */
const WORK = { simulated: 1_500_000_000, exact: 50_000_000 };
const BUYS_SHARE = 0.5;

/** It keeps an answer, and the stored copy of the odds, well within their limits. */
const MAX_DISTRIBUTION_ROWS = 10_000;

/** It can take seconds, so whoever needs it twice should keep it. Throws `UnfitSlot`. */
export function slotOdds(definition: SlotDefinition, request: OddsRequest = {}): SlotOdds {
  return finish(oddsWork(definition, request));
}

export function* oddsWork(definition: SlotDefinition, request: OddsRequest = {}): Work<SlotOdds> {
  const slot = compile(definition);
  let counted = countedOf(definition);
  if (request.walk && counted.returns.size <= slot.buys.size) {
    const walked = yield* walkSpins(definition);
    const returns = returnsFrom(slot, (spin) => walked.get(spin) ?? null);
    counted = { returns, outcomesOf: (spin) => walked.get(spin)?.awards ?? null };
  }
  const runs: Run[] = [];
  for (const [buy] of offersOf(slot)) runs.push(yield* finishedRun(definition, buy, counted, request));
  return sheetOf(definition, counted, runs);
}

/** A sheet that sharpens is done at this margin in points, or else at the last of these shares of the usual work. */
const SHARP_MARGIN = 0.1;
const EFFORTS = [0.15, 0.3, 0.5, 0.75, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16];

/** The first sheet has a simulation of its own, since only to plan the usual one would take longer. */
const FIRST_EFFORT = 0.04;

/** Tells a rough sheet as soon as it can, then sharper ones. Throws `UnfitSlot`. */
export function* sharpeningWork(definition: SlotDefinition, tell: (odds: SlotOdds) => void): Work<void> {
  const counted = countedOf(definition);
  const buys = offersOf(compile(definition)).map(([buy]) => buy);
  try {
    const first: Run[] = [];
    for (const buy of buys) first.push(yield* finishedRun(definition, buy, counted, { effort: FIRST_EFFORT }));
    tell(sheetOf(definition, counted, first));
  } catch (error) {
    // Only the usual work says whether the house would refuse the slot.
    if (!(error instanceof UnfitSlot)) throw error;
  }
  const runs: Run[] = [];
  for (const buy of buys) runs.push(yield* plannedRun(definition, buy, counted, 1));
  for (const effort of EFFORTS) {
    const rough = runs.filter(
      ({ exact, simulation }) => effort <= 1 || (!exact && simulation.odds.marginPercent > SHARP_MARGIN),
    );
    try {
      for (const { simulation, work } of rough) yield* simulation.untilWork(effort * work);
    } catch (error) {
      if (effort > 1 && error instanceof UnfitSlot) return;
      throw error;
    }
    if (rough.length > 0) tell(sheetOf(definition, counted, runs));
  }
}

/** `runs` has the ordinary round's first. */
function sheetOf(definition: SlotDefinition, counted: Counted, runs: Run[]): SlotOdds {
  const [ordinary, ...others] = runs as [Run, ...Run[]];
  const { exact } = ordinary;
  const { sample } = ordinary.simulation;
  const odds = offerOdds(ordinary);
  const buys: Record<string, OfferOdds> = Object.fromEntries(others.map((run) => [run.buy, offerOdds(run)]));
  const spinOdds = (isFree: boolean) =>
    exact ? countedSpinOdds(sample, isFree, exact, counted) : estimateSpin(sample, isFree);
  const [base, free] = [spinOdds(false) as SpinOdds, spinOdds(true)];
  const contributions = exact?.contributions ?? estimateContributions(sample);
  const warning = [...warningsOf(definition, odds, buys)].join(' ') || null;
  return { ...odds, warning, base, free, contributions, buys };
}

/** A report asks about each buy of a definition, and counting can take seconds. */
const countedOnce = once(countedOf, new WeakMap<SlotDefinition, Counted>());

/** One round's win for a stake of 1, as a report needs it. With enough `effort`, the return is the sheet's own. */
export function roundPayout(definition: SlotDefinition, buy: string | undefined, effort: number): Payout {
  const slot = compile(definition);
  const request = { effort: Math.min(1, effort * (1 + slot.buys.size)) };
  const run = finish(finishedRun(definition, buy, countedOnce(definition), request));
  const { rtpPercent, marginPercent, round } = offerOdds(run);
  const { value, margin } = round.standardDeviation;
  const offer = offerOf(slot, buy);
  return {
    mean: rtpPercent / 100,
    variance: (value + (margin ?? 0)) ** 2,
    top: coinCeiling(slot, offer) / offer.costCoins,
    ...(marginPercent !== null && { margin: marginPercent / 100 }),
  };
}

/** What is known exactly. */
interface Counted {
  returns: Map<Offer, ExactReturn>;
  /** Every payout of a spin whose return is exact, or null if they cannot all be counted. */
  outcomesOf(spin: Spin): PayoutCount[] | null;
}

function countedOf(definition: SlotDefinition): Counted {
  const slot = compile(definition);
  const { paid } = slot.ordinary;
  const outcomesOf: Counted['outcomesOf'] = once((spin: Spin) => {
    // Counting takes up to seconds for each set of strips, so a buy's own are left to the simulation.
    if (spin !== slot.free && spin !== paid) return null;
    const factor = spin === slot.free ? factorOfFreeSpins(definition) : null;
    const outcomes = factor === null ? payoutCountsOf(spin) : outcomesOf(paid);
    return outcomes && multiplied(outcomes, factor ?? spin.multiplier.greatest);
  });
  return { returns: exactReturns(slot), outcomesOf };
}

/** The simulation of one way to pay, with what is known of it exactly. */
interface Run {
  buy: string | undefined;
  exact: ExactReturn | undefined;
  deviation: number | null | undefined;
  simulation: Simulation;
  /** How much the simulation is planned for. */
  work: number;
}

function* plannedRun(definition: SlotDefinition, buy: string | undefined, counted: Counted, effort: number): Work<Run> {
  const slot = compile(definition);
  const offer = offerOf(slot, buy);
  const exact = counted.returns.get(offer);
  const deviation = exact && exactDeviation(slot, offer, exact, counted);

  const share = effort * (buy === undefined ? 1 : BUYS_SHARE / slot.buys.size);
  const work = share * (!exact ? WORK.simulated : deviation === null ? WORK.simulated / 4 : WORK.exact);
  const task = buy === undefined ? 'Simulating' : `Simulating the buy ${buy}`;
  return { buy, exact, deviation, work, simulation: yield* Simulation.plan(definition, buy, work, task) };
}

function* finishedRun(definition: SlotDefinition, buy: string | undefined, counted: Counted, request: OddsRequest) {
  const run = yield* plannedRun(definition, buy, counted, request.effort ?? 1);
  yield* run.simulation.untilWork(run.work);
  if (!run.exact && request.marginPercent) yield* run.simulation.untilMargin(request.marginPercent);
  return run;
}

function offerOdds({ exact, deviation, simulation: { sample } }: Run): OfferOdds {
  const round = estimateRound(sample);
  if (typeof deviation === 'number') round.standardDeviation = { value: deviation, margin: null };
  const freeSpins = round.features.find(({ feature }) => feature === 'freeSpins');
  if (exact && freeSpins) {
    const [times = 0n, of = 1n] = exact.triggerChance.split('/').map(BigInt);
    const returned = sum(exact.contributions.map(({ freePercent }) => freePercent));
    freeSpins.chancePercent = { value: ratio(100n * times, of), margin: null };
    freeSpins.rtpPercent = { value: returned, margin: null };
  }
  const { rtpPercent, method, marginPercent, triggerChance, meanFreeSpins } = exact ?? estimateReturn(sample);
  return {
    rtpPercent,
    method,
    marginPercent,
    rounds: sample.rounds,
    standardDeviation: round.standardDeviation.value,
    triggerChance,
    meanFreeSpins,
    round,
  };
}

const bonusesByOutcomes = new WeakMap<PayoutCount[], ReturnType<typeof bonusesOf>>();

function exactDeviation(slot: Slot, offer: Offer, exact: ExactReturn, { outcomesOf }: Counted): number | null {
  const [paid, free] = [outcomesOf(offer.paid), exact.free ? outcomesOf(slot.free) : []];
  if (!paid || !free) return null;
  const bonuses = bonusesByOutcomes.get(free) ?? bonusesOf(free, slot.mostFreeSpins);
  bonusesByOutcomes.set(free, bonuses);
  return Math.sqrt(wholeRound(paid, offer.freeSpins, bonuses).variance) / offer.costCoins;
}

function countedSpinOdds(sample: Sample, isFree: boolean, exact: ExactReturn, counted: Counted): SpinOdds | null {
  const { slot, offer } = sample;
  const spin = isFree ? exact.free : exact.paid;
  if (!spin) return null;
  const outcomes = counted.outcomesOf(isFree ? slot.free : offer.paid);
  if (outcomes) {
    const ways: Ways = new Map();
    for (const { coins, windows } of outcomes) addWays(ways, coins, windows);
    const summary = summarize('', ways, offer.costCoins);
    return { ...summary, ...(ways.size > MAX_DISTRIBUTION_ROWS && { distribution: null }), warning: null };
  }
  const paid = spin.shares.reduce((total, { coins }) => total + coins, 0n);
  const staked = spin.over * BigInt(offer.costCoins);
  const estimate = estimateSpin(sample, isFree);
  const margins = estimate?.margins && { ...estimate.margins, rtpPercent: null };
  return estimate && { ...estimate, rtp: fraction(paid, staked), rtpPercent: ratio(100n * paid, staked), margins };
}
