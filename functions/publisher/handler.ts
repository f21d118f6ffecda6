/**
 * The publisher: a schedule runs it every minute, and it sends what is new in the journal to the event bus. It is a
 * function of its own, so a bus that fails or hangs holds up no view.
 */
import type { AnyEvent } from '../../domain/events.ts';
import { DerivedTable } from '../core/derived-table.ts';
import { Journal, lengthUpTo } from '../core/journal/journal.ts';
import { Subscriptions } from '../core/journal/subscriptions.ts';
import { LogTable } from '../core/log-table.ts';
import type { ProjectionSettings } from '../house/projections.ts';
import { BUS_COLLECTION, type Bus, BusSubscription } from './bus-subscription.ts';

interface PublisherSettings extends ProjectionSettings {
  bus: Bus;
  includeSpins: boolean;
}

/** A new bus starts this long before the first run, so that nothing between the deploy and that run is missed. */
const START_BEFORE_MS = 5 * 60_000;

/** A run starts no call after this, so that it is over before the next one begins. */
const MAX_RUN_MS = 45_000;

export function createPublisher({ storage, runtime, bus, includeSpins, commitsPerSecond }: PublisherSettings) {
  const derived = new DerivedTable(storage.derived);
  const journal = new Journal(derived);
  const options = { collection: BUS_COLLECTION, commitsPerSecond };
  const subscriptions = new Subscriptions<AnyEvent>(derived, journal, new LogTable(storage.log), runtime, options);
  let subscription: BusSubscription | undefined;

  /**
   * The start is a time and not only a position, because reconciling can put old commits at the journal's end. The
   * first run stores it for good.
   */
  async function attach(): Promise<BusSubscription> {
    const id = `start/${bus.arn}`;
    const proposedMs = runtime.nowMs() - START_BEFORE_MS;
    await derived.putIfNewer(BUS_COLLECTION, { id, version: 1, value: proposedMs });
    const sinceMs = (await derived.get<number>(BUS_COLLECTION, id))?.value ?? proposedMs;
    const attached = new BusSubscription(bus, { sinceMs, includeSpins }, runtime);
    await subscriptions.skipTo(attached, await firstEntrySince(journal, sinceMs));
    return attached;
  }

  /** Throws if the bus or a table failed, which Lambda counts for the alarm. The next run carries on from there. */
  return async (_tick?: unknown): Promise<{ isCaughtUp: boolean }> => {
    const deadline = AbortSignal.timeout(MAX_RUN_MS);
    subscription ??= await attach();
    const sentBefore = subscription.sent;
    let isCaughtUp = false;
    while (!isCaughtUp && !deadline.aborted) {
      const progress = await subscriptions.step([subscription], deadline);
      if (progress.errors.length > 0) throw progress.errors[0];
      isCaughtUp = progress.isCaughtUp;
    }
    runtime.log({ level: 'info', event: 'published', sent: subscription.sent - sentBefore, isCaughtUp });
    return { isCaughtUp };
  };
}

/** By bisection. An entry is written after its commits, so those before this one hold nothing to send. */
async function firstEntrySince(journal: Journal, sinceMs: number): Promise<number> {
  let [low, high] = [0, lengthUpTo(await journal.newest())];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const [entry] = (await journal.read(middle, 1)).rows;
    if (entry && Date.parse(entry.at) < sinceMs) low = middle + 1;
    else high = middle;
  }
  return low;
}
