import * as z from 'zod';
import { applyCommit, COMMIT_FORMAT, type Commit, hashOf, type Reducer } from '../commit.ts';
import { type Decision, Refusal } from '../decision.ts';
import type { Claimed } from './export-format.ts';
import { differenceBetween, mismatch, shown } from './faults.ts';
import { UnreadableExport } from './lines.ts';

/** How one kind of stream is checked. */
export interface Replay<State, Event> {
  schema: z.ZodType<Commit<Event>>;
  reducer: Reducer<State, Event>;
  /** Decides the commit's command again, or says why there can have been no such command. */
  decideAgain(commit: Commit<Event>, before: State): Decision<Event> | string;
  /** Hears of each commit that holds. */
  accept?(commit: Commit<Event>): void;
}

export type Head = Pick<Commit<unknown>, 'version' | 'at' | 'hash'>;

/** Follows one stream, holding only its head and its state. */
export interface StreamCheck {
  head: Head | null;
  /** Takes the next commit, or says what is wrong with it. */
  next(claimed: Claimed): string | null;
}

export class ReplayCheck<State, Event extends { type: string }> implements StreamCheck {
  head: Head | null = null;
  private state: State;

  constructor(private readonly replay: Replay<State, Event>) {
    this.state = replay.reducer.initialState;
  }

  next(claimed: Claimed): string | null {
    const commit = parseCommit(this.replay.schema, claimed);
    if (typeof commit === 'string') return commit;
    const fault = chainFault(commit, this.head) ?? this.ruleFault(commit);
    if (fault) return fault;
    this.head = { version: commit.version, at: commit.at, hash: commit.hash };
    this.state = applyCommit(this.replay.reducer, this.state, commit);
    this.replay.accept?.(commit);
    return null;
  }

  private ruleFault(commit: Commit<Event>): string | null {
    const decision = this.replay.decideAgain(commit, this.state);
    if (typeof decision === 'string') return decision;
    if (decision instanceof Refusal) {
      return `${commit.events[0]?.type}: expected a refusal (${decision.code}), found it accepted. ${decision.detail}`;
    }
    return differenceBetween(decision, commit.events);
  }
}

const compiled = new WeakMap<z.ZodType, z.ZodType>();

/** Generated code checks a commit several times faster. A page's security policy may forbid it. */
function quickest<Schema extends z.ZodType>(schema: Schema): Schema {
  if (!compiled.has(schema)) compiled.set(schema, z.config().jitless ? schema : z.compile(schema));
  return compiled.get(schema) as Schema;
}

/** The commit, or what is wrong with its shape. */
export function parseCommit<Event>(schema: z.ZodType<Commit<Event>>, claimed: Claimed): Commit<Event> | string {
  const parsed = quickest(schema).safeParse(claimed);
  if (parsed.success) return parsed.data;
  if (typeof claimed.format === 'number' && claimed.format > COMMIT_FORMAT) {
    throw new UnreadableExport(`The file has commits of format ${claimed.format}, which takes a newer Reel Ledger.`);
  }
  const { path = [], message = '' } = parsed.error.issues[0] ?? {};
  const found = path.reduce<unknown>((value, key) => Object(value)[key], claimed);
  return `${path.join('.') || 'The commit'} is malformed (${shown(message)}): found ${shown(found)}.`;
}

export function chainFault(commit: Commit<unknown>, head: Head | null): string | null {
  const version = (head?.version ?? 0) + 1;
  if (commit.version !== version)
    return mismatch('version (a commit is missing, repeated or out of order)', version, commit.version);
  const hash = hashOf(commit);
  if (commit.hash !== hash) return mismatch('hash (the commit was changed)', hash, commit.hash);
  if (commit.prev !== (head?.hash ?? null))
    return mismatch('prev (the chain is broken)', head?.hash ?? null, commit.prev);
  if (head && commit.at < head.at) return `at: expected ${head.at} or later, found ${commit.at}.`;
  return null;
}
