import { sum } from '../../sum.ts';
import { type MaybeDrawn, valuesOf } from './fields.ts';

/** A value of a definition that may be drawn, ready for play. */
export class Drawn {
  readonly pairs: [value: number, weight: number][];
  /** The sum of the weights. */
  readonly total: number;
  readonly isPlain: boolean;
  readonly greatest: number;
  /** The pairs again, flat, for drawing. */
  private readonly flat: Int32Array;

  constructor(given: MaybeDrawn<number>) {
    this.isPlain = !Array.isArray(given);
    this.pairs = Array.isArray(given) ? given : [[given, 1]];
    this.total = sum(this.pairs.map(([, weight]) => weight));
    this.greatest = Math.max(...valuesOf(given));
    this.flat = Int32Array.from(this.pairs.flat());
  }

  /** Gives indexes into `ids`. */
  static ofSymbols(given: MaybeDrawn<string>, ids: string[]): Drawn {
    return new Drawn(
      Array.isArray(given) ? given.map(([id, weight]) => [ids.indexOf(id), weight]) : ids.indexOf(given),
    );
  }

  /** By value, since a list may give one twice. */
  get weights(): Map<number, number> {
    const weights = new Map<number, number>();
    for (const [value, weight] of this.pairs) weights.set(value, (weights.get(value) ?? 0) + weight);
    return weights;
  }

  /** The value for a draw below `total`. */
  at(draw: number): number {
    let at = 0;
    for (let rest = draw; rest >= (this.flat[at + 1] as number); at += 2) rest -= this.flat[at + 1] as number;
    return this.flat[at] as number;
  }
}

export const greatestOf = (some: Drawn[]) => Math.max(0, ...some.map(({ greatest }) => greatest));
