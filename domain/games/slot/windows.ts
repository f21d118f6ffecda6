/** A round laid out for a front end, step by step, so that it needs no game logic of its own. */
import { sum } from '../../sum.ts';
import {
  type Cell,
  type Detail,
  detailOf,
  fullDetail,
  type ShownWindow,
  type SlotWin,
  type StepType,
  type Win,
} from '../shown.ts';
import { compile, offerOf, type Slot, type Spin } from './compile.ts';
import type { SlotDefinition } from './definition.ts';
import type { Drawn } from './drawn.ts';
import { MAX_REELS } from './fields.ts';
import { Cells, lowestBit, reelOf, rowOf } from './grid.ts';
import type { PayTable } from './pays/tables.ts';
import type { Play, Watcher, WonBy } from './play.ts';
import { playWith, type RoundRecord, replayOf, rowsOf } from './record.ts';
import { playRound } from './round.ts';
import { SpinSteps } from './steps.ts';
import { suspenseOf } from './suspense.ts';

type PlayedRound = RoundRecord & { coinCents: number; buy?: string | undefined };

/** The paid spin's window, then each free spin's. `detail` is used up by all the rounds of one answer. */
export const windowsOf = (definition: SlotDefinition, round: PlayedRound, detail = fullDetail()) =>
  layOut(compile(definition), round, () => detail);

/** One spin of a round with every step and win, however large the round is. The paid spin is 0. */
export function windowOf(definition: SlotDefinition, round: PlayedRound, spin: number): ShownWindow {
  return layOut(compile(definition), round, (at) => detailOf(at === spin ? Infinity : -1))[spin] as ShownWindow;
}

export function layOut(slot: Slot, round: PlayedRound, detailFor: (spin: number) => Detail): ShownWindow[] {
  const offer = offerOf(slot, round.buy);
  const layout = new Layout(slot, offer.paid, round.coinCents, detailFor);
  playRound(playWith(slot, replayOf(round), layout), slot, offer);
  return layout.windows;
}

/** A round's wins, adding up to its whole win: those of the paid spin, then one for all the free spins. */
export function roundWins([paid, ...free]: ShownWindow[]): Win[] {
  const winCents = sum(free.map((shown) => shown.winCents));
  return [...(paid?.wins ?? []), ...(winCents > 0 ? [{ line: 'freeSpins', cells: [], winCents }] : [])];
}

/** About what each takes as JSON. */
const BYTES = { win: 110, listedCell: 6 };

const shownCell = (cell: number): Cell => [rowOf(cell), reelOf(cell)];
const pickedCells = ({ picked, pickedCount }: Play) => Array.from(picked.slice(0, pickedCount).sort(), shownCell);

function listed(cells: Cells): Cell[] {
  const list: Cell[] = [];
  for (let reel = 0; reel < MAX_REELS; reel++) {
    for (let rows = cells.rowsOn(reel); rows !== 0; rows &= rows - 1) list.push([lowestBit(rows), reel]);
  }
  return list;
}

class Layout implements Watcher {
  readonly windows: ShownWindow[] = [];

  // Of the spin under way.
  private detail = detailOf(-1);
  private landed: Pick<ShownWindow, 'stops' | 'reels' | 'expandedReels'> = { stops: [], reels: [], expandedReels: [] };
  private spinSteps: SpinSteps | null = null;
  private wins: SlotWin[] = [];
  private winCount = 0;
  private freeSpinsWon = 0;
  private readonly won = new Cells();
  private readonly triggers = new Cells();

  constructor(
    private readonly slot: Slot,
    private readonly paid: Spin,
    private readonly coinCents: number,
    private readonly detailFor: (spin: number) => Detail,
  ) {}

  win(play: Play, by: WonBy, table: number, count: number, coins: number): void {
    const { detail } = this;
    const isTrigger = play.freeSpinsWon > this.freeSpinsWon;
    this.freeSpinsWon = play.freeSpinsWon;
    for (let index = 0; index < play.pickedCount; index++) {
      if (isTrigger) this.triggers.add(play.picked[index] as number);
      if (coins > 0) this.won.add(play.picked[index] as number);
    }
    if (coins === 0) return;
    detail.wins--;
    detail.winBytes -= BYTES.win + BYTES.listedCell * play.pickedCount;
    // Past the limits only a spin's first win is laid out, in case it is its only one.
    if (this.winCount++ > 0 && !this.listsWins()) return;

    const spin = this.spinOf(play);
    const line = typeof by === 'number' ? `line${by + 1}` : by;
    const win = { line, cells: pickedCells(play), winCents: coins * this.coinCents };
    this.steps?.win(play, this.wins.length, win.cells, by, table, count, coins);
    if (by === 'holdAndWin') return void this.wins.push({ ...win, symbol: table, count });
    const scatter = by === 'scatter' ? spin.scatters[table] : undefined;
    const { id, own } = scatter ? { id: scatter.id, own: scatter.symbols } : (spin.pays.tables[table] as PayTable);
    const symbol = this.slot.ids.indexOf(id);
    this.wins.push({ ...win, ...(symbol >= 0 ? { symbol } : { symbol: lowestBit(own), group: id }), count });
  }

  step(play: Play, type: StepType, figure: number): void {
    if (type === 'land') {
      this.land(play, figure);
      return;
    }
    if (type === 'expand') this.landed.expandedReels = [...new Set(pickedCells(play).map(([, reel]) => reel))];
    if (type === 'booster' || type === 'multiplier') for (const win of this.wins) win.winCents *= figure;
    const kept = type === 'pay' ? play.winning : type === 'scatters' && this.triggers;
    this.steps?.step(play, type, figure, kept ? listed(kept) : pickedCells(play));
  }

  wheel(play: Play, of: 'coins' | 'freeSpins', drawn: Drawn, value: number): void {
    this.steps?.wheel(play, pickedCells(play), of, drawn, value);
  }

  settled(play: Play): void {
    if (this.landed.reels.length === 0) this.landed.reels = rowsOf(play.grid);
    this.steps?.settled(play);
  }

  spinEnded({ freeSpinsWon, freeSpinsLeft, special }: Play, coins: number): void {
    const winCents = coins * this.coinCents;
    const isMerged = this.winCount > 1 && !this.listsWins();
    const wins = isMerged ? [{ line: 'all', cells: listed(this.won), winCents }] : within(winCents, this.wins);
    const steps = this.steps?.steps;
    for (const step of steps ?? []) step.totalCents = Math.min(step.totalCents, winCents);
    this.windows.push({
      ...this.landed,
      wins,
      winCents,
      freeSpinsWon,
      triggerCells: listed(this.triggers),
      freeSpinsLeft,
      ...(special >= 0 && { special }),
      ...(steps && { steps }),
    });
    this.wins = [];
    this.winCount = this.freeSpinsWon = 0;
    this.won.clear();
    this.triggers.clear();
  }

  private land(play: Play, multiplier: number): void {
    const { grid } = play;
    const spin = this.spinOf(play);
    this.detail = this.detailFor(this.windows.length);
    this.landed = { stops: [...grid.tops.subarray(0, grid.reels)], reels: [], expandedReels: [] };
    this.spinSteps = new SpinSteps(spin, this.coinCents, this.detail);
    const awarded = play.isFree ? this.windows.length - 1 + play.freeSpinsLeft : 0;
    const mayWinFreeSpins = awarded < this.slot.mostFreeSpins;
    this.steps?.step(play, 'land', multiplier, pickedCells(play), suspenseOf(play, spin, mayWinFreeSpins));
  }

  private spinOf({ isFree }: Play): Spin {
    return isFree ? this.slot.free : this.paid;
  }

  private listsWins(): boolean {
    return this.detail.wins >= 0 && this.detail.winBytes >= 0;
  }

  /** Null once the answer has no room for them. */
  private get steps(): SpinSteps | null {
    return this.detail.stepBytes >= 0 && this.listsWins() ? this.spinSteps : null;
  }
}

/** The maximum win cuts the last wins short, so that they still add up to what the spin pays. */
function within(winCents: number, wins: SlotWin[]): SlotWin[] {
  let left = winCents;
  for (const win of wins) {
    win.winCents = Math.min(win.winCents, left);
    left -= win.winCents;
  }
  return wins;
}
