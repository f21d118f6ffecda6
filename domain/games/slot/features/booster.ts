/** Boosters in a spin's last window multiply its wins by their sum. With `carries`, the sums add up through the free spins. */
import * as z from 'zod';
import { flag } from '../../../fields.ts';
import { Drawn } from '../drawn.ts';
import { drawnMultiplier, symbolId } from '../fields.ts';
import type { Play } from '../play.ts';

export const BoosterField = z.strictObject({ symbol: symbolId, multiplier: drawnMultiplier, carries: flag.optional() });

export function compileBooster({ symbol, multiplier, carries = false }: z.infer<typeof BoosterField>, ids: string[]) {
  return { symbol: ids.indexOf(symbol), multiplier: new Drawn(multiplier), carries };
}
export type Booster = ReturnType<typeof compileBooster>;

export function boost(play: Play, { symbol, carries }: Booster): void {
  if (play.coins === 0 || play.grid.counts[symbol] === 0) return;
  if (!carries) play.boosterTotal = 0;
  play.pickAll(1 << symbol);
  play.boosterTotal += play.sumOfPicked();
  play.coins *= play.boosterTotal;
  play.step('booster', play.boosterTotal);
}
