/**
 * Journals each stream from just past its mark up to the newest commit heard of. So a record that comes twice or late
 * adds nothing, and one that is lost is covered by the stream's next. Writers agree by the conditional put alone.
 */
import type { Receipt } from '../../domain/ledger/commit.ts';
import { type CommitRange, sizeOf } from '../../domain/ledger/journal.ts';
import { edgeWith, type RightEdge } from '../../domain/signatures/tree.ts';
import { HouseFault } from '../house-fault.ts';
import type { Runtime } from '../runtime.ts';
import type { DerivedTable } from '../store/derived-table.ts';
import type { LogTable } from '../store/log-table.ts';
import { StreamQueue } from '../store/stream-queue.ts';
import type { Journal, StoredEntry } from './journal.ts';
import { Marks } from './marks.ts';

/** It keeps an entry under 16 KB, and bounds what a follower loads for one. */
export const MAX_COMMITS_PER_ENTRY = 250;

/** Each race that is lost was won by another writer, so the journal as a whole always moves on. */
const MAX_LOST_RACES = 30;

export interface Appended {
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
  private readonly marks: Marks;
  private readonly queue = new StreamQueue();
  private lastAppended: StoredEntry | undefined;

  constructor(
    private readonly log: LogTable,
    derived: DerivedTable,
    private readonly journal: Journal,
    private readonly runtime: Runtime,
  ) {
    this.marks = new Marks(derived, journal);
  }

  /** `heard` are commits that the log holds, in any order. */
  append(heard: Receipt[], { maxEntries, lagMs, signal }: AppendOptions): Promise<Appended> {
    const newest = new Map<string, Receipt>();
    for (const commit of heard)
      if (commit.version > (newest.get(commit.stream)?.version ?? 0)) newest.set(commit.stream, commit);

    // Appends share the marks, so they run one at a time. Even one that has timed out keeps its turn until it ends.
    return this.queue.run('journal', undefined, async () => {
      let [entries, commits, lostRaces] = [0, 0, 0];
      for (;;) {
        const ranges = await this.nextRanges(newest);
        if (ranges.length === 0 || entries === maxEntries) return { commits, isComplete: ranges.length === 0 };
        const index = this.marks.length;
        const leaf = { index, at: new Date(this.runtime.nowMs()).toISOString(), commits: ranges };
        const entry = { ...leaf, lagMs, edge: edgeWith(await this.edgeBefore(index), leaf) };
        if (await this.journal.append(entry, signal)) {
          this.lastAppended = entry;
          this.marks.add(entry);
          [entries, commits] = [entries + 1, ranges.reduce((sum, range) => sum + sizeOf(range), commits)];
          await this.marks.saveIfDue();
        } else {
          if (++lostRaces > MAX_LOST_RACES)
            throw new HouseFault('Too many writers are appending to the journal at once.');
          await this.marks.catchUp();
        }
      }
    });
  }

  private async edgeBefore(index: number): Promise<RightEdge> {
    if (index === 0) return [];
    const isKnown = this.lastAppended?.index === index - 1;
    const before = isKnown ? this.lastAppended : await this.journal.entryAt(index - 1);
    if (!before) throw new HouseFault(`Entry ${index - 1} of the journal is missing.`);
    return before.edge;
  }

  private async nextRanges(newest: Map<string, Receipt>): Promise<CommitRange[]> {
    const marks = await this.marks.of([...newest.keys()]);
    const ranges: CommitRange[] = [];
    let room = MAX_COMMITS_PER_ENTRY;
    for (const { stream, version, hash } of newest.values()) {
      const mark = marks.get(stream) ?? 0;
      const to = Math.min(version, mark + room);
      if (to <= mark) continue;
      ranges.push({
        stream,
        from: mark + 1,
        to,
        hash: to === version ? hash : await this.log.hashAt({ stream, version: to }),
      });
      room -= to - mark;
    }
    return ranges;
  }
}
