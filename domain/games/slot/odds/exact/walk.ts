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
import { groupBy } from '../group-by.ts';
import { Tally } from '../tally.ts';

interface WalkRequest {
  buy: string | undefined;
  isFree: boolean;
  /** These count the sets of stops of all reels but the last. */
  first: number;
  count: number;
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

  settled({ grid }: Play): void {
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
  const column = (stop: number) => strips.columnAt(reel, stop, heights[reel]?.greatest ?? 0);
  const counted = (stop: number) => column(stop).filter((symbol) => hasBit(counting, symbol));
  return groupBy(strips.symbols[reel]?.keys() ?? [], (stop) => counted(stop).join());
}

/** Gives how many windows there are, by free spins awarded and then by coins; and a `Tally`'s sums, for their entries. */
export function walkWindows(definition: SlotDefinition, { buy, isFree, first, count }: WalkRequest) {
  const slot = compile(definition);
  const spin = isFree ? slot.free : offerOf(slot, buy).paid;
  const { lengths } = spin.strips;
  const [tops, tally, groups] = [new Int32Array(slot.reels), new WalkTally(slot, spin), alikeStops(spin)];
  const source: Source = {
    stop: (_, reel) => tops[reel] as number,
    value() {
      throw new Error('A spin that draws more than its stops cannot be walked.');
    },
  };
  const play = new Play(slot.reels, source, tally);
  const windows: (Map<number, number> | undefined)[] = [];
  for (let set = first; set < first + count; set++) {
    for (let reel = slot.reels - 2, rest = set; reel >= 0; reel--) {
      tops[reel] = rest % (lengths[reel] as number);
      rest = Math.floor(rest / (lengths[reel] as number));
    }
    for (const stops of groups) {
      for (let index = 0, standsFor = 1; index < stops.length; index += standsFor) {
        tops[slot.reels - 1] = stops[index] as number;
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
