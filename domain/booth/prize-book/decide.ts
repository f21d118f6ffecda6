import type { Position } from '../../core/commit.ts';
import type { AnyEvent } from '../../events.ts';
import { type Decision, Refusal } from '../../refusals.ts';
import { isFull, MAX_STREAM_COMMITS } from '../../streams.ts';
import type { BookEvent, Booking } from './events.ts';
import type { PrizeBook } from './state.ts';

/** At about 140 bytes each. */
export const MAX_BOOKINGS_PER_COMMIT = 100;

export type BookCommand =
  | { type: 'Book'; bookings: Booking[] }
  | { type: 'Restock'; prize: number; quantity: number; revision: number }
  | { type: 'Reset'; revision: number };

/** Stock never refuses anything: a prize that has run out is still won, and shows as owed. */
export function decideBook(command: BookCommand, book: PrizeBook): Decision<BookEvent> {
  if (isFull(book)) {
    return new Refusal(
      'limit_reached',
      `The prize book has reached its limit of ${MAX_STREAM_COMMITS} commits, or their size.`,
    );
  }
  switch (command.type) {
    case 'Book':
      return command.bookings;
    case 'Restock':
      return [{ type: 'PrizesRestocked', prize: command.prize, quantity: command.quantity, rules: command.revision }];
    case 'Reset':
      return [{ type: 'PrizeTotalsReset', cleared: [...book.awarded], rules: command.revision }];
  }
}

/** What a player's commit adds to the book. No commit has more than one award or hand-over. */
export function bookingFor({ stream, version, at, events }: Position & { events: AnyEvent[] }): Booking | null {
  const event = events.find((some) => some.type === 'PrizeAwarded' || some.type === 'PrizeRedeemed');
  if (!event) return null;
  const type = event.type === 'PrizeAwarded' ? 'AwardBooked' : 'RedemptionBooked';
  const substitute = 'instead' in event && { instead: event.instead };
  return { type, prize: event.prize, ...substitute, source: { stream, version, at } };
}
