/**
 * A simulation is a row of blocks. Each plays the same mix of strata from a seed of its own, and is by itself a fair
 * estimate of every figure. So any thread can play any block, and the blocks' spread gives each figure's margin.
 */
import { sum } from '../../../../sum.ts';
import { unlessThrown } from '../../../../unless-thrown.ts';
import { canGiveFreeSpins, compile, offerOf, offersOf } from '../../compile.ts';
import type { SlotDefinition } from '../../definition.ts';
import { Play } from '../../play.ts';
import { playRound } from '../../round.ts';
import { addAll, ROUND, RoundTooLong, SQUARES, Tally } from '../tally.ts';
import { RandomSource } from './random-source.ts';
import { type Stratum, strataOf } from './strata.ts';

export interface Plan {
  buy: string | undefined;
  seed: number;
  isSplit: boolean;
  /** For each stratum, its rounds in one block. */
  rounds: number[];
  /** What the trial expects a block to take, and an ordinary round. */
  blockWork: number;
  roundWork: number;
  /** The greatest weight that one round has in its block. */
  heaviest: number;
}

export interface Block {
  /** A `Tally`'s, for an average round. */
  means: Float64Array;
  tops: Float64Array;
  work: number;
}

/** Choosing a round's stops and adding it up. */
const ROUND_WORK = 60;

function simulatorOf(definition: SlotDefinition, buy: string | undefined, isSplit: boolean) {
  const slot = compile(definition);
  const offer = offerOf(slot, buy);
  const strata = strataOf(offer.paid)(isSplit);
  const [source, tally] = [new RandomSource(slot.reels), new Tally(slot, offer)];
  const play = new Play(slot.reels, source, tally);

  /** Leaves the rounds' sums in the tally. It stops early once it has done `mostWork`. */
  function run(seed: number, block: number, index: number, mostRounds: number, mostWork = Number.POSITIVE_INFINITY) {
    const stratum = strata[index] as Stratum;
    tally.sums.fill(0);
    source.seed(seed, block, index);
    let rounds = 0;
    let work = 0;
    for (; rounds < mostRounds && work < mostWork; rounds++) {
      source.startRound(rounds, stratum);
      playRound(play, slot, offer);
      work += play.work + ROUND_WORK;
      tally.roundEnded(play);
    }
    return { rounds, work };
  }

  /** A bonus may be too rare for any simulation to meet, so the longest that `most` allows is played outright. */
  function tryLongestBonus(seed: number): void {
    source.seed(seed);
    playRound(play, slot, { ...offer, freeSpins: slot.mostFreeSpins });
  }
  return { strata, tally, run, tryLongestBonus };
}

/** Null if a round takes too long. */
export function playBlocks(
  definition: SlotDefinition,
  { plan, first, count }: { plan: Plan; first: number; count: number },
) {
  const { strata, tally, run } = simulatorOf(definition, plan.buy, plan.isSplit);
  const playBlock = (number: number): Block => {
    const block = { means: new Float64Array(tally.sums.length), tops: tally.tops, work: 0 };
    for (const [index, rounds] of plan.rounds.entries()) {
      block.work += run(plan.seed, number, index, rounds).work;
      addAll(block.means, tally.sums, (strata[index] as Stratum).chance / rounds);
    }
    return block;
  };
  return unlessThrown(RoundTooLong, () => Array.from({ length: count }, (_, index) => playBlock(first + index)));
}

/** The trial's rounds are a block of their own, and count in no figure. So what it happens to see biases nothing. */
const TRIAL = -1;

/** A trial can miss a stratum's rare wins, so each is taken to vary by at least this share of the whole game's deviation. */
const LEAST_DEVIATION = 0.1;

/** Of one stratum: its chance, and a round's mean coins, their mean square and its mean work. */
type Trial = Record<'chance' | 'mean' | 'square' | 'roundWork', number>;

interface PlanRequest {
  buy: string | undefined;
  seed: number;
  trialWork: number;
  blockWork: number;
}

/** Tries each stratum, and gives most rounds to those that are likely, vary much and cost little: Neyman's allocation. */
export function planBlocks(definition: SlotDefinition, { buy, seed, trialWork, blockWork }: PlanRequest): Plan | null {
  function planWith(isSplit: boolean): Plan | null {
    const { strata, tally, run } = simulatorOf(definition, buy, isSplit);
    const trials: Trial[] = [];
    const sumOf = (part: (trial: Trial, index: number) => number) => sum(trials.map(part));
    for (const [index, { chance }] of strata.entries()) {
      const { rounds, work } = run(seed, TRIAL, index, Number.POSITIVE_INFINITY, trialWork / strata.length);
      const [coins = 0, squares = 0] = [tally.sums[ROUND], tally.sums[ROUND + SQUARES]];
      trials.push({ chance, mean: coins / rounds, square: squares / rounds, roundWork: work / rounds });
      // A block needs a round of every stratum.
      if (isSplit && sumOf(({ roundWork }) => roundWork) > blockWork / 2) return null;
    }
    const deviationOf = (mean: number, square: number) => Math.sqrt(Math.max(0, square - mean * mean));
    const wholeMean = sumOf(({ chance, mean }) => chance * mean);
    const wholeSquare = sumOf(({ chance, square }) => chance * square);
    const whole = deviationOf(wholeMean, wholeSquare);
    const shareOf = ({ chance, mean, square, roundWork }: Trial) =>
      (chance * (deviationOf(mean, square) + LEAST_DEVIATION * (whole || 1))) / Math.sqrt(roundWork);
    const scale = blockWork / sumOf((trial) => shareOf(trial) * trial.roundWork);
    const rounds = trials.map((trial) => Math.ceil(scale * shareOf(trial)));
    return {
      buy,
      seed,
      isSplit,
      rounds,
      blockWork: sumOf(({ roundWork }, index) => roundWork * (rounds[index] as number)),
      roundWork: sumOf(({ chance, roundWork }) => chance * roundWork),
      heaviest: Math.max(...trials.map(({ chance }, index) => chance / (rounds[index] as number))),
    };
  }
  return unlessThrown(RoundTooLong, () => {
    // The free spins are the same however they are paid for.
    const [first] = offersOf(compile(definition)).filter(([, offer]) => canGiveFreeSpins(offer));
    if (first && first[0] === buy) simulatorOf(definition, buy, true).tryLongestBonus(seed);
    return planWith(true) ?? planWith(false);
  });
}
