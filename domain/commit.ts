import * as z from 'zod';
import { hex64, instant, positive } from './fields.ts';
import { canonicalJson, sha256Hex } from './hash.ts';

export const COMMIT_FORMAT = 1;

/** One accepted command. Its events are stored together or not at all. */
export interface Commit<Event> {
  format: typeof COMMIT_FORMAT;
  stream: string;
  /** Counts from 1 with no gap. */
  version: number;
  /** Never goes back within a stream. */
  at: string;
  actor: string;
  /** The caller's idempotency key, or null if none was sent. */
  key: string | null;
  events: Event[];
  prev: string | null;
  hash: string;
}

export function commitOf<Event>(event: z.ZodType<Event>) {
  return z.strictObject({
    format: z.literal(COMMIT_FORMAT),
    stream: z.string(),
    version: positive,
    at: instant,
    actor: z.string().min(1),
    key: z.string().min(1).nullable(),
    events: z.array(event).min(1),
    prev: hex64.nullable(),
    hash: hex64,
  }) satisfies z.ZodType<Commit<Event>>;
}

/** Where and when an event happened. */
export type Position = Pick<Commit<unknown>, 'stream' | 'version' | 'at'>;

/** Names one commit for good: whoever keeps it can show later that the history was changed. */
export const Receipt = z.object({ stream: z.string(), version: positive, hash: hex64 });
export type Receipt = z.infer<typeof Receipt>;

export function receiptOf({ stream, version, hash }: Receipt): Receipt {
  return { stream, version, hash };
}

/** SHA-256 of the canonical JSON of everything but `hash`. */
export function hashOf(commit: object): string {
  const { hash: _, ...content } = commit as { hash?: unknown };
  return sha256Hex(canonicalJson(content));
}

/** How one kind of stream turns into state. Every balance, report and total comes from one of these. */
export interface Reducer<State, Event> {
  initialState: State;
  evolve(state: State, event: Event, position: Position): State;
}

export function applyCommit<State, Event>(
  reducer: Reducer<State, Event>,
  state: State,
  commit: Position & { events: Event[] },
): State {
  return commit.events.reduce((before, event) => reducer.evolve(before, event, commit), state);
}

/** The state after these commits, which are one stream's, from its first. */
export function fold<State, Event>(
  reducer: Reducer<State, Event>,
  commits: Iterable<Position & { events: Event[] }>,
): State {
  let state = reducer.initialState;
  for (const commit of commits) state = applyCommit(reducer, state, commit);
  return state;
}
