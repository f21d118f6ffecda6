/** Plays one spin from every set of stops. That is exact for any spin that draws nothing else, tumbles included. */
import { compile, offerOf } from '../../compile.ts';
import type { SlotDefinition } from '../../definition.ts';
import type { Source } from '../../grid.ts';
import { Play } from '../../play.ts';
import { playSpin } from '../../round.ts';
import { Tally } from '../tally.ts';

export interface WalkRequest {
  buy: string | undefined;
  isFree: boolean;
  /** The windows are numbered with the last reel turning fastest. */
  first: number;
  count: number;
}

export interface Walked {
  /** By free spins awarded, then by coins: how many windows. */
  windows: Map<number, Map<number, number>>;
  /** A `Tally`'s. */
  sums: Float64Array;
}

class Odometer implements Source {
  private readonly stops: Int32Array;

  constructor(
    private readonly lengths: Int32Array,
    first: number,
  ) {
    this.stops = new Int32Array(lengths.length);
    for (let reel = lengths.length - 1, rest = first; reel >= 0; reel--) {
      this.stops[reel] = rest % (lengths[reel] as number);
      rest = Math.floor(rest / (lengths[reel] as number));
    }
  }

  stop(_: number, reel: number): number {
    return this.stops[reel] as number;
  }

  value(): number {
    throw new Error('A spin that draws more than its stops cannot be walked.');
  }

  turn(): void {
    const { stops, lengths } = this;
    for (let reel = stops.length - 1; reel >= 0; reel--) {
      const next = (stops[reel] as number) + 1;
      stops[reel] = next === lengths[reel] ? 0 : next;
      if (next !== lengths[reel]) return;
    }
  }
}

export function walkWindows(definition: SlotDefinition, { buy, isFree, first, count }: WalkRequest): Walked {
  const slot = compile(definition);
  const spin = isFree ? slot.free : offerOf(slot, buy).paid;
  const [odometer, tally] = [
    new Odometer(spin.strips.lengths, first),
    new Tally(slot, { ...slot.ordinary, paid: spin }),
  ];
  const play = new Play(slot.reels, odometer, tally);
  const [withoutFreeSpins, windows] = [new Map<number, number>(), new Map<number, Map<number, number>>()];
  windows.set(0, withoutFreeSpins);
  let losing = 0;
  for (let done = 0; done < count; done++, odometer.turn()) {
    play.windowsWon = play.boosterTotal = play.windows = play.work = 0;
    playSpin(play, spin);
    const { coins, freeSpinsWon } = play;
    tally.spinEnded(play, coins);
    if (coins === 0 && freeSpinsWon === 0) {
      losing++;
      continue;
    }
    if (freeSpinsWon > 0 && !windows.has(freeSpinsWon)) windows.set(freeSpinsWon, new Map());
    const byCoins = freeSpinsWon === 0 ? withoutFreeSpins : (windows.get(freeSpinsWon) as Map<number, number>);
    byCoins.set(coins, (byCoins.get(coins) ?? 0) + 1);
  }
  if (losing > 0) withoutFreeSpins.set(0, losing);
  return { windows, sums: tally.sums };
}
