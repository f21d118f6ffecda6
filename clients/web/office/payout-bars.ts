import type { Summary } from '../../../domain/games/distribution.ts';

interface Bar {
  label: string;
  chance: number;
}

/** As many as a phone can label. */
const MOST_BARS = 8;

/** The rarest payouts share the last bar, so that a jackpot does not squeeze all the others into the first. */
const TAIL_CHANCE = 0.01;

const short = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 }).format;

/** A bar for each payout if they are few. Otherwise one for nothing, then equal spans, which include their tops. */
export function payoutBars(distribution: Summary['distribution']): Bar[] {
  if (distribution.length <= MOST_BARS)
    return distribution.map(({ pays, chance }) => ({ label: pays.toLocaleString('en-US'), chance }));

  const chanceWithin = (above: number, upTo: number) =>
    distribution.reduce((sum, { pays, chance }) => (pays > above && pays <= upTo ? sum + chance : sum), 0);
  let covered = 0;
  const usualTop = distribution.find(({ pays, chance }) => {
    covered += chance;
    return pays > 0 && covered >= 1 - TAIL_CHANCE;
  });
  const spans = MOST_BARS - 2;
  const width = Math.ceil((usualTop?.pays ?? 1) / spans);
  const isWhole = distribution.every(({ pays }) => Number.isInteger(pays));
  const nameOf = (above: number, upTo: number) =>
    [...new Set([isWhole ? above + 1 : above, upTo])].map(short).join('–');
  const middle = Array.from({ length: spans }, (_, span) => ({
    label: nameOf(span * width, (span + 1) * width),
    chance: chanceWithin(span * width, (span + 1) * width),
  }));
  return [
    { label: '0', chance: chanceWithin(-1, 0) },
    ...middle,
    { label: 'more', chance: chanceWithin(spans * width, Infinity) },
  ];
}
