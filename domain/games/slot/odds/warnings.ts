/** What a designer or a manager should know before publishing, in sentences. */
import { isLoss, lossWarning } from '../../distribution.ts';
import { compile } from '../compile.ts';
import type { SlotDefinition } from '../definition.ts';
import { unreachablePrizes } from '../unreachable.ts';
import type { OfferOdds } from './figures.ts';

const MOST_PRIZES_NAMED = 8;

/** With fewer, a margin says little. */
const FEW_ROUNDS = 1000;

export function* warningsOf(definition: SlotDefinition, odds: OfferOdds, buys: Record<string, OfferOdds>) {
  const named = Object.entries(buys).map(([buy, its]) => [`the buy ${buy} of ${definition.name}`, its] as const);
  const offers = [[definition.name, odds] as const, ...named];
  for (const [name, its] of offers) if (isLoss(its)) yield lossWarning(name, its);
  for (const [name, { method, rounds }] of offers) {
    if (method === 'simulated' && rounds < FEW_ROUNDS)
      yield `Only ${rounds} rounds of ${name} could be simulated, so its margin may miss rare wins.`;
  }
  const slot = compile(definition);
  for (const [buy, { freeSpins }] of slot.buys) {
    if (freeSpins > slot.mostFreeSpins)
      yield `The buy ${buy} lists ${freeSpins} free spins, and a round has ${slot.mostFreeSpins} at most.`;
  }
  const prizes = unreachablePrizes(slot);
  const more = prizes.length > MOST_PRIZES_NAMED ? `, and ${prizes.length - MOST_PRIZES_NAMED} more` : '';
  if (prizes.length > 0)
    yield `Its strips cannot show these listed prizes: ${prizes.slice(0, MOST_PRIZES_NAMED).join(', ')}${more}.`;
}
