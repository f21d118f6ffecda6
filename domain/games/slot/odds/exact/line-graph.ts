/**
 * A pay line, read one cell at a time. Beginnings that leave the same runs alive and the same best pay are one node, so
 * there are few. The graph depends on no strip and no line, and grows as it is walked.
 */
import type { Spin } from '../../compile.ts';
import { hasBit } from '../../grid.ts';
import { isBetter } from '../../pays/lines.ts';
import { combine, type PayTable } from '../../pays/tables.ts';
import { Budget, COST, LINE_GRAPH_WORK } from './budget.ts';

interface LinePay {
  table: number;
  length: number;
  coins: number;
}

interface Run {
  table: number;
  from: number;
  multiplier: number;
  hasOwn: boolean;
}

export interface LineNode {
  /** How many reels have been read. */
  reels: number;
  runs: Run[];
  best: LinePay;
  /** What the line pays, once no later cell can change that. */
  pays: LinePay[] | null;
  /** By kind of cell. */
  next: LineNode[];
}

const NO_PAY: LinePay = { table: 0, length: 0, coins: 0 };

export class LineGraph {
  readonly start: LineNode = { reels: 0, runs: [], best: NO_PAY, pays: null, next: [] };
  private readonly nodes = new Map<string, LineNode>();
  private readonly budget = new Budget(LINE_GRAPH_WORK);

  constructor(private readonly spin: Pick<Spin, 'pays' | 'direction' | 'heights'>) {}

  /** `kind` is the caller's number for this symbol with this multiplier. */
  after(node: LineNode, kind: number, symbol: number, multiplier: number): LineNode {
    node.next[kind] ??= this.read(node, symbol, multiplier);
    return node.next[kind];
  }

  private read({ reels: reel, runs: before, best }: LineNode, symbol: number, multiplier: number): LineNode {
    const { pays, direction, heights } = this.spin;
    const [fits, owns] = [pays.fits[symbol] as number, pays.owns[symbol] as number];
    const going = before.filter(({ table }) => hasBit(fits, table));
    const ended = before.filter(({ table, from }) => !hasBit(fits, table) && (direction !== 'both' || from === 0));
    for (const [table, { least }] of pays.tables.entries()) {
      // From both ends, only the whole of a run that reaches the last reel counts.
      const mayStart = reel === 0 || direction === 'adjacent' || (direction === 'both' && !going.some(isOf(table)));
      if (mayStart && hasBit(fits, table) && reel + least <= heights.length) {
        going.push({ table, from: reel, multiplier: 1, hasOwn: false });
      }
    }
    const runs = going.map((run) =>
      hasBit(owns, run.table)
        ? { ...run, hasOwn: true }
        : { ...run, multiplier: combine(pays.wildMultipliers, run.multiplier, multiplier) },
    );
    this.budget.spend(COST.lineNode + COST.lineRun * (before.length + runs.length));

    const node: LineNode = { reels: reel + 1, runs, best: this.bestOf(ended, reel, best), pays: null, next: [] };
    if (node.reels === heights.length || (runs.length === 0 && direction === 'left')) node.pays = this.paysOf(node);
    const parts = node.pays ?? [node.best, ...runs];
    const key = `${node.reels} ${node.pays === null} ${parts.map((part) => Object.values(part)).join(' ')}`;
    const known = this.nodes.get(key) ?? node;
    this.nodes.set(key, known);
    return known;
  }

  private bestOf(runs: Run[], end: number, soFar: LinePay): LinePay {
    return runs.reduce((best, { table, from, multiplier, hasOwn }) => {
      const length = end - from;
      const coins = hasOwn ? ((this.spin.pays.tables[table] as PayTable).coins[length] as number) * multiplier : 0;
      return isBetter(coins, length, best) ? { table, length, coins } : best;
    }, soFar);
  }

  private paysOf({ reels, runs, best }: LineNode): LinePay[] {
    if (this.spin.direction !== 'both') return [this.bestOf(runs, reels, best)];
    const whole = runs.filter(({ from }) => from === 0);
    const [left, right] = [this.bestOf(whole, reels, best), this.bestOf(runs, reels, NO_PAY)];
    if (left.length < reels && right.length < reels) return [left, right];
    return [isBetter(right.coins, right.length, left) ? right : left];
  }
}

const isOf = (table: number) => (run: Run) => run.table === table;
