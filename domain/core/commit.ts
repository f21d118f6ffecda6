import * as z from 'zod';
import { hex64, instant, positive } from './fields.ts';
import { canonicalJson, sha256Hex } from './hash.ts';

/** The format of every new commit. */
export const COMMIT_FORMAT = 3;

/** Commits are never rewritten, so every format stays readable. A later one than these is refused, never guessed at. */
export const COMMIT_FORMATS = [1, 2, COMMIT_FORMAT] as const;

/** One accepted command. Its events are stored together or not at all. */
export interface Commit<Event> {
  format: (typeof COMMIT_FORMATS)[number];
  stream: string;
  /** Counts from 1 with no gap. */
  version: number;
  /** Never goes back within a stream, except at a `ClockCorrected`. */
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
    format: z.literal(COMMIT_FORMATS),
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
  // With its keys in order, `canonicalJson` need not sort them.
  const { actor, at, events, format, hash: _, key, prev, stream, version, ...unknown } = commit as Commit<unknown>;
  return sha256Hex(canonicalJson({ actor, at, events, format, key, prev, stream, version, ...unknown }));
}
