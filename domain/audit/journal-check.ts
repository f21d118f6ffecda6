/**
 * Checks the journal's entries and finds its roots. Its ranges are too many to keep as pins. So for each stream, the
 * journal and the commits each fold the hashes of the ranges into one, and only a stream where those differ is pinned.
 */
import * as z from 'zod';
import type { Receipt } from '../core/commit.ts';
import { sha256Hex } from '../core/hash.ts';
import { CommitRange, JournalEntry, sizeOf } from '../core/journal.ts';
import { edgeWith, type RightEdge, rootOf, type TreeHead } from '../core/merkle-tree.ts';
import { type Fault, JOURNAL, mismatch, shown } from './faults.ts';
import { quickest } from './parse-commit.ts';

const ExactEntry = z.strictObject({ ...JournalEntry.shape, commits: z.array(z.strictObject(CommitRange.shape)) });

const VERSIONS_PER_WORD = 30;

const folded = (hashes: string) => (hashes.length > 400 ? sha256Hex(hashes) : hashes);

class JournaledStream {
  /** The last version that the journal has, and the last that the newest checkpoint covers. */
  length = 0;
  covered = 0;
  hashesInJournal = '';
  hashesInLog = '';
  /** A bit for each version after `settled`, set where a range ends. */
  private rangeEnds: number[] = [];
  private settled = 0;

  addRange({ to, hash }: CommitRange): void {
    const [word, bit] = this.placeOf(to);
    this.rangeEnds[word] = (this.rangeEnds[word] ?? 0) | bit;
    this.hashesInJournal = folded(this.hashesInJournal + hash);
    this.length = to;
  }

  addCommit({ version, hash }: Receipt): void {
    const [word, bit] = this.placeOf(version);
    if ((this.rangeEnds[word] ?? 0) & bit) this.hashesInLog = folded(this.hashesInLog + hash);
    // In an archive the commits follow close behind their entries, so the bits never pile up.
    if (version === this.length) [this.rangeEnds, this.settled] = [[], version];
  }

  private placeOf(version: number): [word: number, bit: number] {
    const offset = version - this.settled;
    return [Math.floor(offset / VERSIONS_PER_WORD), 1 << (offset % VERSIONS_PER_WORD)];
  }
}

export class JournalCheck {
  entries = 0;
  commits = 0;
  /** The first entry that is wrong in itself. Those after it are not read. */
  fault: Fault | null = null;
  /** The journal at each of `sizes` that it reaches. `at` is when its last entry was written. */
  readonly prefixes = new Map([[0, { edge: [] as RightEdge, commits: 0, at: null as string | null }]]);
  readonly streams = new Map<string, JournaledStream>();
  private edge: RightEdge = [];

  /** `covered` is the size of the newest checkpoint. */
  constructor(
    private readonly sizes: Set<number>,
    private readonly covered: number,
  ) {}

  addEntry(unverified: unknown): void {
    if (this.fault) return;
    const entry = quickest(ExactEntry).validate(unverified) && unverified;
    const message = entry ? this.addRanges(entry) : `The entry is malformed: found ${shown(unverified)}.`;
    if (message) this.fault = { stream: JOURNAL, version: this.entries, message };
    if (message || !entry) return;
    if (this.sizes.size > 0) this.edge = edgeWith(this.edge, entry);
    if (this.sizes.has(++this.entries))
      this.prefixes.set(this.entries, { edge: this.edge, commits: this.commits, at: entry.at });
  }

  gives({ entries, root }: TreeHead): boolean {
    const prefix = this.prefixes.get(entries);
    return prefix !== undefined && rootOf(prefix.edge) === root;
  }

  private addRanges({ index, commits }: JournalEntry): string | null {
    if (index !== this.entries)
      return mismatch('index (an entry is missing, repeated or out of order)', this.entries, index);
    for (const range of commits) {
      const journaled = this.streams.get(range.stream) ?? new JournaledStream();
      const next = journaled.length + 1;
      if (range.from !== next || range.to < next) {
        return `${shown(range.stream)}: expected versions from ${next} on, found ${range.from} to ${range.to}.`;
      }
      journaled.addRange(range);
      if (index < this.covered) journaled.covered = range.to;
      this.streams.set(range.stream, journaled);
      this.commits += sizeOf(range);
    }
    return null;
  }
}
