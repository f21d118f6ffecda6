/** What a designer or a manager should know before publishing, in sentences. */
import { isLoss, lossWarning } from '../../distribution.ts';
import { compile } from '../compile.ts';
import type { SlotDefinition } from '../definition.ts';
import { unreachablePrizes } from '../unreachable.ts';
import type { OfferOdds } from './figures.ts';

const MOST_PRIZES_NAMED = 8;

/** With fewer, a margin says little. */
const FEW_ROUNDS = 1000;

export function warningsOf(definition: SlotDefinition, odds: OfferOdds, buys: Record<string, OfferOdds>): string[] {
  const named = Object.entries(buys).map(([buy, its]) => [`the buy ${buy} of ${definition.name}`, its] as const);
  const offers = [[definition.name, odds] as const, ...named];
  const losses = offers.filter(([, its]) => isLoss(its));
  const slot = compile(definition);
  const unsure = offers.filter(([, its]) => its.method === 'simulated' && its.rounds < FEW_ROUNDS);
  const cutShort = [...slot.buys].filter(([, { freeSpins }]) => freeSpins > slot.mostFreeSpins);
  const prizes = unreachablePrizes(slot);
  const more = prizes.length > MOST_PRIZES_NAMED ? `, and ${prizes.length - MOST_PRIZES_NAMED} more` : '';
  return [
    ...losses.map(([name, its]) => lossWarning(name, its)),
    ...unsure.map(
      ([name, { rounds }]) => `Only ${rounds} rounds of ${name} could be simulated, so its margin may miss rare wins.`,
    ),
    ...cutShort.map(
      ([buy, { freeSpins }]) =>
        `The buy ${buy} lists ${freeSpins} free spins, and a round has ${slot.mostFreeSpins} at most.`,
    ),
    ...(prizes.length > 0
      ? [`Its strips cannot show these listed prizes: ${prizes.slice(0, MOST_PRIZES_NAMED).join(', ')}${more}.`]
      : []),
  ];
}
