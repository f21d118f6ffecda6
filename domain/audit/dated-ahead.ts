import { correctionIn, isInFuture } from '../core/clock.ts';
import type { Passed } from './judge.ts';

/** A stream's commits that are dated in the future: the first of them, and how many there are. */
export interface DatedAhead {
  stream: string;
  version: number;
  at: string;
  commits: number;
  /** A manager has corrected the stream's clock since, so new commits are dated rightly. */
  corrected: boolean;
}

export class DatedAheadList {
  private readonly streams = new Map<string, DatedAhead>();

  constructor(private readonly now: string) {}

  add({ stream, version, at, events }: Passed): void {
    if (isInFuture(at, this.now)) {
      const known = this.streams.get(stream) ?? { stream, version, at, commits: 0 };
      this.streams.set(stream, { ...known, commits: known.commits + 1, corrected: false });
    } else if (correctionIn(events)) {
      const known = this.streams.get(stream);
      if (known) known.corrected = true;
    }
  }

  all(): DatedAhead[] {
    return [...this.streams.values()];
  }
}
