/**
 * The search for a game whose return is simulated. It tries single changes, makes those whose gains add up to the gap,
 * and measures again. Every measurement plays the same rounds, so the difference between two is surer than either. The
 * strata stay the same too, since no scatter, booster or coin moves.
 */

import { sum } from '../../../sum.ts';
import type { Plan } from '../odds/simulated/blocks.ts';
import { RandomSource } from '../odds/simulated/random-source.ts';
import { Simulation } from '../odds/simulated/simulate.ts';
import type { Work } from '../odds/work.ts';
import { type Guard, isAtStop, type Move, type StopChange, unchangedStops } from './guard.ts';
import type { Trial } from './search.ts';

/** In points of return. The whole of the 95% interval must lie this near the target. */
export const SIMULATED_TOLERANCE = 0.25;

/** In about nanoseconds: for the whole search, and at most for trying one change. */
const [TOTAL_WORK, TRY_WORK] = [400_000_000_000, 700_000_000];
const FIRST_BLOCKS = 20;
const TRIES_AT_ONCE = 32;
const MOST_STEPS = 30;

type Measured = Trial & { marginPercent: number };

const gainOf = (moves: Move[]) => sum(moves.map(({ gain }) => gain));

/** Gives the nearest that it came. */
export function* tuneBySimulation(guard: Guard, target: number) {
  const { sample } = yield* Simulation.plan(guard.changed([]), undefined, TRY_WORK, 'Measuring the game');
  const search = new SimulatedSearch(guard, target, sample.plan);
  const best = yield* search.run();
  const reached = search.reaches(best);
  return { ...best, reached, tolerance: SIMULATED_TOLERANCE, isFewest: reached && best.changes.length === 0 };
}

class SimulatedSearch {
  private workLeft = TOTAL_WORK;
  /** Those that were tried and are not made yet. */
  private moves: Move[] = [];
  private readonly random = new RandomSource(0);

  constructor(
    private readonly guard: Guard,
    private readonly target: number,
    private readonly plan: Plan,
  ) {
    this.random.seed(plan.seed);
  }

  reaches(measured: Measured): boolean {
    return this.miss(measured) + measured.marginPercent <= SIMULATED_TOLERANCE;
  }

  private miss({ rtpPercent }: Measured): number {
    return Math.abs(rtpPercent - this.target);
  }

  *run(): Work<Measured> {
    let best = yield* this.measure([]);
    for (let step = 0; step < MOST_STEPS && this.workLeft > 0 && !this.reaches(best); step++) {
      const gap = this.target - best.rtpPercent;
      const isShort = Math.abs(gap - gainOf(this.chosen(best, gap))) > Math.max(0.1, Math.abs(gap) / 3);
      // The paid spin's strips go first, since the buys depend most on the free spins'.
      if (isShort) yield* this.tryChanges(best, step > 0);
      const chosen = this.chosen(best, gap);
      if (chosen.length === 0) continue;

      const next = yield* this.measure([...best.changes, ...chosen.map(({ change }) => change)]);
      if (this.reaches(next) || this.miss(next) < this.miss(best)) best = next;
      else {
        const error = next.rtpPercent - best.rtpPercent - gainOf(chosen);
        for (const move of chosen) move.gain += error / chosen.length;
      }
    }
    return best;
  }

  /** It stops as soon as the game is plainly off the target, so only the last measurement is long. */
  private *measure(changes: StopChange[]): Work<Measured> {
    const simulation = this.simulation(changes, `Measuring the game with ${changes.length} of its stops changed`);
    for (let blocks = FIRST_BLOCKS; ; blocks = Math.ceil(1.3 * blocks)) {
      yield* simulation.untilBlocks(blocks);
      const measured = { changes, ...simulation.odds };
      const isOff = this.miss(measured) > Math.max(2.5 * measured.marginPercent, 0.6 * SIMULATED_TOLERANCE);
      if (this.reaches(measured) || isOff || simulation.sample.work > this.workLeft) {
        this.workLeft -= simulation.sample.work;
        return measured;
      }
    }
  }

  private *tryChanges(best: Measured, withFreeSpins: boolean): Work<void> {
    const before = this.simulation(best.changes, 'Measuring the game again');
    yield* before.untilBlocks(FIRST_BLOCKS);
    // A game that varies little, or is far off, needs few rounds.
    yield* before.untilWork(Math.min(TRY_WORK, before.workFor(Math.max(0.7, this.miss(best) / 8))));
    const paid = this.guard.strips.filter(({ free }) => !free);
    const strips = withFreeSpins || paid.length === 0 ? this.guard.strips : paid;
    const pick = <Item>(items: Item[]) => items[this.random.value(items.length)];

    for (let tries = 0; tries < TRIES_AT_ONCE && strips.length > 0; tries++) {
      const strip = strips[tries % strips.length] as (typeof strips)[number];
      const [from, stops] = pick([...unchangedStops(strip, best.changes)]) ?? [];
      const [to, stop] = [pick(strip.open.filter((id) => id !== from)), pick(stops ?? [])];
      if (from === undefined || to === undefined || stop === undefined) continue;
      const change = { free: strip.free, reel: strip.reel, stop, from, to };
      const isKnown = this.moves.some((move) => isAtStop(move.change, change) && move.change.to === to);
      if (isKnown || !this.guard.admit([...best.changes, change])) continue;
      const after = this.simulation([...best.changes, change], `Trying ${to} for ${from} on reel ${strip.reel + 1}`);
      yield* after.untilBlocks(before.sample.blocks);
      this.workLeft -= after.sample.work;
      this.moves.push({ change, gain: after.odds.rtpPercent - before.odds.rtpPercent });
    }
  }

  /** Few moves whose gains come near the gap. */
  private chosen({ changes: made }: Measured, gap: number): Move[] {
    const chosen: Move[] = [];
    for (let left = gap; ; left = gap - gainOf(chosen)) {
      const changes = [...made, ...chosen.map(({ change }) => change)];
      const missOf = ({ gain }: Move) => Math.abs(left - gain);
      const move = this.moves
        .filter((move) => missOf(move) < Math.abs(left) - 0.05 && !changes.some((it) => isAtStop(it, move.change)))
        .sort((a, b) => missOf(a) - missOf(b))
        .find(({ change }) => this.guard.admit([...changes, change]));
      if (!move) return chosen;
      chosen.push(move);
    }
  }

  private simulation(changes: StopChange[], task: string): Simulation {
    return new Simulation(this.guard.changed(changes), this.plan, task);
  }
}
