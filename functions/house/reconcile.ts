/** Brings the roster, the list of slots, the journal and its subscriptions in line with the log, a bounded step at a time. */

import { bookingFor } from '../../domain/booth/prize-book/decide.ts';
import type { Booking } from '../../domain/booth/prize-book/events.ts';
import type { AnyEvent } from '../../domain/events.ts';
import { playerIdOf, slotIdOf } from '../../domain/streams.ts';
import { BrokenView, DamagedLog } from '../core/faults.ts';
import type { Place } from '../core/log-table.ts';
import { checkedCommitFrom, DamagedCommit } from '../core/stored-item.ts';
import type { House } from './house.ts';

/** The phases run in this order. */
export type ReconcileProgress =
  | { phase: 'names'; after: string | null }
  | { phase: 'players' | 'bookings'; after: Place | null }
  | { phase: 'subscriptions' };

interface ReconcileStep {
  repaired: number;
  /** Commits that the table's stream had not brought to the journal. */
  journaled: number;
  /** What only a manager can settle. */
  conflicts: string[];
  next: ReconcileProgress | null;
}

/** At about five calls a row, a step takes a second or two of the gateway's thirty. */
const ROWS_PER_STEP = 50;
const ENTRIES_PER_STEP = 40;

export async function reconcileStep(
  house: House,
  progress: ReconcileProgress = { phase: 'names', after: null },
  signal?: AbortSignal,
): Promise<ReconcileStep> {
  switch (progress.phase) {
    case 'names': {
      const { repaired, next } = await house.roster.repairRows(progress.after, ROWS_PER_STEP, signal);
      return {
        ...nothing(),
        repaired,
        next: next === null ? { phase: 'players', after: null } : { phase: 'names', after: next },
      };
    }
    case 'players': {
      const { items, next } = await house.log.list('streams', progress.after, ROWS_PER_STEP);
      const { isComplete, ...step } = await repairStreams(
        house,
        items.map(({ stream }) => stream),
        signal,
      );
      return { ...step, next: isComplete ? { phase: next ? 'players' : 'bookings', after: next } : progress };
    }
    case 'bookings':
      return recordBookings(house, progress.after, signal);
    case 'subscriptions': {
      const { hasMore, errors } = await house.projections.stepSubscriptions(signal);
      for (const error of errors) if (!(error instanceof BrokenView)) throw error;
      if (hasMore) return { ...nothing(), next: progress };
      return { ...nothing(), conflicts: errors.map((error) => (error as BrokenView).message), next: null };
    }
  }
}

const nothing = (): Omit<ReconcileStep, 'next'> => ({ repaired: 0, journaled: 0, conflicts: [] });

/** Their roster rows, their rows in the list of slots, and their place in the journal. Repeat it until it is complete. */
export async function repairStreams(
  { log, roster, slotBook, projections }: House,
  streams: string[],
  signal?: AbortSignal,
): Promise<Omit<ReconcileStep, 'next'> & { isComplete: boolean }> {
  const heads = (await Promise.all(streams.map((stream) => log.newestItem(stream)))).filter((item) => item !== null);
  const { commits, isComplete } = await projections.writer.append(heads, {
    maxEntries: ENTRIES_PER_STEP,
    lagMs: null,
    signal,
  });
  const step = { ...nothing(), journaled: commits, isComplete };
  for (const stream of isComplete ? streams : []) {
    const [slot, id] = [slotIdOf(stream), playerIdOf(stream)];
    const nameDamage = (error: unknown) => {
      if (!(error instanceof DamagedLog)) throw error;
      step.conflicts.push(error.message);
    };
    if (slot && (await slotBook.repairList(slot).catch(nameDamage))) step.repaired++;
    const found = id && (await roster.repairPlayer(id, signal).catch(nameDamage));
    if (found === 'repaired') step.repaired++;
    if (found === 'taken') {
      step.conflicts.push(`Player ${id} lost their roster row, and another has taken the name. Remove one of the two.`);
    }
  }
  return step;
}

/** From the list of bookings and not from the journal, so it also finds what the prize book's subscription passed over. */
async function recordBookings(
  { log, bookkeeper }: House,
  after: Place | null,
  signal?: AbortSignal,
): Promise<ReconcileStep> {
  const { items, next } = await log.list('bookings', after, ROWS_PER_STEP);
  const [bookings, conflicts]: [Booking[], string[]] = [[], []];
  for (const item of items) {
    try {
      const booking = bookingFor(checkedCommitFrom<AnyEvent>(item));
      if (booking) bookings.push(booking);
    } catch (error) {
      if (!(error instanceof DamagedCommit)) throw error;
      conflicts.push(`${error.message} Its prize is not booked.`);
    }
  }
  const repaired = await bookkeeper.recordBookings(bookings, signal);
  if (repaired === null) return { ...nothing(), next: { phase: 'bookings', after } };
  return {
    ...nothing(),
    repaired,
    conflicts,
    next: next ? { phase: 'bookings', after: next } : { phase: 'subscriptions' },
  };
}
