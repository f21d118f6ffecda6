/**
 * The writes that arrive together share one transaction, and so one sync of the disk. Each is made only when its group
 * is committed, so no read ever sees a write that could still be lost.
 */
import { setImmediate } from 'node:timers/promises';
import type { DatabaseSyncInstance } from '@photostructure/sqlite';

/** A group waits at most this many turns of the event loop, so that steady writes cannot hold it open. */
const MAX_TURNS = 16;

/** Both hear of a group before its writers do. */
interface GroupListeners {
  /** `count` is how many groups the database has ever committed. */
  onCommitted(count: number): void;
  onFailed(error: unknown): void;
}

export class GroupCommit {
  private readonly waiting: (() => unknown)[] = [];
  private results: Promise<unknown[]> = Promise.resolve([]);
  private readonly countGroup = this.db.prepare('UPDATE writes SET count = count + 1 RETURNING count');

  constructor(
    private readonly db: DatabaseSyncInstance,
    private readonly listeners: GroupListeners,
  ) {}

  /** If the group fails, none of it is stored, and the next group starts afresh. */
  async commit<Result>(change: () => Result): Promise<Result> {
    const place = this.waiting.push(change) - 1;
    if (place === 0) this.results = this.gathered().then(() => this.commitWaiting());
    return (await this.results)[place] as Result;
  }

  async finished(): Promise<void> {
    await Promise.allSettled([this.results]);
  }

  /** Waits until a turn of the event loop brings no more writes, which on a slow disk saves many syncs. */
  private async gathered(): Promise<void> {
    // Only the next turn reads the sockets again.
    await setImmediate();
    for (let turns = 0, before = 0; turns < MAX_TURNS && this.waiting.length > before; turns++) {
      before = this.waiting.length;
      await setImmediate();
    }
  }

  private commitWaiting(): unknown[] {
    const changes = this.waiting.splice(0);
    let results: unknown[];
    let count: number;
    try {
      this.db.exec('BEGIN IMMEDIATE');
      results = changes.map((change) => change());
      count = this.countGroup.all()[0].count;
      this.db.exec('COMMIT');
    } catch (error) {
      // SQLite has rolled back by itself after some errors, such as a full disk.
      if (this.db.isTransaction) this.db.exec('ROLLBACK');
      this.listeners.onFailed(error);
      throw error;
    }
    this.listeners.onCommitted(count);
    return results;
  }
}
