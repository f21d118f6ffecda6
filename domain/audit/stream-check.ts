import { applyCommit } from '../core/aggregate.ts';
import { correctionIn } from '../core/clock.ts';
import { type Commit, hashOf } from '../core/commit.ts';
import { Refusal } from '../refusals.ts';
import { differenceBetween, mismatch } from './faults.ts';
import { parseCommit } from './parse-commit.ts';
import type { Published } from './published.ts';
import type { UnverifiedCommit } from './read-history.ts';
import type { Replay } from './replays.ts';

export type Head = Pick<Commit<unknown>, 'version' | 'at' | 'hash'>;

/** Folds one stream and checks each commit on the way. It holds only the newest commit's head and the state. */
export class StreamCheck<State = unknown, Event extends { type: string } = { type: string }> {
  constructor(
    private readonly replay: Replay<State, Event>,
    private readonly published: Published,
    public head: Head | null = null,
    public state: State = replay.aggregate.initialState,
  ) {}

  /** Takes the next commit, or says what is wrong with it. Throws `NewerReleaseNeeded`. */
  next(unverified: UnverifiedCommit, { chainOnly = false } = {}): string | null {
    const commit = parseCommit(this.replay.schema, unverified);
    if (typeof commit === 'string') return commit;
    const fault = chainFault(commit, this.head) ?? (chainOnly ? null : this.ruleFault(commit));
    if (fault) return fault;
    this.head = { version: commit.version, at: commit.at, hash: commit.hash };
    if (chainOnly) return null;
    this.state = applyCommit(this.replay.aggregate, this.state, commit);
    this.replay.accept?.(commit);
    return null;
  }

  private ruleFault(commit: Commit<Event>): string | null {
    const type = commit.events[0]?.type;
    const decision =
      type === 'SnapshotRepaired' && this.head
        ? this.replay.aggregate.repair(this.state)
        : this.replay.decideAgain(commit, this.state, this.published);
    if (typeof decision === 'string') return decision;
    if (decision instanceof Refusal) {
      return `${type}: expected a refusal (${decision.code}), found it accepted. ${decision.detail}`;
    }
    return differenceBetween(decision, commit.events);
  }
}

export function chainFault(commit: Commit<unknown>, head: Head | null): string | null {
  const version = (head?.version ?? 0) + 1;
  if (commit.version !== version)
    return mismatch('version (a commit is missing, repeated or out of order)', version, commit.version);
  const hash = hashOf(commit);
  if (commit.hash !== hash) return mismatch('hash (the commit was changed)', hash, commit.hash);
  if (commit.prev !== (head?.hash ?? null))
    return mismatch('prev (the chain is broken)', head?.hash ?? null, commit.prev);
  const correction = correctionIn(commit.events);
  if (correction)
    return correction.from === head?.at ? null : mismatch('ClockCorrected.from', head?.at, correction.from);
  if (head && commit.at < head.at) return `at: expected ${head.at} or later, found ${commit.at}.`;
  return null;
}
