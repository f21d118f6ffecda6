/**
 * A follower is anything that acts on every commit: a view, the prize book or the event bus. Each has a position in
 * the journal, which moves only after its work is done. So it sees every entry at least once, and must not mind twice.
 */
import type { AnyEvent } from '../../domain/events.ts';
import type { Commit } from '../../domain/ledger/commit.ts';
import type { JournalEntry } from '../../domain/ledger/journal.ts';
import { describeError, type Runtime } from '../runtime.ts';
import type { DerivedTable } from '../store/derived-table.ts';
import { checkedCommitFrom, DamagedCommit, type StoredCommit } from '../store/entry.ts';
import type { CommitLoader } from './commit-loader.ts';
import type { Journal } from './journal.ts';

export interface LoadedEntry {
  index: number;
  commits: Commit<AnyEvent>[];
}

export interface Follower {
  /** Its position is kept under this name. A new name starts from the first entry. */
  name: string;
  /** False if it could not finish yet, and must be given the same entries again. */
  handle(entries: LoadedEntry[], signal?: AbortSignal): Promise<boolean>;
}

export interface FollowerPosition {
  /** How many entries it has handled. */
  length: number;
  /** When the last of them was written. */
  at: string | null;
}

export interface FollowerStep {
  isCaughtUp: boolean;
  /** What went wrong, for each follower that failed. It is in the log too. */
  errors: unknown[];
}

/** A step ends at whichever it reaches first, which bounds its time and memory. A commit of many spins is large. */
const ENTRIES_PER_STEP = 8;
const CHARACTERS_PER_STEP = 2_000_000;

export const FOLLOWERS_COLLECTION = 'followers';

/** While there is a position under this name, no follower moves. A restore sets it until the log has every commit. */
export const PAUSED = 'paused';

export class Followers {
  constructor(
    private readonly derived: DerivedTable,
    private readonly journal: Journal,
    private readonly loader: CommitLoader,
    private readonly runtime: Runtime,
    /** Where the positions are kept. IAM grants by collection, so a function with a role of its own has another. */
    private readonly collection = FOLLOWERS_COLLECTION,
  ) {}

  async positionsOf(names: string[]): Promise<FollowerPosition[]> {
    const rows = await this.derived.getMany<string>(this.collection, names);
    return names.map((name) => ({ length: rows.get(name)?.version ?? 0, at: rows.get(name)?.value ?? null }));
  }

  /** Passes over the entries before this index, unless the follower is further already. */
  async skipTo({ name }: Follower, index: number): Promise<void> {
    await this.derived.putIfNewer(this.collection, { id: name, version: index, value: null });
  }

  /** Moves each follower on by a few entries. They run side by side, and one that fails stops no other. */
  async step(followers: Follower[], signal?: AbortSignal): Promise<FollowerStep> {
    const [pause, ...positions] = await this.positionsOf([PAUSED, ...followers.map(({ name }) => name)]);
    if (pause?.length) return { isCaughtUp: true, errors: [] };
    // Followers at the same position share one reading.
    const readings = new Map(
      [...new Set(positions.map(({ length }) => length))].map((index) => [index, this.read(index)]),
    );
    const progress: FollowerStep = { isCaughtUp: true, errors: [] };

    const stepOne = async (follower: Follower, index: number) => {
      const { entries, last, hasMore } = await (readings.get(index) as ReturnType<Followers['read']>);
      if (!last) return true;
      if (!(await follower.handle(entries, signal))) return false;
      await this.derived.putIfNewer(this.collection, { id: follower.name, version: last.index + 1, value: last.at });
      return !hasMore;
    };
    await Promise.all(
      followers.map(async (follower, at) => {
        const isCaughtUp = await stepOne(follower, positions[at]?.length ?? 0).catch((error: unknown) => {
          this.runtime.log({
            level: 'error',
            event: 'follower_failed',
            follower: follower.name,
            error: describeError(error),
          });
          progress.errors.push(error);
          return false;
        });
        progress.isCaughtUp &&= isCaughtUp;
      }),
    );
    return progress;
  }

  private async read(index: number) {
    const { rows, hasMore } = await this.journal.read(index, ENTRIES_PER_STEP);
    const entries: LoadedEntry[] = [];
    let characters = 0;
    for (const entry of rows) {
      if (characters >= CHARACTERS_PER_STEP) break;
      const items = await this.loader.load(entry.commits);
      for (const item of items) characters += item?.commit.length ?? 0;
      entries.push({ index: entry.index, commits: this.commitsIn(items, entry) });
    }
    return { entries, last: rows[entries.length - 1], hasMore: hasMore || entries.length < rows.length };
  }

  /** A damaged commit is reported and passed over. Waiting for it would stop every follower for good. */
  private commitsIn(items: (StoredCommit | null)[], { index }: JournalEntry): Commit<AnyEvent>[] {
    return items.flatMap((item) => {
      try {
        if (!item) throw new DamagedCommit(`The log lacks a commit that entry ${index} of the journal names.`);
        return [checkedCommitFrom<AnyEvent>(item)];
      } catch (error) {
        if (!(error instanceof DamagedCommit)) throw error;
        const place = { stream: item?.stream, version: item?.version };
        this.runtime.log({
          level: 'error',
          event: 'commit_changed',
          change: 'DAMAGED',
          ...place,
          error: describeError(error),
        });
        return [];
      }
    });
  }
}
