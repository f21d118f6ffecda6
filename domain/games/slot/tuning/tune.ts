/** Brings a slot to a wanted return by changing the symbols at a few stops, within what `Guard` allows. */
import { compile } from '../compile.ts';
import type { SlotDefinition } from '../definition.ts';
import { exactReturns, newBudgets } from '../odds/exact/rounds.ts';
import type { Work } from '../odds/work.ts';
import { tuneBySimulation } from './by-simulation.ts';
import { exhaustiveSearch } from './exhaustive.ts';
import { Guard, type Locks, type StopChange } from './guard.ts';
import { guidedSearch } from './guided.ts';
import { EXACT_TOLERANCE, Search } from './search.ts';

export interface Tuned {
  /** If false, the other fields give the nearest that the search came. */
  reached: boolean;
  /** How near the target counts as reaching it, in points. */
  tolerance: number;
  /** Whether it is proved that no fewer changes reach the target. */
  isFewest: boolean;
  definition: SlotDefinition;
  rtpPercent: number;
  /** Null if the return is exact. */
  marginPercent: number | null;
  changes: StopChange[];
}

/** Throws `UnfitSlot` if the definition's own return is out of reach. */
export function* tuningWork(definition: SlotDefinition, target: number, locks: Locks = {}): Work<Tuned> {
  const guard = new Guard(definition, locks);
  const found = tuneExactly(definition, guard, target) ?? (yield* tuneBySimulation(guard, target));
  const changes = found.changes.toSorted((a, b) => +a.free - +b.free || a.reel - b.reel || a.stop - b.stop);
  return { ...found, changes, definition: guard.changed(changes) };
}

/** A guided search finds an answer. Then, as far as the work allows, every smaller set of changes is tried. */
function tuneExactly(definition: SlotDefinition, guard: Guard, target: number): Omit<Tuned, 'definition'> | null {
  const [slot, budgets] = [compile(definition), newBudgets()];
  const exact = exactReturns(slot, [slot.ordinary], budgets).get(slot.ordinary);
  if (!exact) return null;
  const stops = slot.ordinary.paid.strips.places + slot.free.strips.places;
  const addingUp = exact.free ? slot.mostFreeSpins ** 2 * (20 + 5 * exact.free.awards.length) : 0;
  const trialWork = 200_000 + 1500 * stops + addingUp + budgets[0].spent + budgets[1].spent;

  const search = new Search(guard, { changes: [], rtpPercent: exact.rtpPercent }, target, trialWork);
  guidedSearch(search);
  const ruledOut = exhaustiveSearch(search);
  const { best, isReached } = search;
  const isFewest = isReached && best.changes.length <= ruledOut + 1;
  return { ...best, marginPercent: null, reached: isReached, tolerance: EXACT_TOLERANCE, isFewest };
}
