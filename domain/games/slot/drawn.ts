import type { MaybeDrawn } from './fields.ts';

/** A value of a definition that may be drawn, ready for play. */
export class Drawn {
  readonly pairs: [value: number, weight: number][];
  /** The sum of the weights. */
  readonly total: number;
  readonly isPlain: boolean;
  readonly greatest: number;
  private readonly values: Int32Array;
  private readonly runningSums: Int32Array;

  constructor(given: MaybeDrawn<number>) {
    this.isPlain = !Array.isArray(given);
    this.pairs = Array.isArray(given) ? given : [[given, 1]];
    this.values = Int32Array.from(this.pairs, ([value]) => value);
    this.runningSums = new Int32Array(this.pairs.length);
    let total = 0;
    for (const [index, [, weight]] of this.pairs.entries()) {
      total += weight;
      this.runningSums[index] = total;
    }
    this.total = total;
    this.greatest = Math.max(...this.values);
  }

  /** Gives indexes into `ids`. */
  static ofSymbols(given: MaybeDrawn<string>, ids: string[]): Drawn {
    return new Drawn(
      Array.isArray(given) ? given.map(([id, weight]) => [ids.indexOf(id), weight]) : ids.indexOf(given),
    );
  }

  /** The value for a draw below `total`. */
  at(draw: number): number {
    let index = 0;
    while ((this.runningSums[index] as number) <= draw) index++;
    return this.values[index] as number;
  }
}

export const greatestOf = (some: Drawn[]) => Math.max(0, ...some.map(({ greatest }) => greatest));
