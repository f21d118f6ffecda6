/**
 * The runs that are still alive after some reels, reduced to what they can yet pay. Each gets a small number, and two
 * runs with the same future have the same number, which is what lets most partial windows merge.
 */
import type { Spin } from '../../compile.ts';
import { hasBit, lowestBit } from '../../grid.ts';
import { type Budget, COST, TooMuchWork } from './budget.ts';
import { type Column, countIn, drawsOnlyStops, type Reels } from './columns.ts';

/** A pay line, or a symbol's ways, as far as it has been read. */
export interface Run {
  /** Runs with the same name have the same future. */
  name: string;
  length: number;
  coins: number;
  /** Sorts the next reel's columns into those that do the same to it. */
  caseOf(column: Column): number;
  /** The run with one more reel, or null if that reel ends it. */
  longer(column: Column): Run | null;
}

const isOneBit = (bits: number) => (bits & (bits - 1)) === 0;

/** The runs before any reel. Null unless the spin pays from the left, has one plain wild at most, and draws only stops. */
export function firstRunsOf(spin: Spin): Run[] | null {
  const { lines, direction, pays, wilds, values } = spin;
  const wild = wilds === 0 ? -1 : lowestBit(wilds);
  const wildMultiplier = values[wild]?.greatest ?? 1;
  const isPlain =
    drawsOnlyStops(spin) &&
    isOneBit(wilds) &&
    (pays.wildMultipliers === 'greatest' || wildMultiplier === 1) &&
    pays.tables.every(({ own, standIns }) => isOneBit(own) && standIns === (wilds & ~own)) &&
    new Set(pays.tables.map(({ own }) => own)).size === pays.tables.length;
  if (!isPlain) return null;
  const tables = values.map((_, symbol) => pays.tables.find(({ own }) => hasBit(own, symbol)));
  const coinsOf = (symbol: number, length: number) => tables[symbol]?.coins[length] ?? 0;

  /** It pays for its leading wilds, or for the run of its first other symbol, which is -1 until there is one. */
  function lineRun(line: number[], length = 0, leadingWilds = 0, symbol = -1, hasWild = false): Run {
    const cellOf = ({ played }: Column) => played[line[length] as number] as number;
    return {
      name: `${line.slice(length)} ${leadingWilds} ${symbol} ${hasWild}`,
      length,
      coins: Math.max(coinsOf(wild, leadingWilds), coinsOf(symbol, length) * (hasWild ? wildMultiplier : 1)),
      caseOf: cellOf,
      longer(column) {
        const cell = cellOf(column);
        if (cell === wild) return lineRun(line, length + 1, leadingWilds + Number(symbol < 0), symbol, true);
        return symbol < 0 || cell === symbol ? lineRun(line, length + 1, leadingWilds, cell, hasWild) : null;
      },
    };
  }

  function waysRun(symbol: number, length = 0, ways = 1, waysWithoutWild = 1): Run {
    return {
      name: `${symbol} ${length} ${ways} ${waysWithoutWild}`,
      length,
      coins: coinsOf(symbol, length) * (waysWithoutWild + (ways - waysWithoutWild) * wildMultiplier),
      caseOf: ({ played }) => countIn(played, 1 << symbol) + 16 * countIn(played, wilds),
      longer({ played }) {
        const own = countIn(played, 1 << symbol);
        const fitting = own + countIn(played, wilds);
        return fitting === 0 ? null : waysRun(symbol, length + 1, ways * fitting, waysWithoutWild * own);
      },
    };
  }

  if (lines === 'ways') return values.map((_, symbol) => waysRun(symbol));
  return Array.isArray(lines) && direction === 'left' ? lines.map((line) => lineRun(line)) : null;
}

/** What a run does at each distinct column of its next reel. */
export interface RunStep {
  /** By how much its pay rises. */
  gains: Float64Array;
  /** The number of the run that it becomes, or `DEAD`. */
  next: Int32Array;
}

/** Of a run that can gain nothing more. */
export const DEAD = -1;

/** A run's number must fit one character of a key. */
const MAX_RUN = 0xffff;

/** `reels` has each reel's distinct columns. `steps` is by reel, then by the run's number. */
export function numberRuns(firstRuns: Run[], reels: Reels, budget: Budget) {
  const steps: RunStep[][] = reels.map(() => []);
  const [byName, bySteps] = [new Map<string, number>(), new Map<string, number>()];

  function numberOf(run: Run): number {
    const columns = reels[run.length];
    if (!columns) return DEAD;
    if (!byName.has(run.name)) byName.set(run.name, numberOfStep(run.length, stepOf(run, columns)));
    return byName.get(run.name) as number;
  }

  function stepOf(run: Run, columns: Column[]): RunStep {
    const cases = new Map<number, [gain: number, next: number]>();
    const [gains, next] = [new Float64Array(columns.length), new Int32Array(columns.length)];
    for (const [index, column] of columns.entries()) {
      const key = run.caseOf(column);
      if (!cases.has(key)) {
        budget.spend(COST.runNumber * columns.length);
        const longer = run.longer(column);
        cases.set(key, longer ? [longer.coins - run.coins, numberOf(longer)] : [0, DEAD]);
      }
      [gains[index], next[index]] = cases.get(key) as [number, number];
    }
    return { gains, next };
  }

  function numberOfStep(reel: number, step: RunStep): number {
    if (step.gains.every((gain) => gain === 0) && step.next.every((run) => run === DEAD)) return DEAD;
    const key = `${reel} ${step.gains.join()} ${step.next.join()}`;
    const number = bySteps.get(key) ?? (steps[reel] as RunStep[]).push(step) - 1;
    if (number > MAX_RUN) throw new TooMuchWork();
    bySteps.set(key, number);
    return number;
  }

  return { first: firstRuns.map(numberOf).filter((run) => run !== DEAD), steps };
}
