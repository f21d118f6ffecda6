import type { Commit } from '../../domain/commit.ts';
import { Refusal } from '../../domain/decision.ts';
import type { PlayerEvent } from '../../domain/player/events.ts';
import { type BookCommand, type BookEvent, bookingFor, decideBook, type PrizeBook } from '../../domain/prize-book.ts';
import { PRIZES_STREAM } from '../../domain/streams.ts';
import { HouseFault } from '../house-fault.ts';
import type { Runtime } from '../runtime.ts';
import type { LogTable } from '../store/log-table.ts';
import { type CommandRequest, fingerprintOf } from '../store/request.ts';
import { BOOK } from '../store/snapshots.ts';
import { type Outcome, StreamStore } from '../store/stream-store.ts';

/** Keeps the prize book. No spin waits for it: awards reach it through the table's stream. */
export class Bookkeeper {
  private readonly store: StreamStore<PrizeBook, BookEvent>;

  constructor(log: LogTable, runtime: Runtime) {
    this.store = new StreamStore(BOOK, log, runtime);
  }

  read(): Promise<PrizeBook> {
    return this.store.read(PRIZES_STREAM);
  }

  send(request: CommandRequest, command: BookCommand): Promise<Outcome<PrizeBook, BookEvent>> {
    return this.store.execute(PRIZES_STREAM, request, (book) => decideBook(command, book));
  }

  /**
   * Books a player's award or hand-over. It is an ordinary command whose key is its source, so offering
   * a commit twice or out of order is harmless. True if the book did not have it yet.
   */
  async offer(commit: Commit<PlayerEvent>): Promise<boolean> {
    const booking = bookingFor(commit);
    if (!booking) return false;
    const key = `${commit.stream}:${commit.version}`;
    const request = { actor: 'projector', origin: 'projector', key, fingerprint: fingerprintOf(booking) } as const;
    const outcome = await this.send(request, { type: 'Book', booking });
    if (outcome instanceof Refusal) throw new HouseFault(`${key} cannot be booked: ${outcome.code}.`);
    return !outcome.replayed;
  }
}
