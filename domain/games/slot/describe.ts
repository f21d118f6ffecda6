/** A slot's shape in words, for the command line and the pages. */
import { counted } from '../../counted.ts';
import { dollars } from '../../money.ts';
import type { SlotDefinition } from './definition.ts';
import { heightsOf, type SpinRules } from './schema.ts';

/** `20 lines`, `243 ways`, `up to 4,096 ways`, `pays anywhere` or `cluster pays` */
export function howItPays(rules: Pick<SpinRules, 'rows' | 'reels' | 'lines'>): string {
  const { lines } = rules;
  if (Array.isArray(lines)) return counted(lines.length, 'line');
  if (lines !== 'ways') return lines === 'anywhere' ? 'pays anywhere' : 'cluster pays';
  const heights = heightsOf(rules);
  const ways = heights.reduce((product, some) => product * Math.max(...some), 1);
  return (heights.some((some) => new Set(some).size > 1) ? 'up to ' : '') + counted(ways, 'way');
}

/** In sentences, one for each line of a terminal. */
export function describeSlot(definition: SlotDefinition): string[] {
  const { reels, costCoins, coinCents, maxWinCoins } = definition;
  const heights = heightsOf(definition).flat();
  const [least, most] = [Math.min(...heights), Math.max(...heights)];
  return [
    `${reels.length} reels of ${least < most ? `${least} to ` : ''}${counted(most, 'row')}, with ${howItPays(definition)}.`,
    `A round costs ${counted(costCoins, 'coin')} of ${coinCents.map(dollars).join(', ')}.`,
    ...(maxWinCoins ? [`It wins ${counted(maxWinCoins, 'coin')} at most.`] : []),
  ];
}
