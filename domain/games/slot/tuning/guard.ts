/** What the tuner may change. A game must come out of it with the same prizes, the same bonus and the same character. */
import { compile, type Slot, type Spin } from '../compile.ts';
import type { SlotDefinition } from '../definition.ts';
import { bitsOf, hasBit, Strips } from '../grid.ts';
import { prizesOf } from '../unreachable.ts';

export interface StopChange {
  /** Whether it is in `freeSpins.reels`, and not in `reels`. */
  free: boolean;
  /** Both from 0. */
  reel: number;
  stop: number;
  /** Symbol ids. */
  from: string;
  to: string;
}

export interface Move {
  change: StopChange;
  /** An estimate, in points. */
  gain: number;
}

/** What to leave alone, besides scatters, boosters and held coins. */
export interface Locks {
  /** Ids of symbols or groups. */
  symbols?: string[];
  /** From 0. */
  reels?: number[];
  strips?: ('paid' | 'free')[];
}

export interface Strip {
  free: boolean;
  reel: number;
  stops: string[];
  /** The symbols that may take each other's stops: those that it has already, and that are not locked. */
  open: string[];
}

export const isAtStop = (a: StopChange, b: StopChange) => a.free === b.free && a.reel === b.reel && a.stop === b.stop;

/** By open symbol that the strip can still spare a stop of. */
export function unchangedStops(strip: Strip, changes: StopChange[]): Map<string, number[]> {
  const own = changes.filter(({ free, reel }) => free === strip.free && reel === strip.reel);
  const changed = new Set(own.map(({ stop }) => stop));
  const stopsOf = (id: string) =>
    [...strip.stops.keys()].filter((stop) => strip.stops[stop] === id && !changed.has(stop));
  const bySymbol = strip.open.map((id) => [id, stopsOf(id)] as const);
  return new Map(bySymbol.filter(([id, stops]) => stops.length > (own.some(({ to }) => to === id) ? 0 : 1)));
}

export class Guard {
  readonly strips: Strip[];
  private readonly slot: Slot;
  private readonly unreachable: Set<string>;

  constructor(
    private readonly definition: SlotDefinition,
    { symbols = [], reels = [], strips = [] }: Locks,
  ) {
    this.slot = compile(definition);
    const { ids, free, ordinary } = this.slot;
    const groups = new Map(Object.entries(definition.groups ?? {}));
    const locked = symbols.flatMap((id) => groups.get(id) ?? id);
    const ofBonus = bonusSymbols(ordinary.paid) | bonusSymbols(free);
    const openIds = ids.filter((id, symbol) => !locked.includes(id) && !hasBit(ofBonus, symbol));
    const stripsOf = (free: boolean, set: string[][] = []) =>
      set.map((stops, reel) => ({ free, reel, stops, open: openIds.filter((id) => stops.includes(id)) }));
    this.strips = [...stripsOf(false, definition.reels), ...stripsOf(true, definition.freeSpins?.reels)].filter(
      ({ free, reel }) => !reels.includes(reel) && !strips.includes(free ? 'free' : 'paid'),
    );
    this.unreachable = new Set(unreachableIn(this.slot));
  }

  changed(changes: StopChange[]): SlotDefinition {
    const { definition } = this;
    const reels = definition.reels.map((strip) => [...strip]);
    const freeReels = definition.freeSpins?.reels?.map((strip) => [...strip]);
    for (const { free, reel, stop, to } of changes) (free ? freeReels : reels)?.[reel]?.splice(stop, 1, to);
    return { ...definition, reels, ...(freeReels && { freeSpins: { ...definition.freeSpins, reels: freeReels } }) };
  }

  /** The changed slot, whose buys mean nothing. Null if a reel would lose the last of a symbol, or a prize could no longer be won. */
  admit(changes: StopChange[]): Slot | null {
    const { reels, freeSpins } = this.changed(changes);
    if (changes.some(({ free, reel, from }) => !(free ? freeSpins?.reels : reels)?.[reel]?.includes(from))) return null;
    // Only the strips are compiled again, so that what is known of the pays is kept.
    const { slot } = this;
    const stripsOf = (free: boolean, before: Spin) =>
      changes.some((change) => change.free === free)
        ? new Strips((free && freeSpins?.reels) || reels, slot.ids)
        : before.strips;
    const paid = { ...slot.ordinary.paid, strips: stripsOf(false, slot.ordinary.paid) };
    const free = { ...slot.free, strips: freeSpins?.reels ? stripsOf(true, slot.free) : paid.strips };
    const changed = { ...slot, ordinary: { ...slot.ordinary, paid }, free };
    return unreachableIn(changed).every((prize) => this.unreachable.has(prize)) ? changed : null;
  }
}

/** A prize that a paid spin could show must stay there, even if a free spin could show it too. */
function unreachableIn({ ordinary, free, ids }: Slot): string[] {
  return [ordinary.paid, free].flatMap((spin, kind) =>
    [...prizesOf(spin, ids, false)].flatMap(({ name, canShow }) => (canShow ? [] : `${kind} ${name}`)),
  );
}

/** Scatters, boosters and held coins, and any symbol that can turn into one or cover one. */
function bonusSymbols({ scatters, booster, holdAndWin, mystery, expanding }: Spin): number {
  const symbols =
    scatters.reduce((bits, { symbols, tumbles }) => bits | symbols | (tumbles ? expanding : 0), 0) |
    bitsOf([booster, holdAndWin].flatMap((feature) => feature?.symbol ?? []));
  const becomesOne = mystery?.becomes.pairs.some(([symbol]) => hasBit(symbols, symbol));
  return symbols | (mystery && becomesOne ? 1 << mystery.symbol : 0);
}
