/**
 * The search for a game whose return is simulated. It estimates what a stop of each symbol is worth, changes enough
 * stops to close the gap, and measures again. A measurement stops as soon as it is plainly off, so only the last is long.
 */
import type { SlotDefinition } from '../definition.ts';
import { Simulation } from '../odds/simulated/simulate.ts';
import type { Work } from '../odds/work.ts';
import { type Guard, type StopChange, unchangedStops } from './guard.ts';

/** In points of return. The whole of the 95% interval must lie this near the target. */
export const SIMULATED_TOLERANCE = 0.25;

/** All in about nanoseconds. */
const [TOTAL_WORK, FIRST_LOOK_WORK, WORTH_WORK] = [400_000_000_000, 300_000_000, 1_000_000_000];
const MOST_ATTEMPTS = 40;
const MOST_CHANGES_AT_ONCE = 60;

export interface Measured {
  changes: StopChange[];
  rtpPercent: number;
  marginPercent: number;
}

/** By `free`, then by symbol: about how many points one stop of it adds, compared with the commonest symbol. */
type Worths = Map<boolean, Map<string, number>>;

export class SimulatedSearch {
  private workLeft = TOTAL_WORK;
  /** Sets of changes that were measured. */
  private readonly tried = new Set<string>();

  constructor(
    private readonly guard: Guard,
    private readonly target: number,
  ) {}

  reaches({ rtpPercent, marginPercent }: Measured): boolean {
    return Math.abs(rtpPercent - this.target) + marginPercent <= SIMULATED_TOLERANCE;
  }

  /** Gives the nearest that it came. */
  *run(): Work<Measured> {
    const miss = ({ rtpPercent }: Measured) => Math.abs(rtpPercent - this.target);
    let best = yield* this.measure([]);
    let worths: Worths | undefined;
    // It shrinks after a step that went too far.
    let boldness = 1;
    for (let attempt = 0; attempt < MOST_ATTEMPTS && this.workLeft > 0 && !this.reaches(best); attempt++) {
      worths ??= yield* this.measureWorths(best);
      const changes = this.stepFrom(best.changes, boldness * (this.target - best.rtpPercent), worths, attempt);
      if (!changes) break;
      const next = yield* this.measure(changes);
      const isNearer = this.reaches(next) || miss(next) < miss(best);
      boldness = isNearer ? 1 : Math.max(boldness / 2, 0.25);
      if (isNearer) best = next;
    }
    return best;
  }

  private *measure(changes: StopChange[]): Work<Measured> {
    this.tried.add(JSON.stringify(changes));
    const task = `Measuring the game with ${changes.length} of its stops changed`;
    const simulation = yield* Simulation.plan(this.guard.changed(changes), undefined, 2 * FIRST_LOOK_WORK, task);
    yield* simulation.untilWork(FIRST_LOOK_WORK);
    for (; ; yield* simulation.untilWork(1.5 * simulation.sample.work)) {
      const measured = { changes, ...simulation.odds };
      const [miss, { work }] = [Math.abs(measured.rtpPercent - this.target), simulation.sample];
      const isOff = miss > 2 * measured.marginPercent && miss > 0.6 * SIMULATED_TOLERANCE;
      if (this.reaches(measured) || isOff || work > this.workLeft) {
        this.workLeft -= work;
        return measured;
      }
    }
  }

  /** It changes a stop on every reel at once, and plays the same rounds each time, so that the difference stands out. */
  private *measureWorths({ changes, rtpPercent }: Measured): Work<Worths> {
    const task = 'Measuring what each symbol is worth';
    const definition = this.guard.changed(changes);
    const first = yield* Simulation.plan(definition, undefined, WORTH_WORK, task);
    yield* first.untilWork(0);
    // A game that varies little needs few rounds.
    yield* first.untilWork(Math.min(WORTH_WORK, first.workFor(rtpPercent / 100 || 1)));
    const again = (changed: SlotDefinition) => new Simulation(changed, first.sample.plan, task);

    const worths: Worths = new Map();
    for (const free of [false, true]) {
      const strips = this.guard.strips.filter((strip) => strip.free === free);
      const countOf = (id: string) => strips.flatMap(({ stops }) => stops.filter((stop) => stop === id)).length;
      const [from, ...others] = [...new Set(strips.flatMap(({ open }) => open))].sort(
        (a, b) => countOf(b) - countOf(a),
      );
      if (from === undefined) continue;
      const ofSet = new Map([[from, 0]]);
      worths.set(free, ofSet);
      for (const to of others) {
        const probes = strips.flatMap((strip) => {
          const stop = strip.open.includes(to) ? unchangedStops(strip, changes).get(from)?.[0] : undefined;
          return stop === undefined ? [] : { free, reel: strip.reel, stop, from, to };
        });
        if (probes.length === 0) continue;
        const simulation = again(this.guard.changed([...changes, ...probes]));
        yield* simulation.untilBlocks(first.sample.blocks);
        this.workLeft -= simulation.sample.work;
        ofSet.set(to, (simulation.odds.rtpPercent - first.odds.rtpPercent) / probes.length);
      }
    }
    return worths;
  }

  /** More changes, estimated to add `gap` points. It goes round the reels, so that no one of them takes it all. */
  private stepFrom(before: StopChange[], gap: number, worths: Worths, attempt: number): StopChange[] | null {
    let [changes, left] = [before, gap];
    while (changes.length < before.length + MOST_CHANGES_AT_ONCE) {
      const isFirst = changes === before;
      const moves = this.movesFrom(changes, worths, attempt)
        .map(({ change, gain }) => ({ change, gain, miss: Math.abs(left - gain) }))
        // An estimate is rough, so the first move is made even if none seems to help.
        .filter(({ miss }) => isFirst || miss < Math.abs(left) - SIMULATED_TOLERANCE / 4);
      const onItsReel = ({ reel }: StopChange) => changes.filter((change) => change.reel === reel).length;
      const scoreOf = ({ change, miss }: (typeof moves)[number]) =>
        miss + (onItsReel(change) * SIMULATED_TOLERANCE) / 10;
      const move = moves
        .sort((a, b) => scoreOf(a) - scoreOf(b))
        .find(
          ({ change }) =>
            !this.tried.has(JSON.stringify([...changes, change])) && this.guard.admit([...changes, change]),
        );
      if (!move) break;
      [changes, left] = [[...changes, move.change], left - move.gain];
    }
    return changes === before ? null : changes;
  }

  private movesFrom(changes: StopChange[], worths: Worths, attempt: number) {
    return this.guard.strips.flatMap((strip) => {
      const { free, reel, open } = strip;
      const worthOf = (id: string) => worths.get(free)?.get(id) ?? Number.NaN;
      return [...unchangedStops(strip, changes)].flatMap(([from, stops]) => {
        const stop = stops[(attempt + changes.length) % stops.length] as number;
        const moves = open.map((to) => ({ change: { free, reel, stop, from, to }, gain: worthOf(to) - worthOf(from) }));
        return moves.filter(({ change, gain }) => change.to !== from && Number.isFinite(gain));
      });
    });
  }
}
