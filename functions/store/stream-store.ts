/** The command loop: read, look the key up, decide, append. Every write to the log goes through here. */
import { type Decision, Refusal } from '../../domain/decision.ts';
import { HouseFault } from '../house-fault.ts';
import type { Runtime } from '../runtime.ts';
import { type Entry, nextEntry } from './entry.ts';
import type { LogTable } from './log-table.ts';
import { RecentEntries } from './recent-entries.ts';
import { type CommandRequest, indexKeyOf, risingKeyOf } from './request.ts';
import type { StreamKind } from './snapshots.ts';

/** It may run more than once, on newer and newer states. `at` is the time that the commit will carry. */
export type Decider<State, Event> = (state: State, at: string) => Decision<Event> | Promise<Decision<Event>>;

export interface Accepted<State, Event> {
  entry: Entry<State, Event>;
  /** An earlier try made the commit. */
  replayed: boolean;
}

export type Outcome<State, Event> = Accepted<State, Event> | Refusal;

/** A try fails only because another command won, so this many at once on one stream all get through. */
const MAX_TRIES = 24;
const FIRST_WAIT_MS = 8;
const LONGEST_WAIT_MS = 400;

const KEY_REUSED = new Refusal(
  'idempotency_key_reused',
  'This Idempotency-Key was already used for another request. Send a new key with each new request.',
);

export class StreamStore<State, Event> {
  private readonly recent = new RecentEntries<Entry<State, Event>>();

  constructor(
    private readonly kind: StreamKind<State, Event>,
    private readonly log: LogTable,
    private readonly runtime: Runtime,
  ) {}

  /** Always from the table: no query is answered from memory. */
  async read(stream: string): Promise<State> {
    const newest = await this.log.newest(this.kind, stream);
    return newest ? newest.state : this.kind.initialState;
  }

  entryAt(stream: string, version: number): Promise<Entry<State, Event> | null> {
    return this.log.entryAt(this.kind, { stream, version });
  }

  /** Applies a command at most once, whatever retries, races and crashes there are. */
  async execute(
    stream: string,
    request: CommandRequest,
    decide: Decider<State, Event>,
  ): Promise<Outcome<State, Event>> {
    const guess = this.recent.guess(stream, request.lastReceipt);
    let hasWritten = request.mayHaveLanded ?? false;
    if (guess && isNewKey(request, guess, hasWritten)) {
      // One call. If the guess is stale the put fails, and a refusal or a fault is never believed from it.
      const at = this.timeAfter(guess);
      const events = await orNull(() => decide(guess.state, at));
      if (Array.isArray(events)) {
        const entry = await this.append(guess, { stream, at, events, request });
        if (entry) return { entry, replayed: false };
        this.recent.guessedWrong(stream);
        hasWritten = true;
      }
    }

    for (let tries = 1; tries <= MAX_TRIES; tries++) {
      const newest = await this.log.newest(this.kind, stream);
      if (newest) this.recent.read(newest);

      // After the read: a duplicate that lands in between then takes our version, and our put fails.
      // Before the decision: a retried last-coin spin must hear its result, not "insufficient funds".
      const earlier = newest && !isNewKey(request, newest, hasWritten) && (await this.find(request, newest));
      if (earlier) return replay(earlier, request);

      const at = this.timeAfter(newest);
      const events = await decide(newest ? newest.state : this.kind.initialState, at);
      if (events instanceof Refusal) return events;

      const entry = await this.append(newest, { stream, at, events, request });
      if (entry) return { entry, replayed: false };
      hasWritten = true;
      await this.backOff(tries);
    }
    throw new HouseFault('Too many commands are changing this stream at once. Send the same request again.');
  }

  private async append(last: Entry<State, Event> | null, draft: Parameters<typeof nextEntry<State, Event>>[2]) {
    const { entry, item } = nextEntry(this.kind, last, draft);
    if (!(await this.log.append(item))) return null;
    this.recent.wrote(entry);
    return entry;
  }

  private async find(request: CommandRequest, newest: Entry<State, Event>): Promise<Entry<State, Event> | null> {
    const requestKey = indexKeyOf(request);
    return newest.requestKey === requestKey ? newest : this.log.findByKey(this.kind, newest.commit.stream, requestKey);
  }

  /** Instances' clocks differ, and a stream's time must never go back. */
  private timeAfter(last: Entry<State, Event> | null): string {
    const now = new Date(this.runtime.nowMs()).toISOString();
    return last && last.commit.at > now ? last.commit.at : now;
  }

  private backOff(tries: number): Promise<void> {
    const jitter = Number.parseInt(this.runtime.randomHex(1), 16) / 256;
    return this.runtime.sleep(jitter * Math.min(FIRST_WAIT_MS * 2 ** (tries - 1), LONGEST_WAIT_MS));
  }
}

/** Whether the key is certainly in no commit up to `newest`, which saves looking it up. */
function isNewKey(request: CommandRequest, newest: { greatestRisingKey: string }, hasWritten: boolean): boolean {
  return request.origin === 'minted' ? !hasWritten : risingKeyOf(request) > newest.greatestRisingKey;
}

function replay<State, Event>(entry: Entry<State, Event>, request: CommandRequest): Outcome<State, Event> {
  if (entry.fingerprint !== request.fingerprint) return KEY_REUSED;
  // A minted key is found only by the request that minted it, whose caller has had no answer yet.
  return { entry, replayed: request.origin !== 'minted' };
}

async function orNull<Value>(attempt: () => Value | Promise<Value>): Promise<Value | null> {
  try {
    return await attempt();
  } catch {
    return null;
  }
}
