/** Brings the roster and the prize book in line with the players' events, a bounded step at a time. */
import type { PlayerEvent } from '../../domain/player/events.ts';
import { playerIdOf } from '../../domain/streams.ts';
import { commitFrom } from '../store/entry.ts';
import type { Place } from '../store/log-table.ts';
import type { House } from './house.ts';

export type Progress =
  { phase: 'names'; after: string | null } | { phase: 'players' | 'bookings'; after: Place | null };

export interface Step {
  repaired: number;
  /** What only a manager can settle. */
  conflicts: string[];
  next: Progress | null;
}

/** At about five calls a row, a step takes a second or two of the gateway's thirty. */
const ROWS_PER_STEP = 50;

export async function reconcileStep(house: House, progress: Progress = { phase: 'names', after: null }): Promise<Step> {
  switch (progress.phase) {
    case 'names': {
      const { repaired, next } = await house.roster.mendRows(progress.after, ROWS_PER_STEP);
      return {
        repaired,
        conflicts: [],
        next: next === null ? { phase: 'players', after: null } : { phase: 'names', after: next },
      };
    }
    case 'players':
      return mendPlayers(house, progress.after);
    case 'bookings':
      return offerBookings(house, progress.after);
  }
}

async function mendPlayers({ log, roster }: House, after: Place | null): Promise<Step> {
  const { items, next } = await log.list('streams', after, ROWS_PER_STEP);
  const step: Step = { repaired: 0, conflicts: [], next: { phase: next ? 'players' : 'bookings', after: next } };
  for (const { stream } of items) {
    const id = playerIdOf(stream);
    const found = id && (await roster.mendPlayer(id));
    if (found === 'repaired') step.repaired++;
    if (found === 'taken') {
      step.conflicts.push(`Player ${id} lost their roster row, and another has taken the name. Remove one of the two.`);
    }
  }
  return step;
}

async function offerBookings({ log, bookkeeper }: House, after: Place | null): Promise<Step> {
  const { items, next } = await log.list('bookings', after, ROWS_PER_STEP);
  let repaired = 0;
  for (const item of items) if (await bookkeeper.offer(commitFrom<PlayerEvent>(item))) repaired++;
  return { repaired, conflicts: [], next: next && { phase: 'bookings', after: next } };
}
