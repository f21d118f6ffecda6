/** Keeps the prize book. No spin waits for it: it follows the journal. */
import { Refusal } from '../../domain/ledger/decision.ts';
import { type BookCommand, bookingFor, decideBook, MAX_BOOKINGS_PER_COMMIT } from '../../domain/prize-book/decide.ts';
import type { BookEvent, Booking } from '../../domain/prize-book/events.ts';
import type { PrizeBook } from '../../domain/prize-book/state.ts';
import { PRIZES_STREAM } from '../../domain/streams.ts';
import { HouseFault } from '../house-fault.ts';
import type { Follower, LoadedEntry } from '../journal/followers.ts';
import type { Runtime } from '../runtime.ts';
import { BOOK } from '../store/codecs/prize-book.ts';
import type { DerivedTable } from '../store/derived-table.ts';
import type { LogTable } from '../store/log-table.ts';
import { type CommandRequest, fingerprintOf } from '../store/request.ts';
import { type Outcome, StreamStore } from '../store/stream-store.ts';
import { BookedSources, sourceOf } from './booked-sources.ts';

/** Each race that is lost was won by another instance, so the book as a whole always moves on. */
const MAX_LOST_RACES = 20;

const BOOKED_MEANWHILE = new Refusal('nothing_to_redeem', 'Another instance has just booked one of these.');

export class Bookkeeper implements Follower {
  readonly name = 'prize-book';
  private readonly store: StreamStore<PrizeBook, BookEvent>;
  private readonly booked: BookedSources;

  constructor(log: LogTable, derived: DerivedTable, runtime: Runtime) {
    this.store = new StreamStore(BOOK, log, runtime);
    this.booked = new BookedSources(log, derived);
  }

  read(): Promise<PrizeBook> {
    return this.store.read(PRIZES_STREAM);
  }

  send(request: CommandRequest, command: BookCommand): Promise<Outcome<PrizeBook, BookEvent>> {
    return this.store.execute(PRIZES_STREAM, request, (book) => decideBook(command, book));
  }

  async handle(entries: LoadedEntry[], signal?: AbortSignal): Promise<boolean> {
    const bookings = entries.flatMap(({ commits }) => commits.flatMap((commit) => bookingFor(commit) ?? []));
    return (await this.recordBookings(bookings, signal)) !== null;
  }

  /**
   * Books those that the book does not have yet, and gives their number. They may come twice or in any order. Null if
   * the index of what is booked is still catching up, and the call must be repeated.
   */
  async recordBookings(candidates: Booking[], signal?: AbortSignal): Promise<number | null> {
    let [waiting, recorded, lostRaces] = [candidates, 0, 0];
    while (waiting.length > 0) {
      const indexedVersion = await this.booked.catchUp();
      if (indexedVersion === null) return null;
      waiting = await this.booked.missingOf(waiting);
      const bookings = waiting.slice(0, MAX_BOOKINGS_PER_COMMIT);
      if (await this.append(bookings, indexedVersion, signal)) {
        [waiting, recorded] = [waiting.slice(bookings.length), recorded + bookings.length];
      } else if (++lostRaces > MAX_LOST_RACES) {
        throw new HouseFault('Too many instances are booking the same prizes at once.');
      }
    }
    return recorded;
  }

  /** False if another instance has booked one of them since that version of the book. */
  private async append(bookings: Booking[], indexedVersion: number, signal?: AbortSignal): Promise<boolean> {
    const [first] = bookings;
    if (!first) return true;
    const key = `${sourceOf(first)}+${bookings.length}`;
    const request = {
      actor: 'projector',
      origin: 'projector',
      key,
      fingerprint: fingerprintOf(bookings),
      signal,
    } as const;
    const outcome = await this.store.execute(PRIZES_STREAM, request, async (book) => {
      const since = await this.booked.sourcesBetween(indexedVersion, book.version);
      if (bookings.some((booking) => since.has(sourceOf(booking)))) return BOOKED_MEANWHILE;
      return decideBook({ type: 'Book', bookings }, book);
    });
    if (!(outcome instanceof Refusal)) return !outcome.replayed;
    if (outcome.code === 'limit_reached') throw new HouseFault(`${key} cannot be booked. ${outcome.detail}`);
    return false;
  }
}
