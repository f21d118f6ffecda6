/** Puts an archive's next file together, for the command line and for AWS alike. */
import { type Commit, hashOf } from '../core/commit.ts';
import { type JournalEntry, sizeOf } from '../core/journal.ts';
import { edgeWith } from '../core/merkle-tree.ts';
import { ARCHIVE_FORMAT, dayOfEntry, type FileEnd, fileName } from './format.ts';

/** About 50,000 rounds, and 5 MB once gzipped: quick to write again after a crash, and large enough for SQL engines. */
const FULL_CHARACTERS = 32 * 2 ** 20;

/** A file is kept for good, so none is made of commits that differ from what the journal names. */
export class UnlikeJournal extends Error {
  override name = 'UnlikeJournal';
}

export class NextFile {
  private first: JournalEntry | undefined;
  private readonly lines: string[] = [];
  private characters = 0;

  /** `end` starts as that of the file before. */
  constructor(public end: FileEnd) {}

  takes(entry: JournalEntry): boolean {
    return !this.first || (dayOfEntry(entry) === dayOfEntry(this.first) && this.characters < FULL_CHARACTERS);
  }

  /** `commits` are those that the entry names, in its order. */
  add({ index, at, commits: ranges }: JournalEntry, commits: (Commit<unknown> | null)[]): void {
    if (index !== this.end.entries) throw new UnlikeJournal(`Entry ${this.end.entries} of the journal is missing.`);
    const journal = { index, at, commits: ranges };
    checkCommits(journal, commits);
    this.first ??= journal;
    for (const line of [{ journal }, ...commits].map((value) => JSON.stringify(value))) {
      this.lines.push(line);
      this.characters += line.length;
    }
    this.end = { entries: index + 1, edge: edgeWith(this.end.edge, journal) };
  }

  /** Its name, and its text before it is gzipped. */
  finish(): { name: string; text: string } {
    if (!this.first) throw new Error('A file needs an entry.');
    const opening = JSON.stringify({ journal: this.first, archive: { format: ARCHIVE_FORMAT, ...this.end } });
    return { name: fileName(this.first), text: `${this.lines.with(0, opening).join('\n')}\n` };
  }
}

/** Each range is followed back from the hash that the entry gives. */
function checkCommits({ index, commits: ranges }: JournalEntry, commits: (Commit<unknown> | null)[]): void {
  let end = 0;
  for (const range of ranges) {
    end += sizeOf(range);
    let expected: string | null = range.hash;
    for (let version = range.to; version >= range.from; version--) {
      const commit = commits[end - 1 - (range.to - version)];
      if (commit?.hash !== expected || hashOf(commit) !== expected) {
        throw new UnlikeJournal(
          `The log lacks version ${version} of ${range.stream} as entry ${index} of the journal names it: the log was damaged or changed.`,
        );
      }
      expected = commit.prev;
    }
  }
}
