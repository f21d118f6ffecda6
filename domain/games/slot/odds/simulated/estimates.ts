/** The parts of an odds sheet that come from a sample. */
import { fraction } from '../../../distribution.ts';
import { canGiveFreeSpins, type Offer, type Slot, type Spin } from '../../compile.ts';
import { greatestOf } from '../../drawn.ts';
import { MAX_CELLS } from '../../fields.ts';
import { windowCount } from '../exact/columns.ts';
import {
  type Contribution,
  FEATURES,
  type Feature,
  inTableOrder,
  type RoundOdds,
  type SlotReturn,
  type SpinOdds,
} from '../figures.ts';
import {
  BANDS,
  bandAt,
  entriesOf,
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

export interface Sampled {
  slot: Slot;
  offer: Offer;
  sample: Sample;
}

/** The sheet has fractions where an exact figure has them. An estimate's is to nine places. */
const asFraction = (value: number) => fraction(BigInt(Math.round(value * 1e9)), 10n ** 9n);

const returnOf = ({ sample, offer }: Sampled, coins: Formula) =>
  sample.estimate((mean) => (100 * coins(mean)) / offer.costCoins);

/** Of the three sums at `at`, which are over `plays` plays in an average round. */
function deviationOf({ sample, offer }: Sampled, at: number, plays: Formula = () => 1) {
  return sample.estimate((mean) => {
    const coins = mean(at) / plays(mean);
    return Math.sqrt(Math.max(0, mean(at + SQUARES) / plays(mean) - coins * coins)) / offer.costCoins;
  });
}

export function estimateReturn(sampled: Sampled): SlotReturn {
  const { value, margin } = returnOf(sampled, (mean) => mean(ROUND));
  return {
    rtpPercent: value,
    method: 'simulated',
    marginPercent: margin,
    triggerChance: asFraction(sampled.sample.mean(featureAt(FEATURES.indexOf('freeSpins')))),
    meanFreeSpins: sampled.sample.mean(FREE_SPINS),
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

export function estimateRound(sampled: Sampled): RoundOdds {
  const { slot, offer, sample } = sampled;
  const partAt = (at: number) => ({
    chancePercent: sample.chance(at),
    rtpPercent: returnOf(sampled, (mean) => mean(at + 1)),
  });
  const hasFreeSpins = canGiveFreeSpins(offer);
  const has = (feature: Feature) =>
    feature === 'freeSpins'
      ? hasFreeSpins
      : HAS[feature](offer.paid, false) || (hasFreeSpins && HAS[feature](slot.free, true));
  return {
    hitRatePercent: sample.chance(ROUND + HITS),
    standardDeviation: deviationOf(sampled, ROUND),
    maxWinPercent: Number.isFinite(slot.maxWinCoins) ? sample.chance(MAX_WINS) : null,
    bands: BANDS.map((from, band) => ({ from, to: BANDS[band + 1] ?? null, ...partAt(bandAt(band)) })),
    features: FEATURES.flatMap((feature, index) => (has(feature) ? { feature, ...partAt(featureAt(index)) } : [])),
  };
}

/** Null for a free spin if the sample had none. */
export function estimateSpin(sampled: Sampled, isFree: boolean): SpinOdds | null {
  const { slot, offer, sample } = sampled;
  if (isFree && sample.mean(FREE_SPINS) === 0) return null;
  const [at, spins]: [number, Formula] = isFree ? [FREE_SPIN, (mean) => mean(FREE_SPINS)] : [PAID_SPIN, () => 1];
  const rtp = returnOf(sampled, (mean) => mean(at) / spins(mean));
  const winChance = sample.estimate((mean) => (100 * mean(at + HITS)) / spins(mean));
  const deviation = deviationOf(sampled, at, spins);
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

/** Where the tally has the coins of each entry of the pay table that has won any. */
export function* entriesWon(slot: Slot, offer: Offer, isFree: boolean, hasWon: (at: number) => boolean) {
  const { lines, pays } = isFree ? slot.free : offer.paid;
  for (const [row, { id, isScatter, at }] of entriesOf(slot, offer, isFree).rows.entries()) {
    const table = lines === 'anywhere' || lines === 'clusters' ? pays.tables[row]?.coins : undefined;
    for (let cells = 1, count = 1; cells <= MAX_CELLS; cells++) {
      if (!table || table[cells] !== table[cells - 1]) count = cells;
      if (hasWon(at + cells)) yield { id, count, isScatter, at: at + cells };
    }
  }
}

export function estimateContributions(sampled: Sampled): Contribution[] {
  const { slot, offer, sample } = sampled;
  const rows = new Map<
    string,
    Pick<Contribution, 'symbol' | 'count' | 'scatter'> & { base: number[]; free: number[] }
  >();
  for (const part of ['base', 'free'] as const) {
    for (const { id, count, isScatter, at } of entriesWon(slot, offer, part === 'free', (at) => sample.mean(at) > 0)) {
      const key = `${id} ${count} ${isScatter}`;
      const row = rows.get(key) ?? { symbol: id, count, scatter: isScatter, base: [], free: [] };
      rows.set(key, row);
      row[part].push(at);
    }
  }
  const returnAt = (places: number[]) => returnOf(sampled, (mean) => places.reduce((sum, at) => sum + mean(at), 0));
  const contributions = [...rows.values()].map(({ base, free, ...entry }) => {
    const { value, margin } = returnAt([...base, ...free]);
    const [basePercent, freePercent] = [returnAt(base).value, returnAt(free).value];
    return { ...entry, basePercent, freePercent, rtpPercent: value, marginPercent: margin };
  });
  return inTableOrder(contributions, slot.ids);
}
