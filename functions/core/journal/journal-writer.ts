/**
 * Journals each stream from just past its last journaled version up to the newest commit heard of. So a record that
 * comes twice or late adds nothing, and one that is lost is covered by the stream's next. Writers agree by the
 * conditional put alone.
 */
import type { Receipt } from '../../../domain/core/commit.ts';
import { type CommitRange, commitsIn } from '../../../domain/core/journal.ts';
import { edgeWith, type RightEdge } from '../../../domain/core/merkle-tree.ts';
import type { DerivedTable } from '../derived-table.ts';
import { ExplainedFault } from '../faults.ts';
import type { LogTable } from '../log-table.ts';
import type { Runtime } from '../runtime.ts';
import { StreamQueue } from '../stream-queue.ts';
import type { Journal } from './journal.ts';
import { JournaledVersions } from './journaled-versions.ts';

/** It keeps an entry under 16 KB, and bounds what a subscription loads for one. */
export const MAX_COMMITS_PER_ENTRY = 250;

/** Each race that is lost was won by another writer, so the journal as a whole always moves on. */
const MAX_LOST_RACES = 30;

interface Appended {
  commits: number;
  /** False if there was more than `maxEntries` could hold. */
  isComplete: boolean;
}

interface AppendOptions {
  maxEntries: number;
  lagMs: number | null;
  signal?: AbortSignal | undefined;
}

export class JournalWriter {
  private readonly journaled: JournaledVersions;
  private readonly queue = new StreamQueue();

  constructor(
    private readonly log: LogTable,
    derived: DerivedTable,
    private readonly journal: Journal,
    private readonly runtime: Runtime,
  ) {
    this.journaled = new JournaledVersions(derived, journal);
  }

  /** How many entries a new writer would have to read before it could append. */
  get unsavedEntries(): number {
    return this.journaled.length - this.journaled.savedLength;
  }

  /** `heard` are commits that the log holds, in any order. */
  append(heard: Receipt[], { maxEntries, lagMs, signal }: AppendOptions): Promise<Appended> {
    const newest = new Map<string, Receipt>();
    for (const commit of heard)
      if (commit.version > (newest.get(commit.stream)?.version ?? 0)) newest.set(commit.stream, commit);

    // Appends share the journaled versions, so they run one at a time. Even one that has timed out keeps its turn until it ends.
    return this.queue.run('journal', undefined, async () => {
      let [entries, commits, lostRaces] = [0, 0, 0];
      // Each shard has a writer, so another has usually appended since. A read is cheaper than a put that fails.
      await this.journaled.catchUp();
      for (;;) {
        const ranges = await this.nextRanges(newest);
        if (ranges.length === 0 || entries === maxEntries) return { commits, isComplete: ranges.length === 0 };
        const index = this.journaled.length;
        const leaf = { index, at: new Date(this.runtime.nowMs()).toISOString(), commits: ranges };
        const entry = { ...leaf, lagMs, edge: edgeWith(await this.edgeBefore(index), leaf) };
        if (await this.journal.append(entry, signal)) {
          this.journaled.add(entry);
          [entries, commits] = [entries + 1, commits + commitsIn(entry)];
        } else {
          if (++lostRaces > MAX_LOST_RACES)
            throw new ExplainedFault('Too many writers are appending to the journal at once.');
          await this.journaled.catchUp();
        }
      }
    });
  }

  private async edgeBefore(index: number): Promise<RightEdge> {
    if (index === 0) return [];
    const { last } = this.journaled;
    const before = last?.index === index - 1 ? last : await this.journal.entryAt(index - 1);
    if (!before) throw new ExplainedFault(`Entry ${index - 1} of the journal is missing.`);
    return before.edge;
  }

  private async nextRanges(newest: Map<string, Receipt>): Promise<CommitRange[]> {
    const journaled = await this.journaled.of([...newest.keys()]);
    const ranges: CommitRange[] = [];
    let room = MAX_COMMITS_PER_ENTRY;
    for (const { stream, version, hash } of newest.values()) {
      const last = journaled.get(stream) ?? 0;
      const to = Math.min(version, last + room);
      if (to <= last) continue;
      ranges.push({
        stream,
        from: last + 1,
        to,
        hash: to === version ? hash : await this.log.hashAt({ stream, version: to }),
      });
      room -= to - last;
    }
    return ranges;
  }
}
