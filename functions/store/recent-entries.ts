import { LRUCache } from 'lru-cache';

/** About 2 KB each. */
const MAX_STREAMS = 2000;

/**
 * Without word from the client, a copy is used only after this many reads in a row found it current.
 * A wrong guess costs a billed write, five times the read that it would have saved, and Lambda spreads
 * one player over many instances: among eight at random, this guesses wrong three times in a million.
 */
const READS_TO_TRUST = 6;

interface Remembered<Entry> {
  entry: Entry;
  /** Reads in a row that found nothing newer than the copy. */
  streak: number;
}

/** The newest entry that this instance has seen of each stream. A copy is a guess, which the put checks. */
export class RecentEntries<Entry extends { commit: { stream: string; version: number; hash: string } }> {
  private readonly streams = new LRUCache<string, Remembered<Entry>>({ max: MAX_STREAMS });

  /** The copy, if it is likely to be current. */
  guess(stream: string, lastReceipt: string | undefined): Entry | null {
    const known = this.streams.get(stream);
    if (!known) return null;
    const isLikely = lastReceipt
      ? lastReceipt === known.entry.commit.hash && known.streak >= 0
      : known.streak >= READS_TO_TRUST;
    return isLikely ? known.entry : null;
  }

  /** Even a client's word is doubted after this, until a read finds the copy current again. */
  guessedWrong(stream: string): void {
    const known = this.streams.get(stream);
    if (known) known.streak = -1;
  }

  read(entry: Entry): void {
    const known = this.streams.get(entry.commit.stream);
    const wasCurrent = known?.entry.commit.hash === entry.commit.hash;
    const streak = wasCurrent ? known.streak + 1 : Math.min(known?.streak ?? 0, 0);
    this.streams.set(entry.commit.stream, { entry, streak });
  }

  wrote(entry: Entry): void {
    const known = this.streams.get(entry.commit.stream);
    if (known && known.entry.commit.version > entry.commit.version) return;
    this.streams.set(entry.commit.stream, { entry, streak: known?.streak ?? 0 });
  }
}
