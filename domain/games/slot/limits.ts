/** The most that a round can win and store. A definition that could harm the house is refused before it is published. */

import { dollars } from '../../money.ts';
import { sum } from '../../sum.ts';
import { canGiveFreeSpins, compile, mostCellsOf, type Offer, offersOf, type Slot, type Spin } from './compile.ts';
import type { SlotDefinition } from './definition.ts';
import { type Drawn, greatestOf } from './drawn.ts';
import { MAX_TUMBLES } from './features/tumble.ts';
import { bitsWhere, hasBit } from './grid.ts';
import { combine } from './pays/tables.ts';
import { MAX_DRAWS } from './round.ts';
import { mostShown } from './unreachable.ts';

/** A well-formed definition that the house will not take. `message` follows the name of the field. */
export class UnfitSlot extends Error {
  override name = 'UnfitSlot';

  constructor(
    readonly field: string,
    message: string,
  ) {
    super(message);
  }
}

/** With the spins before it in its commit, a round then fits a DynamoDB item and an EventBridge event. */
const MAX_ROUND_BYTES = 190_000;

/** Throws `UnfitSlot`. These are no part of the schema, since a stored slot may be past them. */
export function checkLimits(definition: SlotDefinition): void {
  const slot = compile(definition);
  const topCoin = Math.max(...definition.coinCents);
  const mostCoins = Math.floor(Number.MAX_SAFE_INTEGER / topCoin);
  for (const [, offer] of offersOf(slot)) {
    if (coinCeiling(slot, offer) > mostCoins) {
      const limit = `${dollars(Number.MAX_SAFE_INTEGER)}, the most that can be counted exactly`;
      throw new UnfitSlot(
        'maxWinCoins',
        definition.maxWinCoins
          ? `must be at most ${mostCoins}, since at a coin of ${dollars(topCoin)} a win could pass ${limit}`
          : `is required, since the pays and multipliers could win more than ${limit}`,
      );
    }
    if (mostBytes(slot, offer) > MAX_ROUND_BYTES) {
      const field = offer.paid.holdAndWin || slot.free.holdAndWin ? 'holdAndWin' : 'scatters';
      const advice = field === 'holdAndWin' ? 'fewer respins' : 'fewer drawn entries that tumble';
      throw new UnfitSlot(field, `could draw more in one round than can be stored: give ${advice}, or smaller weights`);
    }
  }
}

const ceilings = new WeakMap<Offer, number>();

/**
 * No round wins more coins. It is far above what a round can really reach. The verifier replays the refusals that
 * follow from it, so it may be lowered but never raised. Every spin asks, so it is kept.
 */
export function coinCeiling(slot: Slot, offer: Offer): number {
  if (!ceilings.has(offer)) {
    const freeSpins = freeSpinsOf(slot, offer);
    const coins = spinCeiling(offer.paid, 1) + (freeSpins > 0 ? freeSpins * spinCeiling(slot.free, freeSpins) : 0);
    ceilings.set(offer, Math.min(coins, slot.maxWinCoins));
  }
  return ceilings.get(offer) as number;
}

const freeSpinsOf = (slot: Slot, offer: Offer) => (canGiveFreeSpins(offer) ? slot.mostFreeSpins : 0);
const windowsOf = ({ tumble }: Spin) => (tumble ? MAX_TUMBLES + 1 : 1);

/** For one of `spins` in a row, through which a multiplier may carry. */
function spinCeiling(spin: Spin, spins: number): number {
  const { scatters, tumble, booster, special, holdAndWin, pays } = spin;
  const [cells, windows] = [mostCellsOf(spin), windowsOf(spin)];
  const scatterCoins = (tumbles: boolean) =>
    sum(scatters.map((scatter) => (scatter.tumbles === tumbles ? greatestOf(scatter.coins) : 0)));
  const byTumbles = tumble ? Math.max(...tumble.multipliers) + tumble.step * windows * (tumble.carries ? spins : 1) : 1;
  const byBoosters = booster ? cells * booster.multiplier.greatest * (booster.carries ? spins : 1) : 1;
  const topPay = Math.max(0, ...pays.tables.map(({ coins }) => Math.max(...coins)));

  const wins = windows * (windowCeiling(spin, topPay) + scatterCoins(true)) * byTumbles * byBoosters;
  const held = holdAndWin ? cells * holdAndWin.coins.greatest + holdAndWin.fullCoins : 0;
  return (wins + scatterCoins(false) + topPay * (special?.lines ?? 0)) * spin.multiplier.greatest + held;
}

function windowCeiling(spin: Spin, topPay: number): number {
  const { lines, heights, pays, direction } = spin;
  const isRun = Array.isArray(lines) || lines === 'ways';
  const topWild = greatestOf(spin.values.filter((_, symbol) => hasBit(spin.wilds, symbol))) || 1;
  let multiplier = 1;
  for (let standIns = (isRun ? heights.length : mostCellsOf(spin)) - 1; standIns > 0; standIns--) {
    multiplier = combine(pays.wildMultipliers, multiplier, topWild);
  }
  const wins = Array.isArray(lines)
    ? lines.length * (direction === 'both' ? 2 : 1)
    : lines === 'ways'
      ? heights.reduce((ways, { greatest }) => ways * greatest, 1)
      : sum(pays.tables.map(({ least }) => (lines === 'anywhere' ? 1 : Math.floor(mostCellsOf(spin) / least))));
  return wins * topPay * multiplier;
}

/** Each kind of draw that one spin can make: its `n`, and how often at most. */
function drawsOf(spin: Spin): [n: number, times: number][] {
  const { heights, multiplier, mystery, special, values, scatters, holdAndWin } = spin;
  const [cells, windows] = [mostCellsOf(spin), windowsOf(spin)];
  const anyOf = (some: (Drawn | undefined)[], times: number): [number, number][] => {
    const totals = some.flatMap((drawn) => (drawn && !drawn.isPlain ? drawn.total : []));
    return totals.length > 0 ? [[Math.max(...totals), times]] : [];
  };
  const drawnSymbols = bitsWhere(values, ({ isPlain }) => !isPlain);
  const shown = drawnSymbols === 0 ? 0 : sum(mostShown(spin, drawnSymbols, spin.tumble !== null));
  // At worst, each empty cell is filled by the last respin.
  const empty = holdAndWin ? Math.max(0, cells - holdAndWin.trigger) : 0;
  return [
    ...[...heights, multiplier, mystery?.becomes, special?.symbol].flatMap((drawn) => anyOf([drawn], 1)),
    ...anyOf(values, shown * windows + empty),
    ...scatters.flatMap(({ coins, freeSpins, tumbles }) =>
      [coins, freeSpins].flatMap((table) => anyOf(table, tumbles ? windows : 1)),
    ),
    ...(holdAndWin ? [[holdAndWin.outOf, (holdAndWin.respins * empty * (empty + 1)) / 2] as [number, number]] : []),
  ];
}

export const mostDrawsOf = (spin: Spin) => sum(drawsOf(spin).map(([, times]) => times));

/** Of a round's stops and draws, as JSON. */
function mostBytes(slot: Slot, offer: Offer): number {
  const bytesBelow = (n: number) => `${n - 1},`.length;
  const freeSpins = freeSpinsOf(slot, offer);
  const kinds = (freeSpins > 0 ? [offer.paid, slot.free] : [offer.paid]).map(drawsOf);
  const widest = Math.max(0, ...kinds.flat().map(([n]) => bytesBelow(n)));
  const lastSpin = Math.max(...kinds.map((draws) => sum(draws.map(([n, times]) => times * bytesBelow(n)))));
  const stops = '[],'.length + sum([...slot.free.strips.lengths].map(bytesBelow));
  return Math.min(MAX_DRAWS * widest, freeSpins * lastSpin) + lastSpin + (freeSpins + 1) * stops;
}
