/** Boosters in a spin's last window multiply its wins by their sum. */
import * as z from 'zod';
import { flag } from '../../../fields.ts';
import { Drawn } from '../drawn.ts';
import { drawnMultiplier, symbolId } from '../fields.ts';
import type { Play } from '../play.ts';

export const BoosterField = z.strictObject({ symbol: symbolId, multiplier: drawnMultiplier, carries: flag.optional() });

export interface Booster {
  symbol: number;
  multiplier: Drawn;
  /** Whether the sums add up through the free spins. */
  carries: boolean;
}

export function compileBooster({ symbol, multiplier, carries }: z.infer<typeof BoosterField>, ids: string[]): Booster {
  return { symbol: ids.indexOf(symbol), multiplier: new Drawn(multiplier), carries: carries ?? false };
}

export function boost(play: Play, { symbol, carries }: Booster): void {
  if (play.coins === 0 || play.grid.counts[symbol] === 0) return;
  if (!carries) play.boosterTotal = 0;
  play.pickAll(1 << symbol);
  for (let index = 0; index < play.pickedCount; index++) {
    play.boosterTotal += play.grid.values[play.picked[index] as number] as number;
  }
  play.coins *= play.boosterTotal;
  play.step('booster', play.boosterTotal);
}
