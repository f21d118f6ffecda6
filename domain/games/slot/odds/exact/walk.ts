/**
 * Plays one spin from every set of stops. That is exact for any spin that draws nothing else, tumbles included. In most
 * spins no run gets as far as the last reel, and then one stop of it stands for all that show the same scatters.
 */
import type { StepType } from '../../../shown.ts';
import { compile, offerOf, type Slot, type Spin } from '../../compile.ts';
import type { SlotDefinition } from '../../definition.ts';
import { bitsOf, hasBit, type Source } from '../../grid.ts';
import { Play } from '../../play.ts';
import { playSpin } from '../../round.ts';
import { Tally } from '../tally.ts';

export interface WalkRequest {
  buy: string | undefined;
  isFree: boolean;
  /** These count the sets of stops of all reels but the last. */
  first: number;
  count: number;
}

export interface Walked {
  /** By free spins awarded, then by coins: how many windows. */
  windows: (Map<number, number> | undefined)[];
  /** A `Tally`'s, of which only the entries of the pay table mean anything. */
  sums: Float64Array;
}

class Odometer implements Source {
  readonly stops: Int32Array;

  constructor(
    private readonly lengths: Int32Array,
    first: number,
  ) {
    this.stops = new Int32Array(lengths.length);
    for (let reel = lengths.length - 2, rest = first; reel >= 0; reel--) {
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

  /** Leaves the last reel alone. */
  turn(): void {
    const { stops, lengths } = this;
    for (let reel = stops.length - 2; reel >= 0; reel--) {
      const next = (stops[reel] as number) + 1;
      stops[reel] = next === lengths[reel] ? 0 : next;
      if (next !== lengths[reel]) return;
    }
  }
}

/** Also notices whether the last reel mattered to a spin by more than the symbols that count anywhere. */
class WalkTally extends Tally {
  needsLastReel = false;
  isWatching = false;

  constructor(
    slot: Slot,
    private readonly spin: Spin,
  ) {
    super(slot, { ...slot.ordinary, paid: spin });
  }

  override settled({ grid }: Play): void {
    if (this.isWatching) this.needsLastReel ||= this.spin.payer.needsLastReel?.(grid) ?? true;
  }

  override step(play: Play, type: StepType, figure: number): void {
    super.step(play, type, figure);
    if (type === 'expand') this.settled(play);
    if (type === 'tumble' && play.winning.rowsOn(play.grid.reels - 1) !== 0) this.needsLastReel = true;
  }
}

/** The last reel's stops, in groups that show the same of the symbols that count anywhere, or can change those. */
function alikeStops({ strips, heights, scatters, booster, mystery, expanding }: Spin): number[][] {
  const reel = heights.length - 1;
  const others = bitsOf([booster, mystery].flatMap((feature) => feature?.symbol ?? []));
  const counting = scatters.reduce((bits, { symbols }) => bits | symbols, expanding | others);
  const groups = new Map<string, number[]>();
  for (let stop = 0; stop < (strips.lengths[reel] as number); stop++) {
    const column = Array.from({ length: heights[reel]?.greatest ?? 0 }, (_, row) => strips.symbolAt(reel, stop + row));
    const key = column.filter((symbol) => hasBit(counting, symbol)).join();
    groups.set(key, [...(groups.get(key) ?? []), stop]);
  }
  return [...groups.values()];
}

export function walkWindows(definition: SlotDefinition, { buy, isFree, first, count }: WalkRequest): Walked {
  const slot = compile(definition);
  const spin = isFree ? slot.free : offerOf(slot, buy).paid;
  const [odometer, tally, groups] = [
    new Odometer(spin.strips.lengths, first),
    new WalkTally(slot, spin),
    alikeStops(spin),
  ];
  const play = new Play(slot.reels, odometer, tally);
  const windows: Walked['windows'] = [];
  for (let done = 0; done < count; done++, odometer.turn()) {
    for (const stops of groups) {
      for (let index = 0, standsFor = 1; index < stops.length; index += standsFor) {
        odometer.stops[slot.reels - 1] = stops[index] as number;
        tally.isWatching = index === 0;
        tally.needsLastReel = false;
        play.windowsWon = play.boosterTotal = play.windows = play.work = 0;
        playSpin(play, spin);
        if (index === 0 && !tally.needsLastReel) standsFor = stops.length;

        const { coins, freeSpinsWon } = play;
        tally.spinEnded(play, coins * standsFor);
        const byCoins = windows[freeSpinsWon] ?? new Map<number, number>();
        windows[freeSpinsWon] = byCoins.set(coins, (byCoins.get(coins) ?? 0) + standsFor);
      }
    }
  }
  return { windows, sums: tally.sums };
}
