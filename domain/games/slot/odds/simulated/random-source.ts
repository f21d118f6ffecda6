/** Draws for simulating. They are far quicker than the house's HMAC, and no good for play. */
import { MAX_REELS } from '../../fields.ts';
import type { Source } from '../../grid.ts';
import type { Choice, Stratum } from './strata.ts';

/** Scrambles 32 bits, so that each bit of the result depends on all of them. */
function mix(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return twice ^ (twice >>> 15);
}

/** Steps of the golden ratio visit every number, far apart. */
function next(counter: number): number {
  return (counter + 0x9e3779b9) | 0;
}

/** A counter, scrambled with a key. */
class Stream {
  key = 0;
  counter = 0;

  /** From 0 to under 1. */
  fraction(): number {
    this.counter = next(this.counter);
    return (mix(this.counter ^ this.key) >>> 0) * 2 ** -32;
  }
}

/**
 * Each round starts two streams afresh, one for its stops and one for its other draws.
 * So two games that are nearly alike play nearly the same rounds, and the tuner can see what a small change does.
 */
export class RandomSource implements Source {
  private readonly paidStops = new Int32Array(MAX_REELS);
  private paidStopsLeft = 0;
  private roundsKey = 0;
  private readonly stops = new Stream();
  private readonly values = new Stream();

  constructor(private readonly reels: number) {}

  /** The same numbers give the same rounds. */
  seed(...numbers: number[]): void {
    const keyOf = (use: number) => numbers.reduce((key, number) => mix(next(key) ^ mix(number)), use);
    [this.roundsKey, this.stops.key, this.values.key] = [keyOf(1), keyOf(2), keyOf(3)];
  }

  /** Chooses the paid spin's stops, each set of the stratum's as likely as another. */
  startRound(round: number, { choices: last }: Stratum): void {
    const { stops, values, paidStops } = this;
    stops.counter = values.counter = mix((this.roundsKey + round) | 0);
    let choices = last;
    for (let reel = this.reels - 1; reel >= 0; reel--) {
      // One number does for both: where it falls within the choice's share picks the stop.
      const share = stops.fraction();
      let choice = choices[0] as Choice;
      for (let index = 1; choice.to <= share; index++) choice = choices[index] as Choice;
      paidStops[reel] = choice.stops[((share - choice.from) * choice.stopsPerShare) | 0] as number;
      choices = choice.before;
    }
    this.paidStopsLeft = this.reels;
  }

  stop(n: number, reel: number): number {
    if (this.paidStopsLeft === 0) return (this.stops.fraction() * n) | 0;
    this.paidStopsLeft--;
    return this.paidStops[reel] as number;
  }

  value(n: number): number {
    return (this.values.fraction() * n) | 0;
  }
}
