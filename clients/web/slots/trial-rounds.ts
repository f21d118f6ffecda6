/** Rounds of a draft, played in the page by the house's own engine. Nothing is staked or stored. */
import { canGiveFreeSpins, compile, offerOf } from '../../../domain/games/slot/compile.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { playAndRecord } from '../../../domain/games/slot/record.ts';
import { pause } from '../parts/pause.ts';
import { type Round, roundOf } from './show/round.ts';

const SEARCH_MS = 8000;

/** The page stays responsive if it works for no longer than this at a time. */
const SLICE_MS = 25;

export function trialRound(definition: SlotDefinition, buy?: string): Round {
  const [slot, coinCents] = [compile(definition), Math.min(...definition.coinCents)];
  const offer = offerOf(slot, buy);
  const { record, coins } = playAndRecord(slot, offer, (n) => Math.floor(Math.random() * n));
  const money = { coinCents, stakeCents: offer.costCoins * coinCents, winCents: coins * coinCents };
  return roundOf(definition, { ...record, ...money, ...(buy !== undefined && { buy }) });
}

export interface Bonus {
  name: string;
  isIn(round: Round): boolean;
}

/** The kinds that this way to pay can start. */
export function bonusesOf(definition: SlotDefinition, buy?: string): Bonus[] {
  const offer = offerOf(compile(definition), buy);
  const hasStep = (type: string) => (round: Round) => round.windowAt(0).steps?.some((it) => it.type === type) === true;
  const hasWheel = offer.paid.scatters.some(({ coins }) => coins.some(({ isPlain }) => !isPlain));
  return [
    canGiveFreeSpins(offer) && { name: 'free spins', isIn: ({ windows }: Round) => windows.length > 1 },
    offer.paid.holdAndWin !== null && { name: 'hold and win', isIn: hasStep('hold') },
    hasWheel && { name: 'a prize wheel', isIn: hasStep('wheel') },
  ].filter((bonus) => bonus !== false);
}

/** Plays until a round has the bonus, so the one that it finds is a fair sample. `round` is null if none came in time. */
export async function findBonus(play: () => Round, { isIn }: Bonus, signal: AbortSignal) {
  const endMs = performance.now() + SEARCH_MS;
  let played = 0;
  while (performance.now() < endMs && !signal.aborted) {
    for (const sliceEndMs = performance.now() + SLICE_MS; performance.now() < sliceEndMs; ) {
      const round = play();
      played++;
      if (isIn(round)) return { round, played };
    }
    await pause(0);
  }
  return { round: null, played };
}
