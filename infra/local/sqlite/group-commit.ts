/**
 * The writes that arrive together share one transaction, and so one sync of the disk. Each is made only when its group
 * is committed, so no read ever sees a write that could still be lost.
 */
import { setImmediate } from 'node:timers/promises';
import type { DatabaseSyncInstance } from '@photostructure/sqlite';

export class GroupCommit {
  private waiting: (() => unknown)[] = [];
  private results: Promise<unknown[]> = Promise.resolve([]);
  private readonly countWrite;

  /** `onEnd` hears how many groups the database has ever committed, or why this one failed, before its writers do. */
  constructor(
    private readonly db: DatabaseSyncInstance,
    private readonly onEnd: (result: number | Error) => void,
  ) {
    this.countWrite = db.prepare('UPDATE writes SET count = count + 1 RETURNING count');
  }

  /** If the group fails, none of it is stored, and the next group starts afresh. */
  async commit<Result>(change: () => Result): Promise<Result> {
    const place = this.waiting.push(change) - 1;
    if (place === 0) this.results = setImmediate().then(() => this.commitWaiting());
    return (await this.results)[place] as Result;
  }

  async finished(): Promise<void> {
    await Promise.allSettled([this.results]);
  }

  private commitWaiting(): unknown[] {
    const changes = this.waiting.splice(0);
    try {
      this.db.exec('BEGIN IMMEDIATE');
      const results = changes.map((change) => change());
      const [{ count }] = this.countWrite.all();
      this.db.exec('COMMIT');
      this.onEnd(count);
      return results;
    } catch (error) {
      // SQLite has rolled back by itself after some errors, such as a full disk.
      if (this.db.isTransaction) this.db.exec('ROLLBACK');
      this.onEnd(error as Error);
      throw error;
    }
  }
}
