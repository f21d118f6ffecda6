import { bookingFor } from '../booth/prize-book/decide.ts';
import type { Booking } from '../booth/prize-book/events.ts';
import { isInFuture } from '../core/clock.ts';
import { PRIZES_STREAM } from '../streams.ts';
import { differenceBetween, type Fault, shown } from './faults.ts';
import type { FirstPass } from './first-pass.ts';
import type { Passed } from './judge.ts';

const HOUR_MS = 60 * 60_000;

/**
 * A booking takes seconds. It is overdue once the book has gone on without it for an hour, or the house for a day.
 * The house gets longer because an export reads the book first, and play goes on while it reads the rest.
 */
const OVERDUE_MS = { book: HOUR_MS, house: 24 * HOUR_MS };

/** With the version and time of the book's commit that holds it, and whether its source may be still to come. */
type Booked = { booking: Booking; version: number; at: string; mayWait: boolean; message?: string };

const sourceOf = ({ source }: Booking) => `${shown(source.stream)} version ${source.version}`;

/** Compares the prize book with the players' own awards and hand-overs. It keeps only those that lack their other half. */
export class Bookings {
  matched = 0;
  /** Both by source. `isHeld`: it has the very time of the commit before, as happens while a stream is dated ahead. */
  private readonly due = new Map<string, { booking: Booking; isHeld: boolean }>();
  private readonly booked = new Map<string, Booked>();
  private readonly wrong: Booked[] = [];

  constructor(private readonly corrections: FirstPass['corrections']) {}

  /** Takes each commit that passed, with the time of its stream's commit before. */
  addCommit(commit: Passed, previousAt: string | undefined, mayWait: boolean): void {
    const { version, at, events } = commit;
    for (const booking of events.filter((event) => 'source' in event)) {
      const [source, booked] = [sourceOf(booking), { booking, version, at, mayWait }];
      if (this.booked.has(source)) this.wrong.push(booked);
      else this.booked.set(source, booked);
      this.match(source);
    }
    const booking = bookingFor(commit);
    if (booking) this.due.set(sourceOf(booking), { booking, isHeld: at === previousAt });
    if (booking) this.match(sourceOf(booking));
  }

  /** Each with whether it is only waiting. A stream with a fault was not read to its end, so its bookings are not judged. */
  *faults(lengthOf: (stream: string) => number, hasFault: (stream: string) => boolean): Generator<[Fault, boolean]> {
    for (const { booking, version, mayWait, message = unmatched(booking) } of [
      ...this.wrong,
      ...this.booked.values(),
    ]) {
      const { stream, version: named } = booking.source;
      if (!hasFault(stream)) yield [{ stream: PRIZES_STREAM, version, message }, mayWait && named > lengthOf(stream)];
    }
  }

  pending(hasFault: (stream: string) => boolean): Booking[] {
    return [...this.due.values()].flatMap(({ booking }) => (hasFault(booking.source.stream) ? [] : booking));
  }

  private match(source: string): void {
    const [due, booked] = [this.due.get(source), this.booked.get(source)];
    if (!due || !booked) return;
    for (const half of [this.due, this.booked]) half.delete(source);
    const { stream, version, at } = booked.booking.source;
    // An honest source is dated after its booking only if a wrong clock left the player's stream in the future.
    const mayBeAhead = due.isHeld || this.corrections.get(stream)?.some((correction) => correction.version > version);
    const early = `at: a booking cannot come before ${source}: expected ${at} or later, found ${booked.at}.`;
    const message =
      differenceBetween([due.booking], [booked.booking]) ?? (!mayBeAhead && isInFuture(at, booked.at) && early);
    if (message) this.wrong.push({ ...booked, message });
    else this.matched++;
  }
}

const unmatched = (booking: Booking) =>
  `${booking.type}: expected one booking for an award or hand-over at ${sourceOf(booking)}, found none there, or a second booking.`;

/** The first that the book should have by now. A time after `now` says only that a clock was wrong. */
export function overdueFault(pending: Booking[], heads: Map<string, Passed>, now: string | undefined): Fault[] {
  const msOf = (head?: Passed) => (!head || (now !== undefined && isInFuture(head.at, now)) ? 0 : Date.parse(head.at));
  const book = heads.get(PRIZES_STREAM);
  const houseMs = [...heads.values()].reduce((latest, head) => Math.max(latest, msOf(head)), 0);
  const lastMs = Math.max(msOf(book) - OVERDUE_MS.book, houseMs - OVERDUE_MS.house);
  const late = pending.find(({ source }) => Date.parse(source.at) < lastMs);
  if (!late) return [];
  const message = `${late.type}: expected a booking of ${sourceOf(late)} soon after ${late.source.at}, found none by ${new Date(houseMs).toISOString()}. If it was only missed, "reel-ledger reconcile" books it.`;
  return [{ stream: PRIZES_STREAM, version: (book?.version ?? 0) + 1, message }];
}
