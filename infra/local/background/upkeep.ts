/**
 * The background work of a local house. On AWS the table's stream outlives a crash, and a schedule moves on the
 * followers that are behind. Here stream records live in memory, so each stream and name is noted before it is written,
 * and whatever is still noted after a crash is repaired.
 */
import { setTimeout } from 'node:timers/promises';
import { counted } from '../../../domain/counted.ts';
import type { House } from '../../../functions/house/house.ts';
import {
  type ReconcileProgress,
  type ReconcileStep,
  reconcileStep,
  repairStreams,
} from '../../../functions/house/reconcile.ts';
import { TABLE_NAMES, type WireItem } from '../database/embedded-dynamo.ts';
import type { WriteNotes } from '../leveldb/write-notes.ts';
import type { StreamFeed } from './stream-feed.ts';

const ROUND_EVERY_MS = 5000;

/** Long enough that a fault which stays does not fill the terminal. */
const RETRY_AFTER_MS = 60_000;

const STREAMS_PER_STEP = 50;

const [STREAM, NAME] = ['stream ', 'name '];

/** What must be checked if the house dies soon after this put. */
export function noteFor(table: string, item: WireItem): string | null {
  if (table === TABLE_NAMES.logTable) return STREAM + item.stream.S;
  return table === TABLE_NAMES.rosterTable && item.roster?.S === 'names' ? NAME + item.foldedName?.S : null;
}

export interface UpkeepParts {
  house: House;
  notes: WriteNotes;
  feed: StreamFeed;
  /** Resolves once the requests and database calls that are under way now have ended. */
  workFinished(): Promise<void>;
  notify(message: string): void;
}

export class Upkeep {
  private readonly stopping = new AbortController();
  private lastRound: Promise<unknown> = Promise.resolve();
  private needsRepair = true;
  /** Kept between rounds, so that a failure does not send reconciling back to its start. */
  private reconciling: ReconcileProgress | undefined;
  /** What catching up has done so far. Null unless the person who runs the house is waiting to hear. */
  private tally: { repaired: number; journaled: number } | null = null;

  constructor(private readonly parts: UpkeepParts) {}

  start({ wasRunning, isNew }: { wasRunning: boolean; isNew: boolean }): void {
    const { notes, notify } = this.parts;
    // A new house has no complete notes either, but next to nothing to check.
    if (!isNew && (wasRunning || !notes.isComplete)) {
      const cause = notes.isComplete
        ? 'The last run did not stop cleanly.'
        : 'An earlier release has written to this house, so every player must be checked once.';
      notify(`${cause} Catching the roster, the journal and the totals up in the background.`);
      this.tally = { repaired: 0, journaled: 0 };
    }
    void this.repeatRounds();
  }

  /** Resolves once every commit so far is journaled and followed, or a try at that has failed. */
  async caughtUp(): Promise<boolean> {
    const isCaughtUp = await this.parts.feed.withoutWindow(() => this.queueRound());
    await this.parts.feed.flush();
    return isCaughtUp;
  }

  /** Long work ends at its next step, and is left for the next start. */
  stop(): void {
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

  /** False if the house is stopping, and work is left. */
  private async round(): Promise<boolean> {
    const { notes, feed, workFinished, notify } = this.parts;
    const noted = notes.snapshot();
    await workFinished();
    await feed.delivered();
    if (feed.takeLoss()) this.needsRepair = true;

    if (!notes.isComplete && !(await this.reconcile())) return false;
    if (this.needsRepair && !(await this.repair(noted.notes))) return false;
    this.needsRepair = false;
    noted.clear();
    if (!(await this.follow())) return false;

    const { repaired = 0, journaled = 0 } = this.tally ?? {};
    if (this.tally) notify(`Caught up: ${repaired} repaired, ${counted(journaled, 'commit')} added to the journal.`);
    this.tally = null;
    return true;
  }

  /** Every stream and name. The followers are left to `follow`. */
  private async reconcile(): Promise<boolean> {
    while (this.reconciling?.phase !== 'followers') {
      if (this.stopping.signal.aborted) return false;
      const step = await reconcileStep(this.parts.house, this.reconciling);
      this.record(step);
      this.reconciling = step.next ?? { phase: 'followers' };
    }
    await this.parts.notes.markComplete();
    return true;
  }

  private async repair(notes: string[]): Promise<boolean> {
    const { house } = this.parts;
    const noted = (kind: string) => notes.flatMap((note) => (note.startsWith(kind) ? [note.slice(kind.length)] : []));
    const streams = noted(STREAM);
    while (streams.length > 0) {
      const step = await repairStreams(house, streams.slice(0, STREAMS_PER_STEP));
      this.record(step);
      if (step.isComplete) streams.splice(0, STREAMS_PER_STEP);
      if (streams.length > 0 && this.stopping.signal.aborted) return false;
    }
    for (const name of noted(NAME)) {
      if (await house.roster.repairName(name)) this.record({ repaired: 1, journaled: 0, conflicts: [] });
    }
    return true;
  }

  /** What the projector does on a tick of the schedule, but a step at a time, so that batches and a stop need not wait. */
  private async follow(): Promise<boolean> {
    const { house, feed } = this.parts;
    do {
      const { isCaughtUp, errors } = await feed.betweenBatches(() => house.projections.followerStep());
      if (errors.length > 0) throw errors[0];
      if (isCaughtUp) return true;
    } while (!this.stopping.signal.aborted);
    return false;
  }

  private record({ repaired, journaled, conflicts }: Omit<ReconcileStep, 'next'>): void {
    for (const conflict of conflicts) this.parts.notify(conflict);
    if (!this.tally) return;
    this.tally.repaired += repaired;
    this.tally.journaled += journaled;
  }
}
