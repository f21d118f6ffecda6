/** The parts of an odds sheet that come from a sample. */
import { sum } from '../../../../sum.ts';
import { fraction } from '../../../distribution.ts';
import { canGiveFreeSpins, type Spin } from '../../compile.ts';
import { greatestOf } from '../../drawn.ts';
import { windowCount } from '../exact/columns.ts';
import { contributionsOf, FEATURES, type Feature, type RoundOdds, type SpinOdds } from '../figures.ts';
import {
  BANDS,
  bandAt,
  entriesWon,
  FREE_SPIN,
  FREE_SPINS,
  featureAt,
  HITS,
  MAX_WINS,
  PAID_SPIN,
  ROUND,
  SQUARES,
} from '../tally.ts';
import type { Formula, Sample } from './sample.ts';

/** The sheet has fractions where an exact figure has them. An estimate's is to nine places. */
const asFraction = (value: number) => fraction(BigInt(Math.round(value * 1e9)), 10n ** 9n);

/** Of the three sums at `at`, which are over `plays` plays in an average round. */
function deviationOf(sample: Sample, at: number, plays: Formula = () => 1) {
  return sample.estimate((mean) => {
    const coins = mean(at) / plays(mean);
    return Math.sqrt(Math.max(0, mean(at + SQUARES) / plays(mean) - coins * coins)) / sample.offer.costCoins;
  });
}

export function estimateReturn(sample: Sample) {
  const { value, margin } = sample.returnOf((mean) => mean(ROUND));
  return {
    rtpPercent: value,
    method: 'simulated' as const,
    marginPercent: margin,
    triggerChance: asFraction(sample.mean(featureAt(FEATURES.indexOf('freeSpins')))),
    meanFreeSpins: sample.mean(FREE_SPINS),
  };
}

const HAS: Record<Exclude<Feature, 'freeSpins'>, (spin: Spin, isFree: boolean) => unknown> = {
  tumble: ({ tumble }) => tumble,
  booster: ({ booster }) => booster,
  holdAndWin: ({ holdAndWin }) => holdAndWin,
  scatters: ({ scatters }) => scatters.some(({ coins }) => greatestOf(coins) > 0),
  special: ({ special }) => special,
  multiplier: ({ multiplier }) => multiplier.greatest > 1,
  mystery: ({ mystery }) => mystery,
  expands: ({ expanding }) => expanding,
  sticky: ({ sticky }, isFree) => isFree && sticky,
};

export function estimateRound(sample: Sample): RoundOdds {
  const { slot, offer } = sample;
  const partAt = (at: number) => ({
    chancePercent: sample.chance(at),
    rtpPercent: sample.returnOf((mean) => mean(at + 1)),
  });
  const hasFreeSpins = canGiveFreeSpins(offer);
  const has = (feature: Feature) =>
    feature === 'freeSpins'
      ? hasFreeSpins
      : HAS[feature](offer.paid, false) || (hasFreeSpins && HAS[feature](slot.free, true));
  return {
    hitRatePercent: sample.chance(ROUND + HITS),
    standardDeviation: deviationOf(sample, ROUND),
    maxWinPercent: Number.isFinite(slot.maxWinCoins) ? sample.chance(MAX_WINS) : null,
    bands: BANDS.map((from, band) => ({ from, to: BANDS[band + 1] ?? null, ...partAt(bandAt(band)) })),
    features: FEATURES.flatMap((feature, index) => (has(feature) ? { feature, ...partAt(featureAt(index)) } : [])),
  };
}

/** Null for a free spin if the sample had none. */
export function estimateSpin(sample: Sample, isFree: boolean): SpinOdds | null {
  const { slot, offer } = sample;
  if (isFree && sample.mean(FREE_SPINS) === 0) return null;
  const [at, spins]: [number, Formula] = isFree ? [FREE_SPIN, (mean) => mean(FREE_SPINS)] : [PAID_SPIN, () => 1];
  const rtp = sample.returnOf((mean) => mean(at) / spins(mean));
  const winChance = sample.estimate((mean) => (100 * mean(at + HITS)) / spins(mean));
  const deviation = deviationOf(sample, at, spins);
  return {
    rtp: asFraction(rtp.value / 100),
    rtpPercent: rtp.value,
    winChance: null,
    winChancePercent: winChance.value,
    standardDeviation: deviation.value,
    topWin: (sample.tops[Number(isFree)] as number) / offer.costCoins,
    outcomes: String(windowCount(isFree ? slot.free : offer.paid)),
    distribution: null,
    warning: null,
    margins: { rtpPercent: rtp.margin, winChancePercent: winChance.margin, standardDeviation: deviation.margin },
  };
}

export function estimateContributions(sample: Sample) {
  const { slot, offer, total } = sample;
  return contributionsOf([...entriesWon(slot, offer.paid, total)], slot.ids, (entries) =>
    sample.returnOf((mean) => sum(entries.map(({ at }) => mean(at)))),
  );
}
