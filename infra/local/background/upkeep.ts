/**
 * The background work of a local house. On AWS the table's stream outlives a crash, and a schedule moves on the
 * subscriptions that are behind. Here stream records live in memory, so each commit also leaves a row in the outbox. A row
 * stays until its stream is in the journal and on the roster, and so a start after a crash is like any other round.
 */
import { setImmediate, setTimeout } from 'node:timers/promises';
import { counted } from '../../../domain/counted.ts';
import type { House } from '../../../functions/house/house.ts';
import { repairStreams } from '../../../functions/house/reconcile.ts';
import type { LocalDatabase, Outbox } from '../database/local-database.ts';
import type { UnderWay } from '../under-way.ts';
import type { StreamFeed } from './stream-feed.ts';

const ROUND_EVERY_MS = 5000;

/** Long enough that a fault which stays does not fill the terminal. */
const RETRY_AFTER_MS = 60_000;

const STREAMS_PER_STEP = 50;

interface UpkeepParts {
  house: House;
  database: LocalDatabase;
  feed: StreamFeed;
  requests: UnderWay;
  notify(message: string): void;
}

export class Upkeep {
  private readonly stopping = new AbortController();
  private stopByMs: number | null = null;
  private lastRound: Promise<unknown> = Promise.resolve();
  /** While it is true, the person who runs the house is waiting to hear what catching up did. */
  private isBehind = false;
  private readonly tally = { repaired: 0, journaled: 0 };

  constructor(private readonly parts: UpkeepParts) {}

  /** True if the last run left work undone. */
  async start(): Promise<boolean> {
    const { streams, names } = await this.parts.database.readOutbox();
    this.isBehind = streams.length + names.length > 0;
    if (this.isBehind) {
      this.parts.notify('Catching the roster, the journal and the totals up with the last run, in the background.');
    }
    void this.repeatRounds();
    return this.isBehind;
  }

  /** Resolves once every commit so far is journaled and followed, or a try at that has failed. */
  async caughtUp(): Promise<boolean> {
    const { feed } = this.parts;
    // The prize book's commits come from following the journal, so they must be made before the outbox is read.
    await feed.flush();
    const isCaughtUp = await feed.withoutWindow(() => this.queueRound());
    await feed.flush();
    return isCaughtUp;
  }

  /** Work that takes longer than this is left for the next start. */
  stop(withinMs: number): void {
    this.stopByMs = performance.now() + withinMs;
    this.stopping.abort();
  }

  private async repeatRounds(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      const waitMs = (await this.queueRound()) ? ROUND_EVERY_MS : RETRY_AFTER_MS;
      await setTimeout(waitMs, undefined, { signal }).catch(() => {});
    }
  }

  private queueRound(): Promise<boolean> {
    const round = this.lastRound
      .then(() => this.round())
      .catch((error: Error) => {
        const when = this.stopping.signal.aborted ? 'at the next start' : 'in a minute';
        this.parts.notify(`Could not catch up. ${error.message} It is tried again ${when}.`);
        return false;
      });
    this.lastRound = round;
    return round;
  }

  /** False if work is left. */
  private async round(): Promise<boolean> {
    const { database, feed, requests, notify } = this.parts;
    // The database has said why, and says when it can again.
    if (!(await database.canWrite())) return false;
    const outbox = await database.readOutbox();
    // These two nearly always do the work, so that a repair only reads.
    await requests.finished();
    await feed.delivered();
    if (!(await this.repair(outbox))) return false;
    await outbox.clear();
    if (!(await this.follow())) return false;

    const { repaired, journaled } = this.tally;
    if (this.isBehind) notify(`Caught up: ${repaired} repaired, ${counted(journaled, 'commit')} added to the journal.`);
    this.isBehind = false;
    return true;
  }

  private async repair({ streams, names }: Outbox): Promise<boolean> {
    const { house, notify } = this.parts;
    for (let done = 0; done < streams.length; ) {
      const step = await repairStreams(house, streams.slice(done, done + STREAMS_PER_STEP));
      for (const conflict of step.conflicts) notify(conflict);
      this.tally.repaired += step.repaired;
      this.tally.journaled += step.journaled;
      if (step.isComplete) done += STREAMS_PER_STEP;
      if (done < streams.length && !(await this.mayGoOn())) return false;
    }
    for (const name of names) if (await house.roster.repairName(name)) this.tally.repaired++;
    return true;
  }

  /** What the projector and the subscriber do on a tick of the schedule, but a step at a time, so that batches and a stop need not wait. */
  private async follow(): Promise<boolean> {
    const { house, feed } = this.parts;
    do {
      const { hasMore, errors } = await feed.betweenBatches(() => house.projections.stepSubscriptions());
      if (hasMore) continue;
      if (this.stopByMs === null) await house.projections.saveJournaledVersions();
      if (errors.length > 0) throw errors[0];
      return true;
    } while (await this.mayGoOn());
    return false;
  }

  /** SQLite's reads never wait, so this is where requests get their turn. */
  private async mayGoOn(): Promise<boolean> {
    await setImmediate();
    return this.stopByMs === null || performance.now() < this.stopByMs;
  }
}
