/** The house's book of prizes: what players won and were handed, and what the house put on the shelf. */
import * as z from 'zod';
import type { Commit, Position, Reducer } from './commit.ts';
import { type Decision, Refusal } from './decision.ts';
import { count, instant, positive, prizeNumber, wholeNumber } from './fields.ts';
import { countOf, NO_PRIZES, PRIZES, type PrizeCounts, plus } from './games/prize.ts';
import type { PlayerEvent } from './player/events.ts';
import { prizeName, type Rules } from './rules.ts';
import { MAX_STREAM_COMMITS } from './streams.ts';

/** With the book's length limit, this keeps every count far below 2^53. */
const MAX_RESTOCK = 1_000_000;

export const restockQuantity = wholeNumber(-MAX_RESTOCK, MAX_RESTOCK).refine((quantity) => quantity !== 0, {
  error: 'must not be zero',
});

const Booking = z.strictObject({
  type: z.enum(['AwardBooked', 'RedemptionBooked']),
  prize: prizeNumber,
  source: z.strictObject({ stream: z.string(), version: positive, at: instant }),
});
export type Booking = z.infer<typeof Booking>;

/** `rules` is the revision that named the prizes at the time. */
export const BookEvent = z.discriminatedUnion('type', [
  Booking,
  z.strictObject({ type: z.literal('PrizesRestocked'), prize: prizeNumber, quantity: restockQuantity, rules: count }),
  z.strictObject({ type: z.literal('PrizeTotalsReset'), cleared: z.array(count).length(PRIZES.length), rules: count }),
]);
export type BookEvent = z.infer<typeof BookEvent>;

export interface PrizeBook {
  version: number;
  resetAt: string | null;
  /** Since the last reset. */
  awarded: PrizeCounts;
  awardedEver: PrizeCounts;
  redeemed: PrizeCounts;
  restocked: PrizeCounts;
}

export const bookReducer: Reducer<PrizeBook, BookEvent> = {
  initialState: {
    version: 0,
    resetAt: null,
    awarded: NO_PRIZES,
    awardedEver: NO_PRIZES,
    redeemed: NO_PRIZES,
    restocked: NO_PRIZES,
  },
  evolve: (book, event, position) => ({ ...book, version: position.version, ...changes(book, event, position) }),
};

function changes(book: PrizeBook, event: BookEvent, { at }: Position): Partial<PrizeBook> {
  switch (event.type) {
    case 'AwardBooked':
      return { awarded: plus(book.awarded, event.prize, 1), awardedEver: plus(book.awardedEver, event.prize, 1) };
    case 'RedemptionBooked':
      return { redeemed: plus(book.redeemed, event.prize, 1) };
    case 'PrizesRestocked':
      return { restocked: plus(book.restocked, event.prize, event.quantity) };
    case 'PrizeTotalsReset':
      return { awarded: NO_PRIZES, resetAt: at };
  }
}

export type BookCommand =
  | { type: 'Book'; booking: Booking }
  | { type: 'Restock'; prize: number; quantity: number; rules: number }
  | { type: 'Reset'; rules: number };

/** Stock never refuses anything: a prize that has run out is still won, and shows as owed. */
export function decideBook(command: BookCommand, book: PrizeBook): Decision<BookEvent> {
  if (book.version >= MAX_STREAM_COMMITS) {
    return new Refusal('limit_reached', `The prize book has reached its limit of ${MAX_STREAM_COMMITS} commits.`);
  }
  switch (command.type) {
    case 'Book':
      return [command.booking];
    case 'Restock':
      return [{ type: 'PrizesRestocked', prize: command.prize, quantity: command.quantity, rules: command.rules }];
    case 'Reset':
      return [{ type: 'PrizeTotalsReset', cleared: [...book.awarded], rules: command.rules }];
  }
}

/** What a player's commit adds to the book. No commit has more than one award or hand-over. */
export function bookingFor({
  stream,
  version,
  at,
  events,
}: Position & Pick<Commit<PlayerEvent>, 'events'>): Booking | null {
  for (const event of events) {
    if (event.type === 'PrizeAwarded' || event.type === 'PrizeRedeemed') {
      const type = event.type === 'PrizeAwarded' ? 'AwardBooked' : 'RedemptionBooked';
      return { type, prize: event.prize, source: { stream, version, at } };
    }
  }
  return null;
}

export function prizeTotals(book: PrizeBook, rules: Rules) {
  const prizes = PRIZES.map((prize) => {
    const awardedEver = countOf(book.awardedEver, prize);
    const onHand = countOf(book.restocked, prize) - countOf(book.redeemed, prize);
    const owed = awardedEver - countOf(book.redeemed, prize);
    const name = prizeName(prize, rules);
    return { prize, name, awarded: countOf(book.awarded, prize), awardedEver, onHand, owed, stock: onHand - owed };
  });
  return { resetAt: book.resetAt, prizes };
}
