/** The subscription that sends the house's events to an EventBridge bus, each at least once. */
import type { PutEventsRequestEntry, PutEventsResponse } from '@aws-sdk/client-eventbridge';
import type { Commit } from '../../domain/core/commit.ts';
import type { AnyEvent } from '../../domain/events.ts';
import type { LoadedEntry, Subscription } from '../core/journal/subscriptions.ts';
import type { Runtime } from '../core/runtime.ts';

/** The two things that the house asks of EventBridge. */
export interface Bus {
  arn: string;
  /** Fails if the bus is known not to exist. `PutEvents` would accept events for it, and drop them. */
  checkExists(): Promise<unknown>;
  putEvents(entries: PutEventsRequestEntry[]): Promise<PutEventsResponse>;
}

/** The collection of the derived table that holds where each bus started and how far it has got. */
export const BUS_COLLECTION = 'event-bus';

const MAX_ENTRIES_PER_CALL = 10;

/** EventBridge takes 256 KB a call. This leaves room for each entry's source, type and time, which count too. */
const MAX_DETAIL_BYTES_PER_CALL = 250_000;

const CALLS_AT_ONCE = 10;
const MAX_TRIES = 3;
const RETRY_DELAY_MS = 200;

interface Outgoing {
  /** The commit's hash and the event's index in it. */
  id: string;
  bytes: number;
  entry: PutEventsRequestEntry;
}

interface BusOptions {
  /** Commits made before this are not sent. */
  sinceMs: number;
  includeSpins: boolean;
}

export class BusSubscription implements Subscription<AnyEvent> {
  readonly name: string;
  /** How many events the bus has accepted from this instance. */
  sent = 0;
  /**
   * What the bus has accepted of entries that are not finished. Without it, one event that keeps failing would have
   * its neighbours sent again every minute, and entries that take longer than one run would never be finished.
   */
  private readonly accepted = new Set<string>();

  constructor(
    private readonly bus: Bus,
    private readonly options: BusOptions,
    private readonly runtime: Runtime,
  ) {
    this.name = bus.arn;
  }

  /** Stops between calls once `signal` is aborted. Throws if the bus keeps refusing an event. */
  async handle(entries: LoadedEntry<AnyEvent>[], signal?: AbortSignal): Promise<boolean> {
    const events = entries.flatMap(({ commits }) => commits.flatMap((commit) => this.eventsOf(commit)));
    const calls = inCalls(events.filter(({ id }) => !this.accepted.has(id)));
    if (calls.length > 0) await this.bus.checkExists();
    for (let start = 0; start < calls.length; start += CALLS_AT_ONCE) {
      if (signal?.aborted) return false;
      // Every call is waited for, even after one fails, because Lambda freezes an instance that has answered.
      const results = await Promise.allSettled(
        calls.slice(start, start + CALLS_AT_ONCE).map((call) => this.send(call)),
      );
      for (const result of results) if (result.status === 'rejected') throw result.reason;
    }
    this.accepted.clear();
    return true;
  }

  private eventsOf({ stream, version, hash, at, actor, events }: Commit<AnyEvent>): Outgoing[] {
    if (Date.parse(at) < this.options.sinceMs) return [];
    return events.flatMap((event, index) => {
      if (event.type === 'Spun' && !this.options.includeSpins) return [];
      const Detail = JSON.stringify({ stream, version, index, hash, at, actor, event });
      const entry = {
        EventBusName: this.bus.arn,
        Source: 'reel-ledger',
        DetailType: event.type,
        Time: new Date(at),
        Detail,
      };
      return [{ id: `${hash} ${index}`, bytes: Buffer.byteLength(Detail), entry }];
    });
  }

  /** A call that succeeds may still have failed for some of its entries. Only those are sent again. */
  private async send(events: Outgoing[], tries = 1): Promise<void> {
    const { Entries: results = [] } = await this.bus.putEvents(events.map(({ entry }) => entry));
    const refused = events.filter((_, at) => !results[at]?.EventId);
    for (const { id } of events.filter((event) => !refused.includes(event))) this.accepted.add(id);
    this.sent += events.length - refused.length;
    if (refused.length === 0) return;
    if (tries === MAX_TRIES) {
      const { ErrorCode, ErrorMessage } = results.find(({ ErrorCode }) => ErrorCode) ?? {};
      throw new Error(`The bus refused ${refused.length} of a call's events: ${ErrorCode}. ${ErrorMessage}`);
    }
    await this.runtime.sleep(tries * RETRY_DELAY_MS);
    await this.send(refused, tries + 1);
  }
}

function inCalls(events: Outgoing[]): Outgoing[][] {
  const calls: Outgoing[][] = [];
  let bytes = 0;
  for (const event of events) {
    const call = calls.at(-1);
    if (call && call.length < MAX_ENTRIES_PER_CALL && bytes + event.bytes <= MAX_DETAIL_BYTES_PER_CALL) {
      call.push(event);
      bytes += event.bytes;
    } else {
      calls.push([event]);
      bytes = event.bytes;
    }
  }
  return calls;
}
