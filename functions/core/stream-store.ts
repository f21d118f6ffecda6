/**
 * The command loop: load, look the key up, decide, append. Every command goes through here. Its concurrency is
 * optimistic: nothing is locked, and a put that loses the race for its version is decided again on the winner's state.
 */
import type { Commit } from '../../domain/core/commit.ts';
import { Refusal } from '../../domain/core/decision.ts';
import { ExplainedFault } from './faults.ts';
import { ItemCache } from './item-cache.ts';
import type { LogTable } from './log-table.ts';
import { type Repair, repairedStateAt, repairsOf } from './repairs.ts';
import { type CommandRequest, indexKeyOf, uuidV7Of } from './request.ts';
import type { Runtime } from './runtime.ts';
import type { StoredAggregate } from './snapshot.ts';
import { nextItem, type StoredItem, timeAfter } from './stored-item.ts';
import { StreamQueue } from './stream-queue.ts';

/** The events to store. A `byProduct` is whatever else deciding worked out: it is handed back, and never stored. */
type Decided<Event, ByProduct> = Event[] | { events: Event[]; byProduct: ByProduct };

/** It may run more than once, on newer and newer states, so whatever it writes must be safe to repeat. `at` is the commit's time. */
type Decide<State, Answer> = (state: State, at: string) => Answer | Promise<Answer>;

export interface Accepted<State, Event, ByProduct = unknown> {
  commit: Commit<Event>;
  state: State;
  /** An earlier request with the same key made the commit. */
  replayed: boolean;
  /** Absent if the commit was found by its key, since then nothing was decided. */
  byProduct?: ByProduct | undefined;
}

export type CommandResult<State, Event, No, ByProduct = unknown> =
  Accepted<State, Event, ByProduct> | No | typeof KEY_REUSED;

const KEY_REUSED = new Refusal(
  'idempotency_key_reused',
  'This Idempotency-Key was already used for another request. Send a new key with each new request.',
);

/** A try fails only because another instance won, so this many at once on one stream all get through. */
const MAX_TRIES = 24;
const FIRST_WAIT_MS = 8;
const LONGEST_WAIT_MS = 400;

/** `No` is the product's own type of refusal. */
export class StreamStore<State, Event, No extends Refusal<string, unknown>> {
  private readonly cache = new ItemCache<StoredItem<State, Event>>();
  private readonly queue = new StreamQueue();

  constructor(
    private readonly aggregate: StoredAggregate<State, Event>,
    private readonly log: LogTable,
    private readonly runtime: Runtime,
    private readonly onCommit?: (commit: Commit<Event>) => void,
  ) {}

  /** Applies a command at most once, whatever retries, races and crashes there are. */
  execute<ByProduct>(
    stream: string,
    request: CommandRequest,
    decide: Decide<State, Decided<Event, ByProduct> | No>,
  ): Promise<CommandResult<State, Event, No, ByProduct>> {
    return this.queue.run(stream, request.signal, async () => {
      const cached = await this.tryCached(stream, request, decide);
      if (cached !== 'undecided' && cached !== 'conflict') return cached;

      // The SDK resends a put whose answer was lost, so after a conflict the commit that took the version may be ours.
      const afterConflict = { ...request, mayHaveLanded: true } as const;
      for (let tries = 1; tries <= MAX_TRIES; tries++) {
        const fresh = await this.tryFresh(stream, tries > 1 || cached === 'conflict' ? afterConflict : request, decide);
        if (fresh !== 'conflict') return fresh;
        await this.backOff(tries);
      }
      throw new ExplainedFault('Too many commands are changing this stream at once. Send the same request again.');
    });
  }

  /** Always from the table, and never from the cache. */
  async read(stream: string): Promise<State> {
    const newest = await this.log.newest(this.aggregate, stream);
    return newest ? newest.state : this.aggregate.initialState;
  }

  /** Gives the state after any version, or undefined if the stream has none. However many are read, repairs are looked up once. */
  historyOf(stream: string): (version: number) => Promise<State | undefined> {
    let repairs: Promise<Repair[]> | undefined;
    return async (version) => {
      repairs ??= repairsOf(this.log, stream);
      const repaired = await repairedStateAt(this.log, this.aggregate, { stream, version }, await repairs);
      return repaired ?? (await this.log.storedAt(this.aggregate, { stream, version }))?.state;
    };
  }

  /**
   * Decides on the copy in memory, with no read. The copy may be stale. The put's condition checks that for events, but
   * nothing would for a refusal or a fault, so those are left to a fresh try.
   */
  private async tryCached<ByProduct>(
    stream: string,
    request: CommandRequest,
    decide: Decide<State, Decided<Event, ByProduct> | No>,
  ): Promise<Accepted<State, Event, ByProduct> | 'conflict' | 'undecided'> {
    const cached = this.cache.get(stream, request.lastReceipt);
    if (!cached || !isNewKey(request, cached)) return 'undecided';

    const at = timeAfter(cached, this.runtime.nowMs());
    let decision: Decided<Event, ByProduct> | No;
    try {
      decision = await decide(cached.state, at);
    } catch {
      return 'undecided';
    }
    if (decision instanceof Refusal) return 'undecided';

    const result = await this.append(cached, { stream, at, request }, decision);
    if (result === 'conflict') this.cache.markStale(stream);
    return result;
  }

  private async tryFresh<ByProduct>(
    stream: string,
    request: CommandRequest,
    decide: Decide<State, Decided<Event, ByProduct> | No>,
  ): Promise<CommandResult<State, Event, No, ByProduct> | 'conflict'> {
    const newest = await this.log.newest(this.aggregate, stream);
    if (newest) this.cache.set(newest);

    // After loading: a duplicate that lands in between then takes our version, and our put fails.
    // Before deciding: a retry must get its first answer, even if the state that it left would now refuse it.
    const earlier = newest && !isNewKey(request, newest) && (await this.find(request, newest));
    if (earlier) return replay(earlier, request);

    const at = timeAfter(newest, this.runtime.nowMs());
    const decision = await decide(newest ? newest.state : this.aggregate.initialState, at);
    return decision instanceof Refusal ? decision : this.append(newest, { stream, at, request }, decision);
  }

  private async append<ByProduct>(
    last: StoredItem<State, Event> | null,
    command: { stream: string; at: string; request: CommandRequest },
    decided: Decided<Event, ByProduct>,
  ): Promise<Accepted<State, Event, ByProduct> | 'conflict'> {
    const { events, byProduct } = 'events' in decided ? decided : { events: decided };
    const { stored, item } = nextItem(this.aggregate, last, { ...command, events });
    if (!(await this.log.append(item, command.request.signal))) return 'conflict';
    this.cache.set(stored);
    this.onCommit?.(stored.commit);
    return { commit: stored.commit, state: stored.state, replayed: false, byProduct };
  }

  private async find(request: CommandRequest, newest: StoredItem<State, Event>) {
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
function isNewKey(request: CommandRequest, newest: { highestUuidV7: string }): boolean {
  return request.origin === 'generated' ? !request.mayHaveLanded : uuidV7Of(request) > newest.highestUuidV7;
}

function replay<State, Event>({ commit, state, fingerprint }: StoredItem<State, Event>, request: CommandRequest) {
  if (fingerprint !== request.fingerprint) return KEY_REUSED;
  // Only the request that generated a key can find it, and its caller has had no answer yet.
  return { commit, state, replayed: request.origin !== 'generated' };
}
