/** A round laid out for a front end, step by step, so that it needs no game logic of its own. */
import {
  type Cell,
  type Detail,
  fullDetail,
  type ShownWindow,
  type SlotWin,
  type Step,
  type StepType,
  type Win,
} from '../shown.ts';
import { compile, offerOf, type Slot, type Spin } from './compile.ts';
import type { SlotDefinition } from './definition.ts';
import { MAX_REELS } from './fields.ts';
import { Cells, hasBit, lowestBit, reelOf, rowOf } from './grid.ts';
import { multiplierAt, type PayTable } from './pays/tables.ts';
import type { Play, Watcher, WonBy } from './play.ts';
import { playWith, type RoundRecord, replayOf, rowsOf } from './record.ts';
import { playRound } from './round.ts';

/** The paid spin's window, then each free spin's. `detail` is used up by all the rounds of one answer. */
export function windowsOf(
  definition: SlotDefinition,
  round: RoundRecord & { coinCents: number; buy?: string | undefined },
  detail = fullDetail(),
): ShownWindow[] {
  const slot = compile(definition);
  const offer = offerOf(slot, round.buy);
  const layout = new Layout(slot, offer.paid, round.coinCents, detail);
  playRound(playWith(slot, replayOf(round), layout), slot, offer);
  return layout.windows;
}

/** A round's wins, adding up to its whole win: those of the paid spin, then one for all the free spins. */
export function roundWins([paid, ...free]: ShownWindow[]): Win[] {
  const winCents = free.reduce((sum, shown) => sum + shown.winCents, 0);
  return [...(paid?.wins ?? []), ...(winCents > 0 ? [{ line: 'freeSpins', cells: [], winCents }] : [])];
}

/** About what each takes as JSON. */
const BYTES = { win: 110, step: 80, listedCell: 6, gridCell: 4 };

const CHANGES_WINDOW: StepType[] = ['land', 'mystery', 'expand', 'tumble', 'hold', 'respin'];

/** Their new cells get values only afterwards, in `settled`. */
const BEFORE_VALUES: StepType[] = ['land', 'mystery', 'tumble'];

/** A wild that has filled its reel no longer covers it for these. */
const READS_UNEXPANDED: StepType[] = ['booster', 'scatters', 'special'];

const FIGURES: Partial<Record<StepType, 'multiplier' | 'symbol' | 'respinsLeft'>> = {
  pay: 'multiplier',
  booster: 'multiplier',
  multiplier: 'multiplier',
  mystery: 'symbol',
  special: 'symbol',
  hold: 'respinsLeft',
  respin: 'respinsLeft',
};

const shownCell = (cell: number): Cell => [rowOf(cell), reelOf(cell)];
const pickedCells = ({ picked, pickedCount }: Play) => Array.from(picked.slice(0, pickedCount).sort(), shownCell);

function listed(cells: Cells): Cell[] {
  const list: Cell[] = [];
  for (let reel = 0; reel < MAX_REELS; reel++) {
    for (let rows = cells.rowsOn(reel); rows !== 0; rows &= rows - 1) list.push([lowestBit(rows), reel]);
  }
  return list;
}

export class Layout implements Watcher {
  readonly windows: ShownWindow[] = [];

  // Of the spin under way.
  private landed: Pick<ShownWindow, 'stops' | 'reels' | 'expandedReels'> = { stops: [], reels: [], expandedReels: [] };
  private steps: Step[] = [];
  private wins: SlotWin[] = [];
  private winCount = 0;
  private winsInSteps = 0;
  private freeSpinsWon = 0;
  private readonly won = new Cells();
  private readonly triggers = new Cells();

  constructor(
    private readonly slot: Slot,
    private readonly paid: Spin,
    private readonly coinCents: number,
    private readonly detail: Detail,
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
    if (by === 'holdAndWin') return void this.wins.push({ ...win, symbol: table, count });
    const scatter = by === 'scatter' ? spin.scatters[table] : undefined;
    const { id, own } = scatter ? { id: scatter.id, own: scatter.symbols } : (spin.pays.tables[table] as PayTable);
    const symbol = this.slot.ids.indexOf(id);
    this.wins.push({ ...win, ...(symbol >= 0 ? { symbol } : { symbol: lowestBit(own), group: id }), count });
  }

  step(play: Play, type: StepType, figure: number): void {
    const { grid, pickedCount } = play;
    if (type === 'land') this.landed = { stops: [...grid.tops.subarray(0, grid.reels)], reels: [], expandedReels: [] };
    if (type === 'expand') this.landed.expandedReels = [...new Set(pickedCells(play).map(([, reel]) => reel))];
    if (type === 'booster' || type === 'multiplier') {
      for (const win of this.wins) {
        win.beforeMultipliersCents ??= win.winCents;
        win.winCents *= figure;
      }
    }

    if (!this.listsSteps()) return;
    const step: Step = { type, cells: pickedCells(play), totalCents: play.coins * this.coinCents };
    if (type === 'pay') step.cells = listed(play.winning);
    if (type === 'scatters') step.cells = listed(this.triggers);
    if (FIGURES[type]) step[FIGURES[type]] = figure;
    if (this.wins.length > this.winsInSteps) step.wins = [...this.wins.keys()].slice(this.winsInSteps);
    if (play.freeSpinsWon > 0) step.freeSpinsWon = play.freeSpinsWon;
    this.winsInSteps = this.wins.length;
    this.detail.stepBytes -= BYTES.step + BYTES.listedCell * Math.max(pickedCount, step.cells.length);
    const isUncovering = this.landed.expandedReels.length > 0 && READS_UNEXPANDED.includes(type);
    if (CHANGES_WINDOW.includes(type) || isUncovering) this.showWindow(play, step, !BEFORE_VALUES.includes(type));
    this.steps.push(step);
  }

  settled(play: Play): void {
    const { grid } = play;
    if (this.landed.reels.length === 0) this.landed.reels = rowsOf(grid, (cell) => grid.symbols[cell] as number);
    const step = this.steps.at(-1);
    if (step && this.listsSteps()) this.showWindow(play, step, true);
  }

  spinEnded({ freeSpinsWon, freeSpinsLeft, special }: Play, coins: number): void {
    const winCents = coins * this.coinCents;
    const isMerged = this.winCount > 1 && !this.listsWins();
    const wins = isMerged ? [{ line: 'all', cells: listed(this.won), winCents }] : within(winCents, this.wins);
    for (const step of this.steps) step.totalCents = Math.min(step.totalCents, winCents);
    this.windows.push({
      ...this.landed,
      wins,
      winCents,
      freeSpinsWon,
      triggerCells: listed(this.triggers),
      freeSpinsLeft,
      ...(special >= 0 && { special }),
      ...(this.listsSteps() && { steps: this.steps }),
    });
    [this.steps, this.wins] = [[], []];
    this.winCount = this.winsInSteps = this.freeSpinsWon = 0;
    this.won.clear();
    this.triggers.clear();
  }

  private showWindow(play: Play, step: Step, hasValues: boolean): void {
    const { grid } = play;
    const { valued, wilds, pays } = this.spinOf(play);
    step.reels = rowsOf(grid, (cell) => grid.symbols[cell] as number);
    this.detail.stepBytes -= BYTES.gridCell * grid.reels * step.reels.length;
    if (!hasValues || (valued | wilds) === 0) return;
    const values = rowsOf(grid, (cell) => {
      const symbol = grid.symbols[cell] as number;
      if (!hasBit(wilds, symbol)) return hasBit(valued, symbol) ? (grid.values[cell] as number) : null;
      return multiplierAt(grid, pays, cell) > 1 ? multiplierAt(grid, pays, cell) : null;
    });
    if (values.every((row) => row.every((value) => value === null))) return;
    step.values = values;
    this.detail.stepBytes -= 2 * BYTES.gridCell * grid.reels * values.length;
  }

  private spinOf({ isFree }: Play): Spin {
    return isFree ? this.slot.free : this.paid;
  }

  private listsWins(): boolean {
    return this.detail.wins >= 0 && this.detail.winBytes >= 0;
  }

  private listsSteps(): boolean {
    return this.detail.stepBytes >= 0 && this.listsWins();
  }
}

/** The maximum win cuts the last wins short, so that they still add up to what the spin pays. */
function within(winCents: number, wins: SlotWin[]): SlotWin[] {
  let left = winCents;
  for (const win of wins) {
    win.winCents = Math.min(win.winCents, left);
    if (win.beforeMultipliersCents) win.beforeMultipliersCents = Math.min(win.beforeMultipliersCents, winCents);
    left -= win.winCents;
  }
  return wins;
}
