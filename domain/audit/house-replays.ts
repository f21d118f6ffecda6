import { commitOf } from '../commit.ts';
import { BookEvent, bookReducer, decideBook, type PrizeBook } from '../prize-book.ts';
import { publishRules, type Revision, RulesPublished, rulesReducer } from '../rules.ts';
import type { Bookings } from './bookings.ts';
import type { Replay } from './stream-check.ts';
import type { Survey } from './survey.ts';

export const rulesReplay: Replay<Revision, RulesPublished> = {
  schema: commitOf(RulesPublished),
  reducer: rulesReducer,
  decideAgain: ({ events: [published] }, current) =>
    published ? publishRules(current.revision, published.rules, current) : [],
};

export function bookReplay({ revisions }: Survey, bookings: Bookings): Replay<PrizeBook, BookEvent> {
  return {
    schema: commitOf(BookEvent),
    reducer: bookReducer,
    decideAgain({ events: [event] }, book) {
      if (!event) return [];
      if ('source' in event) return decideBook({ type: 'Book', booking: event }, book);
      if (!revisions.has(event.rules))
        return `${event.type}.rules: expected a published revision, found ${event.rules}.`;
      return decideBook(
        event.type === 'PrizesRestocked' ? { ...event, type: 'Restock' } : { ...event, type: 'Reset' },
        book,
      );
    },
    accept({ version, events: [event] }) {
      if (event && 'source' in event) bookings.addBooked(event, version);
    },
  };
}
