/** The PAR sheet's table of the whole round, with a column for each way to pay for it. */
import { returnText } from '../../../domain/games/distribution.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import {
  FEATURE_NAMES,
  FEATURES,
  type Figure,
  type OfferOdds,
  type SlotOdds,
} from '../../../domain/games/slot/odds/figures.ts';
import { grouped } from '../figures.ts';
import { table } from '../table.ts';

/** `12.34% ± 0.05`, to the digits that its margin bears out. */
export function figureText({ value, margin }: Figure, unit = '', exactDigits = 2): string {
  // Where the strata alone decide a figure, its margin is only rounding.
  const size = margin && margin > 1e-9 * value ? margin : value;
  const digits = size > 0 && size < 1 ? Math.min(12, 1 - Math.floor(Math.log10(size))) : 2;
  if (margin === null) return value.toFixed(Math.max(digits, exactDigits)) + unit;
  return `${value.toFixed(digits)}${unit} ± ${(Math.ceil(margin * 10 ** digits - 1e-6) / 10 ** digits + 0).toFixed(digits)}`;
}

function chanceText(chance: Figure): string {
  if (chance.value === 0) return chance.margin === null ? 'never' : `not seen, so under 1 in ${oneIn(chance.margin)}`;
  return figureText(chance, '%') + (chance.value < 20 ? `, 1 in ${oneIn(chance.value)}` : '');
}

const oneIn = (percent: number) => (100 / percent).toLocaleString('en-US', { maximumSignificantDigits: 3 });

export function roundTable(definition: SlotDefinition, odds: SlotOdds): string[] {
  const offers = [odds, ...Object.values(odds.buys)];
  const costs = [definition, ...Object.keys(odds.buys).map((buy) => definition.buys?.[buy])];
  const row = (label: string, cell: (offer: OfferOdds) => string | null | undefined) => {
    const cells = offers.map((offer) => cell(offer) ?? '');
    return cells.some(Boolean) ? [[label, ...cells]] : [];
  };
  const bands = odds.round.bands.flatMap(({ from, to }, band) => {
    const chanceIn = ({ round }: OfferOdds) => round.bands[band]?.chancePercent as Figure;
    if (offers.every((offer) => chanceIn(offer).value === 0)) return [];
    const stakes =
      from === 0 ? `under ${to} stake` : `${grouped(from)} ${to ? `to under ${grouped(to)} stakes` : 'stakes or more'}`;
    return row(`Wins ${stakes}`, (offer) => chanceText(chanceIn(offer)));
  });
  const features = FEATURES.flatMap((feature) => {
    const of = (read: (part: OfferOdds['round']['features'][number]) => string) => (offer: OfferOdds) =>
      offer.round.features.filter((part) => part.feature === feature).map(read)[0];
    const rounds = of(({ chancePercent }) => chanceText(chancePercent));
    const returned = of(({ chancePercent, rtpPercent }) =>
      chancePercent.value > 0 ? figureText(rtpPercent, '%') : '',
    );
    return [...row(`${FEATURE_NAMES[feature]}: rounds`, rounds), ...row(`${FEATURE_NAMES[feature]}: return`, returned)];
  });
  return table(
    ['', 'Ordinary', ...Object.keys(odds.buys).map((buy) => `Buy: ${buy}`)],
    [
      ['Cost, in coins', ...costs.map((offer) => grouped(offer?.costCoins ?? 0))],
      ...row('Return', (offer) => returnText(offer, 4)),
      ...row('Hit rate', ({ round }) => figureText(round.hitRatePercent, '%')),
      ...row('Deviation, in stakes', ({ round }) => figureText(round.standardDeviation)),
      ...bands,
      ...row('Wins the maximum', ({ round }) => round.maxWinPercent && chanceText(round.maxWinPercent)),
      ...features,
      ...row('Rounds simulated', ({ rounds }) => grouped(rounds)),
    ],
  );
}
