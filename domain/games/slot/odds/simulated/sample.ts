/** The blocks of a simulation so far, and any figure from them with its margin. */
import { sum } from '../../../../sum.ts';
import { type Offer, offerOf, type Slot } from '../../compile.ts';
import type { Figure } from '../figures.ts';
import { addAll } from '../tally.ts';
import type { Block, Plan } from './blocks.ts';

/** Blocks are added into this many heaps in turn, so that a long simulation needs no more memory than a short one. */
const HEAPS = 256;

/** A figure in terms of a `Tally`'s sums for an average round. */
export type Formula = (mean: (at: number) => number) => number;

export class Sample {
  blocks = 0;
  work = 0;
  /** The highest coins of a paid spin and of a free spin. */
  tops = [0, 0];
  /** The sum of the blocks' means. */
  total = new Float64Array();
  private readonly heaps: { sums: Float64Array; blocks: number }[] = [];
  readonly offer: Offer;

  constructor(
    readonly slot: Slot,
    readonly plan: Plan,
  ) {
    this.offer = offerOf(slot, plan.buy);
  }

  get rounds(): number {
    return this.blocks * sum(this.plan.rounds);
  }

  /** In the order of their numbers, since a sum of floats depends on its order. */
  add({ means, tops, work }: Block): void {
    if (this.blocks === 0) this.total = new Float64Array(means.length);
    const heap = this.heaps[this.blocks % HEAPS] ?? { sums: new Float64Array(means.length), blocks: 0 };
    this.heaps[this.blocks++ % HEAPS] = heap;
    heap.blocks++;
    addAll(heap.sums, means);
    addAll(this.total, means);
    this.tops = this.tops.map((top, kind) => Math.max(top, tops[kind] as number));
    this.work += work;
  }

  mean(at: number): number {
    return (this.total[at] as number) / this.blocks;
  }

  /** The margin comes from how far each heap pulls the figure, and from Student's t. */
  estimate(formula: Formula): Figure & { margin: number } {
    const value = formula((at) => this.mean(at));
    let squares = 0;
    for (const { sums, blocks } of this.heaps) {
      const pulled = formula((at) => this.mean(at) + ((sums[at] as number) - blocks * this.mean(at)) / this.blocks);
      squares += (pulled - value) * (pulled - value);
    }
    const free = this.heaps.length - 1;
    const t = 1.96 + (2.38 + (2.8 + 2.6 / free) / free) / free;
    return { value, margin: t * Math.sqrt((squares * (free + 1)) / free) };
  }

  /** In percent of the stake. */
  returnOf(coins: Formula) {
    return this.estimate((mean) => (100 * coins(mean)) / this.offer.costCoins);
  }

  /** In percent. Something that no round had may still have a chance of up to three of the sample's heaviest rounds. */
  chance(at: number): Figure {
    if (this.mean(at) === 0) return { value: 0, margin: (300 * this.plan.heaviest) / this.blocks };
    return this.estimate((mean) => 100 * mean(at));
  }
}
