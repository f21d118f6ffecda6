/**
 * The runs that are still alive after some reels, reduced to what they can yet pay. A run is a small number, and
 * two runs with the same future have the same number, which is what lets most partial windows merge.
 */
import { type Budget, COST, TooMuchWork } from './budget.ts';
import type { Column, Reels } from './columns.ts';
import {
  extendRun,
  extendWays,
  type LineRun,
  lineCoins,
  NO_RUN,
  type PlainSpin,
  startWays,
  type WaysRun,
  waysCoins,
} from './plain-spin.ts';

/** What a run does at each distinct column of its next reel. */
export interface RunStep {
  /** By how much its pay rises. */
  gains: Float64Array;
  /** The run that it becomes, or `DEAD`. */
  next: Int32Array;
}

export const DEAD = -1;

/** A run must fit one character of a key. */
const MAX_RUN = 0xffff;

export interface Runs {
  first: number[];
  /** By reel, then by run. */
  steps: RunStep[][];
}

/** Numbers each reel's runs by their steps. A run that can gain nothing more is dead. */
class RunNumbers {
  readonly steps: RunStep[][];
  private readonly known = new Map<string, number>();
  private readonly bySteps = new Map<string, number>();

  constructor(private readonly columns: Reels) {
    this.steps = columns.map(() => []);
  }

  /**
   * `name` tells runs apart before they are numbered. `caseOf` sorts a reel's columns into those that do the same
   * to the run, and `step` is asked once for each such case.
   */
  numberOf(
    reel: number,
    name: string,
    caseOf: (column: Column) => number,
    step: (column: Column) => [gain: number, next: number],
  ): number {
    const columns = this.columns[reel];
    if (!columns) return DEAD;
    const known = this.known.get(name);
    if (known !== undefined) return known;

    const cases = new Map<number, [number, number]>();
    const [gains, next] = [new Float64Array(columns.length), new Int32Array(columns.length)];
    for (const [index, column] of columns.entries()) {
      const result = cases.get(caseOf(column)) ?? step(column);
      cases.set(caseOf(column), result);
      [gains[index], next[index]] = result;
    }
    const number = [...cases.values()].some(([gain, run]) => gain !== 0 || run !== DEAD)
      ? this.add(reel, { gains, next })
      : DEAD;
    this.known.set(name, number);
    return number;
  }

  private add(reel: number, step: RunStep): number {
    const key = `${reel} ${step.gains.join()} ${step.next.join()}`;
    const number = this.bySteps.get(key) ?? (this.steps[reel] as RunStep[]).push(step) - 1;
    if (number > MAX_RUN) throw new TooMuchWork();
    this.bySteps.set(key, number);
    return number;
  }
}

/** `columns` has each reel's distinct columns. */
export function runsOf(spin: PlainSpin, columns: Reels, budget: Budget): Runs {
  const numbers = new RunNumbers(columns);

  function lineRun(line: number[], run: LineRun): number {
    const { wilds, symbol, length, hasWild } = run;
    const cellOf = ({ played }: Column) => played[line[length] ?? 0] ?? 0;
    return numbers.numberOf(length, `${line.slice(length)} ${wilds} ${symbol} ${hasWild}`, cellOf, (column) => {
      budget.spend(COST.runNumber * (columns[length]?.length ?? 0));
      const longer = extendRun(spin, run, cellOf(column));
      return longer ? [lineCoins(spin, longer) - lineCoins(spin, run), lineRun(line, longer)] : [0, DEAD];
    });
  }

  function waysRun(run: WaysRun): number {
    const caseOf = ({ played }: Column) =>
      played.reduce((sum, cell) => sum + (cell === run.symbol ? 1 : cell === spin.wild ? 16 : 0), 0);
    return numbers.numberOf(run.length, Object.values(run).join(), caseOf, (column) => {
      budget.spend(COST.runNumber * (columns[run.length]?.length ?? 0));
      const longer = extendWays(spin, run, column);
      return longer ? [waysCoins(spin, longer) - waysCoins(spin, run), waysRun(longer)] : [0, DEAD];
    });
  }

  const first =
    spin.lines === 'ways'
      ? spin.pays.map((_, symbol) => waysRun(startWays(symbol)))
      : spin.lines.map((line) => lineRun(line, NO_RUN));
  return { first: first.filter((run) => run !== DEAD), steps: numbers.steps };
}
