/** Watches many rounds, and adds up all that the odds sheet says of them in one flat array. */
import type { StepType } from '../../shown.ts';
import type { Offer, Slot, Spin } from '../compile.ts';
import { MAX_CELLS } from '../fields.ts';
import type { Play, Watcher, WonBy } from '../play.ts';
import { FEATURES, type Feature } from './figures.ts';

/** Where each band of win starts, in stakes. */
export const BANDS = [0, 1, 2, 5, 10, 25, 100, 500, 1000];

/** Three sums: the coins, their squares, and how many won anything. */
export const [ROUND, PAID_SPIN, FREE_SPIN] = [0, 3, 6];
export const [SQUARES, HITS] = [1, 2];
export const [FREE_SPINS, MAX_WINS] = [9, 10];
/** Two sums each: the rounds that have it, and the coins. */
export const bandAt = (band: number) => 11 + 2 * band;
export const featureAt = (feature: number) => bandAt(BANDS.length) + 2 * feature;
const ENTRIES = featureAt(FEATURES.length);
const COUNTS = MAX_CELLS + 1;

/** A spin's tables, scatters and held coins. Each has one sum of coins for each count. */
const rowsOf = ({ ids }: Slot, { pays, scatters, holdAndWin }: Spin) => [
  ...pays.tables.map(({ id }) => ({ symbol: id, scatter: false })),
  ...scatters.map(({ id }) => ({ symbol: id, scatter: true })),
  ...(holdAndWin ? [{ symbol: ids[holdAndWin.symbol] as string, scatter: true }] : []),
];

/** Each entry of the pay table that has won coins, with where `sums` has them. */
export function* entriesWon(slot: Slot, paid: Spin, sums: Float64Array) {
  let at = ENTRIES;
  for (const isFree of [false, true]) {
    const spin = isFree ? slot.free : paid;
    for (const [index, row] of rowsOf(slot, spin).entries()) {
      const table = spin.lines === 'anywhere' || spin.lines === 'clusters' ? spin.pays.tables[index]?.coins : undefined;
      for (let cells = 0, count = 0; cells < COUNTS; cells++, at++) {
        if (!table || table[cells] !== table[cells - 1]) count = cells;
        if (sums[at]) yield { ...row, count, isFree, at };
      }
    }
  }
}

const indexOf = (feature: Feature) => FEATURES.indexOf(feature);
const [TUMBLE, BOOSTER, MULTIPLIER] = [indexOf('tumble'), indexOf('booster'), indexOf('multiplier')];
const [SCATTERS, SPECIAL, HOLD_AND_WIN] = [indexOf('scatters'), indexOf('special'), indexOf('holdAndWin')];
/** These are bits, and are credited with all that their spins win. */
const [IN_FREE_SPINS, MYSTERY] = [1 << indexOf('freeSpins'), 1 << indexOf('mystery')];
const [EXPANDS, STICKY] = [1 << indexOf('expands'), 1 << indexOf('sticky')];

/** No round may take longer, since the house plays it while other players wait. In about nanoseconds. */
const MAX_ROUND_WORK = 250_000_000;

export class RoundTooLong extends Error {}

export class Tally implements Watcher {
  readonly sums: Float64Array;
  /** The highest coins of a paid spin and of a free spin. */
  readonly tops = new Float64Array(2);
  private readonly firstFreeEntry: number;
  private readonly bandCoins: Float64Array;

  // Of the round.
  private features = 0;

  // Of the spin. Its coins are kept apart until its multipliers and the maximum win are known.
  private wholeSpinFeatures = 0;
  private hasTumbled = false;
  private readonly added = new Float64Array(FEATURES.length);
  private addingFeatures = 0;
  private readonly entryCoins: Float64Array;
  private readonly entriesWon: Int32Array;
  private entryCount = 0;

  constructor(
    private readonly slot: Slot,
    private readonly offer: Offer,
  ) {
    this.firstFreeEntry = ENTRIES + rowsOf(slot, offer.paid).length * COUNTS;
    const length = this.firstFreeEntry + rowsOf(slot, slot.free).length * COUNTS;
    [this.sums, this.entryCoins] = [new Float64Array(length), new Float64Array(length)];
    this.entriesWon = new Int32Array(length);
    this.bandCoins = Float64Array.from([...BANDS, Number.POSITIVE_INFINITY], (stakes) => stakes * offer.costCoins);
  }

  win(play: Play, by: WonBy, table: number, count: number, coins: number): void {
    let row = table;
    if (typeof by !== 'number') {
      const { pays, scatters } = play.isFree ? this.slot.free : this.offer.paid;
      if (by === 'scatter') row += pays.tables.length;
      if (by === 'holdAndWin') row = pays.tables.length + scatters.length;
      if (coins === 0) return;
      if (by === 'scatter') this.credit(SCATTERS, coins);
      if (by === 'special') this.credit(SPECIAL, coins);
      if (by === 'holdAndWin') this.credit(HOLD_AND_WIN, coins);
    }
    if (this.hasTumbled && by !== 'scatter' && by !== 'holdAndWin') this.credit(TUMBLE, coins);
    const entry = (play.isFree ? this.firstFreeEntry : ENTRIES) + row * COUNTS + count;
    if (this.entryCoins[entry] === 0) this.entriesWon[this.entryCount++] = entry;
    add(this.entryCoins, entry, coins);
  }

  step(play: Play, type: StepType, figure: number): void {
    if (type === 'land') {
      if (play.pickedCount > 0) this.wholeSpinFeatures |= STICKY;
    } else if (type === 'tumble') this.hasTumbled = true;
    else if (type !== 'pay') this.rareStep(play, type, figure);
  }

  private rareStep(play: Play, type: StepType, figure: number): void {
    if (type === 'mystery') this.wholeSpinFeatures |= MYSTERY;
    if (type === 'expand') this.wholeSpinFeatures |= EXPANDS;
    if (type === 'hold') this.credit(HOLD_AND_WIN, 0);
    if (type === 'maxWin') add(this.sums, MAX_WINS, 1);
    if (type !== 'booster' && type !== 'multiplier') return;
    this.credit(type === 'booster' ? BOOSTER : MULTIPLIER, play.coins - play.coins / figure);
    for (let index = 0; index < this.entryCount; index++) {
      const entry = this.entriesWon[index] as number;
      this.entryCoins[entry] = (this.entryCoins[entry] as number) * figure;
    }
  }

  spinEnded(play: Play, coins: number): void {
    if (play.isFree) {
      this.wholeSpinFeatures |= IN_FREE_SPINS;
      add(this.sums, FREE_SPINS, 1);
      if (play.work > MAX_ROUND_WORK) throw new RoundTooLong();
    }
    this.features |= this.wholeSpinFeatures | this.addingFeatures;
    if (coins > 0) this.addSpin(play, coins);
    this.wholeSpinFeatures = this.addingFeatures = 0;
    this.hasTumbled = false;
  }

  private addSpin(play: Play, coins: number): void {
    const { sums, entryCoins, added } = this;
    const kind = +play.isFree;
    addWin(sums, play.isFree ? FREE_SPIN : PAID_SPIN, coins);
    if (coins > (this.tops[kind] as number)) this.tops[kind] = coins;
    const paidShare = coins / play.coins;
    while (this.entryCount > 0) {
      const entry = this.entriesWon[--this.entryCount] as number;
      add(sums, entry, (entryCoins[entry] as number) * paidShare);
      entryCoins[entry] = 0;
    }
    for (let feature = 0, rest = this.wholeSpinFeatures | this.addingFeatures; rest !== 0; feature++, rest >>= 1) {
      if ((rest & 1) === 0) continue;
      const isWhole = (this.wholeSpinFeatures >> feature) & 1;
      add(sums, featureAt(feature) + 1, isWhole ? coins : (added[feature] as number) * paidShare);
      added[feature] = 0;
    }
  }

  roundEnded({ roundCoins: coins }: Play): void {
    const { sums } = this;
    if (coins > 0) {
      addWin(sums, ROUND, coins);
      let band = 0;
      while (coins >= (this.bandCoins[band + 1] as number)) band++;
      add(sums, bandAt(band), 1);
      add(sums, bandAt(band) + 1, coins);
    }
    for (let feature = 0, rest = this.features; rest !== 0; feature++, rest >>= 1)
      add(sums, featureAt(feature), rest & 1);
    this.features = 0;
  }

  private credit(feature: number, coins: number): void {
    this.addingFeatures |= 1 << feature;
    add(this.added, feature, coins);
  }
}

function add(sums: Float64Array, at: number, more: number): void {
  sums[at] = (sums[at] as number) + more;
}

export function addAll(sums: Float64Array, more: Float64Array, weight = 1): void {
  for (let at = 0; at < more.length; at++) add(sums, at, (more[at] as number) * weight);
}

function addWin(sums: Float64Array, at: number, coins: number): void {
  add(sums, at, coins);
  add(sums, at + SQUARES, coins * coins);
  add(sums, at + HITS, 1);
}
