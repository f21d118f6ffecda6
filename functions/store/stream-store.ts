/** The command loop: load, look the key up, decide, append. Every command goes through here. */
import type { Commit } from '../../domain/ledger/commit.ts';
import { type Decision, Refusal } from '../../domain/ledger/decision.ts';
import { HouseFault } from '../house-fault.ts';
import type { Runtime } from '../runtime.ts';
import type { StoredAggregate } from './codecs/codec.ts';
import { type Entry, nextEntry, timeAfter } from './entry.ts';
import { EntryCache } from './entry-cache.ts';
import type { LogTable } from './log-table.ts';
import { repairedStateAt, repairsOf } from './repairs.ts';
import { type CommandRequest, indexKeyOf, risingKeyOf } from './request.ts';
import { StreamQueue } from './stream-queue.ts';

/** It may run more than once, on newer and newer states, so whatever it writes must be safe to repeat. `at` is the commit's time. */
export type Decider<State, Event> = (state: State, at: string) => Decision<Event> | Promise<Decision<Event>>;

export interface Accepted<State, Event> {
  entry: Entry<State, Event>;
  /** An earlier try made the commit. */
  replayed: boolean;
}

export type Outcome<State, Event> = Accepted<State, Event> | Refusal;

/** A try fails only because another instance won, so this many at once on one stream all get through. */
const MAX_TRIES = 24;
const FIRST_WAIT_MS = 8;
const LONGEST_WAIT_MS = 400;

const KEY_REUSED = new Refusal(
  'idempotency_key_reused',
  'This Idempotency-Key was already used for another request. Send a new key with each new request.',
);

export class StreamStore<State, Event> {
  private readonly cache = new EntryCache<Entry<State, Event>>();
  private readonly queue = new StreamQueue();

  constructor(
    private readonly aggregate: StoredAggregate<State, Event>,
    private readonly log: LogTable,
    private readonly runtime: Runtime,
    private readonly onCommit?: (commit: Commit<Event>) => void,
  ) {}

  /** Always from the table, and never from the cache. */
  async read(stream: string): Promise<State> {
    const newest = await this.log.newest(this.aggregate, stream);
    return newest ? newest.state : this.aggregate.initialState;
  }

  /** Gives the state after any version, or undefined if the stream has none. However many are read, repairs are looked up once. */
  historyOf(stream: string): (version: number) => Promise<State | undefined> {
    let repairs: Promise<number[][]> | undefined;
    return async (version) => {
      repairs ??= repairsOf(this.log, stream);
      const repaired = await repairedStateAt(this.log, this.aggregate, { stream, version }, await repairs);
      return repaired ?? (await this.log.entryAt(this.aggregate, { stream, version }))?.state;
    };
  }

  /** Applies a command at most once, whatever retries, races and crashes there are. */
  execute(stream: string, request: CommandRequest, decide: Decider<State, Event>): Promise<Outcome<State, Event>> {
    return this.queue.run(stream, request.signal, async () => {
      let mayHaveLanded = request.mayHaveLanded ?? false;
      for (let tries = 1; tries <= MAX_TRIES; tries++) {
        const cached = tries === 1 ? this.cache.get(stream, request.lastReceipt) : null;
        const isCached = cached !== null && isNewKey(request, cached, mayHaveLanded);
        const newest = isCached ? cached : await this.load(stream);

        // After loading: a duplicate that lands in between then takes our version, and our put fails.
        // Before deciding: a retried spin of the last coin must get its result, not "insufficient funds".
        const earlier = newest && !isNewKey(request, newest, mayHaveLanded) && (await this.find(request, newest));
        if (earlier) return replay(earlier, request);

        const at = timeAfter(newest, this.runtime.nowMs());
        const decision = (async () => decide(newest ? newest.state : this.aggregate.initialState, at))();
        // A cached state may be stale. The put checks that for events, but nothing would for a refusal or a fault.
        const events = await (isCached ? decision.catch(() => null) : decision);
        if (events instanceof Refusal && !isCached) return events;
        if (!Array.isArray(events)) continue;

        const { entry, item } = nextEntry(this.aggregate, newest, { stream, at, events, request });
        if (await this.log.append(item, request.signal)) {
          this.cache.set(entry);
          this.onCommit?.(entry.commit);
          return { entry, replayed: false };
        }
        // The SDK resends a put whose answer was lost, so the commit that took the version may be ours.
        mayHaveLanded = true;
        if (isCached) this.cache.markStale(stream);
        else await this.backOff(tries);
      }
      throw new HouseFault('Too many commands are changing this stream at once. Send the same request again.');
    });
  }

  private async load(stream: string): Promise<Entry<State, Event> | null> {
    const newest = await this.log.newest(this.aggregate, stream);
    if (newest) this.cache.set(newest);
    return newest;
  }

  private async find(request: CommandRequest, newest: Entry<State, Event>): Promise<Entry<State, Event> | null> {
    const requestKey = indexKeyOf(request);
    if (newest.requestKey === requestKey) return newest;
    const found = await this.log.findByKey(this.aggregate, newest.commit.stream, requestKey);
    if (!found) return null;
    const repairs = await repairsOf(this.log, newest.commit.stream);
    return { ...found, state: (await repairedStateAt(this.log, this.aggregate, found.commit, repairs)) ?? found.state };
  }

  private backOff(tries: number): Promise<void> {
    const jitter = Number.parseInt(this.runtime.randomHex(1), 16) / 256;
    return this.runtime.sleep(jitter * Math.min(FIRST_WAIT_MS * 2 ** (tries - 1), LONGEST_WAIT_MS));
  }
}

/** Whether the key is certainly in no commit up to `newest`, which saves looking it up. */
function isNewKey(request: CommandRequest, newest: { greatestRisingKey: string }, mayHaveLanded: boolean): boolean {
  return request.origin === 'generated' ? !mayHaveLanded : risingKeyOf(request) > newest.greatestRisingKey;
}

function replay<State, Event>(entry: Entry<State, Event>, request: CommandRequest): Outcome<State, Event> {
  if (entry.fingerprint !== request.fingerprint) return KEY_REUSED;
  // Only the request that generated a key can find it, and its caller has had no answer yet.
  return { entry, replayed: request.origin !== 'generated' };
}
