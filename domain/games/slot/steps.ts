/** The steps of one spin, written down as the engine takes them. */
import {
  type Cell,
  type Detail,
  type Factor,
  type Step,
  type StepType,
  type Sum,
  type Suspense,
  waysOf,
} from '../shown.ts';
import type { Spin } from './compile.ts';
import type { Drawn } from './drawn.ts';
import { tumbleMultiplier } from './features/tumble.ts';
import { hasBit } from './grid.ts';
import { multiplierAt, type PayTable } from './pays/tables.ts';
import type { Play, WonBy } from './play.ts';
import { rowsOf } from './record.ts';

/** About what each takes as JSON. */
const BYTES = { step: 80, sum: 70, listedCell: 6, gridCell: 4, prize: 12 };

const CHANGES_WINDOW: StepType[] = ['land', 'mystery', 'expand', 'tumble', 'hold', 'respin'];

/** Their new cells get values only afterwards, in `settled`. */
const BEFORE_VALUES: StepType[] = ['land', 'mystery', 'tumble'];

/** A wild that has filled its reel no longer covers it for these. */
const READS_UNEXPANDED: StepType[] = ['booster', 'wheel', 'scatters', 'special'];

const FIGURES: Partial<Record<StepType, 'multiplier' | 'symbol' | 'respinsLeft'>> = {
  pay: 'multiplier',
  booster: 'multiplier',
  multiplier: 'multiplier',
  mystery: 'symbol',
  special: 'symbol',
  hold: 'respinsLeft',
  respin: 'respinsLeft',
};

export class SpinSteps {
  readonly steps: Step[] = [];
  /** Of the wins since the last step. */
  private sums: Sum[] = [];
  private spinMultiplier = 1;
  private hasExpanded = false;

  constructor(
    private readonly spin: Spin,
    private readonly coinCents: number,
    private readonly detail: Detail,
  ) {}

  /** `win` is its index among the spin's wins. The rest is as a `Watcher` is told. */
  win(play: Play, win: number, cells: Cell[], by: WonBy, table: number, count: number, coins: number): void {
    const own = coins / play.windowMultiplier;
    const isOfTable = by !== 'scatter' && by !== 'holdAndWin';
    const base = isOfTable ? ((this.spin.pays.tables[table] as PayTable).coins[count] as number) : own;
    // Under a maximum win, wilds may multiply past what a number holds exactly.
    const times = Math.min(Math.round(own / base), Number.MAX_SAFE_INTEGER);
    const factors: Factor[] = [factorOf(by, cells, times), { by: 'tumble', times: play.windowMultiplier }];
    this.sums.push({ win, baseCents: base * this.coinCents, factors: factors.filter(({ times }) => times > 1) });
    this.detail.stepBytes -= BYTES.sum;
  }

  step(play: Play, type: StepType, figure: number, cells: Cell[], suspense: Suspense[] = []): void {
    const step = this.add(play, type, cells, play.coins * this.coinCents);
    if (type === 'land') this.spinMultiplier = figure;
    if (type === 'land' || type === 'tumble' || type === 'booster') this.showRunning(play, step);
    if (type === 'expand') this.hasExpanded = true;
    if (FIGURES[type]) step[FIGURES[type]] = figure;
    if (this.sums.length > 0) [step.sums, this.sums] = [this.sums, []];
    if (play.freeSpinsWon > 0) step.freeSpinsWon = play.freeSpinsWon;
    if (suspense.length > 0) step.suspense = suspense;
    for (const { cells } of suspense) this.detail.stepBytes -= BYTES.listedCell * (4 + cells.length);
  }

  /** It comes before the step that pays its prize, so it adds nothing yet. */
  wheel(play: Play, cells: Cell[], of: 'coins' | 'freeSpins', { pairs }: Drawn, value: number): void {
    const unit = of === 'coins' ? this.coinCents : 1;
    const prizes = pairs.map(([prize, weight]): [number, number] => [prize * unit, weight]);
    const step = this.add(play, 'wheel', cells, this.steps.at(-1)?.totalCents ?? 0);
    step.wheel = { of: of === 'coins' ? 'cents' : of, prizes, won: value * unit };
    this.detail.stepBytes -= BYTES.prize * prizes.length;
  }

  settled(play: Play): void {
    this.showWindow(play, this.steps.at(-1) as Step, true);
  }

  private add(play: Play, type: StepType, cells: Cell[], totalCents: number): Step {
    const step: Step = { type, cells, totalCents };
    this.detail.stepBytes -= BYTES.step + BYTES.listedCell * cells.length;
    const isUncovering = this.hasExpanded && READS_UNEXPANDED.includes(type);
    if (CHANGES_WINDOW.includes(type) || isUncovering) this.showWindow(play, step, !BEFORE_VALUES.includes(type));
    this.steps.push(step);
    return step;
  }

  private showWindow(play: Play, step: Step, hasValues: boolean): void {
    const { grid } = play;
    const { valued, wilds, pays, holdAndWin } = this.spin;
    const symbolAt = (cell: number) => grid.symbols[cell] as number;
    step.reels = rowsOf(grid);
    const bytes = BYTES.gridCell * grid.reels * step.reels.length;
    this.detail.stepBytes -= bytes;
    if (!hasValues || (valued | wilds) === 0) return;

    const isCoin = (cell: number) => symbolAt(cell) === holdAndWin?.symbol;
    const cellCents = rowsOf(grid, (cell) => (isCoin(cell) ? (grid.values[cell] as number) * this.coinCents : null));
    const cellMultipliers = rowsOf(grid, (cell) => {
      if (hasBit(wilds, symbolAt(cell)))
        return multiplierAt(grid, pays, cell) > 1 ? multiplierAt(grid, pays, cell) : null;
      return hasBit(valued, symbolAt(cell)) && !isCoin(cell) ? (grid.values[cell] as number) : null;
    });
    for (const [name, rows] of [['cellCents', cellCents] as const, ['cellMultipliers', cellMultipliers] as const]) {
      if (rows.every((row) => row.every((value) => value === null))) continue;
      step[name] = rows;
      this.detail.stepBytes -= 2 * bytes;
    }
  }

  private showRunning({ windowsWon, boosterTotal, isFree }: Play, step: Step): void {
    const { tumble, booster } = this.spin;
    const running = {
      ...(this.spinMultiplier > 1 && { spin: this.spinMultiplier }),
      ...(tumble && tumbleMultiplier(tumble, windowsWon) > 1 && { tumble: tumbleMultiplier(tumble, windowsWon) }),
      ...(isFree && booster?.carries && boosterTotal > 1 && { booster: boosterTotal }),
    };
    if (Object.keys(running).length > 0) step.running = running;
  }
}

/** What makes a win pay `times` its table's entry. */
function factorOf(by: WonBy, cells: Cell[], times: number): Factor {
  if (by !== 'ways') return { by: by === 'special' ? 'lines' : 'wilds', times };
  return { by: times === waysOf(cells) ? 'ways' : 'waysWithWilds', times };
}
