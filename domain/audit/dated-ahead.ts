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

/** Takes each commit that passed. */
export function noteDatedAhead(streams: Map<string, DatedAhead>, commit: Passed, now: string): void {
  const [{ stream, version, at, events }, known] = [commit, streams.get(commit.stream)];
  if (isInFuture(at, now))
    streams.set(stream, { stream, version, at, ...known, commits: (known?.commits ?? 0) + 1, corrected: false });
  else if (known && correctionIn(events)) known.corrected = true;
}
