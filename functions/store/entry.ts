/** One item of the log table: a commit, and outside its hash the state after it. */
import { applyCommit, COMMIT_FORMAT, type Commit } from '../../domain/commit.ts';
import { canonicalJson, sha256Hex } from '../../domain/hash.ts';
import { HouseFault } from '../house-fault.ts';
import { type CommandRequest, indexKeyOf, risingKeyOf } from './request.ts';
import { decodeSnapshot, encodeSnapshot, newerFormat, type Snapshot, type StreamKind } from './snapshots.ts';
import type { ListName } from './tables.ts';

export type LogItem = {
  stream: string;
  version: number;
  /** The canonical JSON that `hash` is taken of. A string, since DynamoDB would reorder a map. */
  commit: string;
  hash: string;
  requestKey: string;
  snapshot: Uint8Array;
  list?: ListName;
};

export interface Entry<State, Event> extends Snapshot<State> {
  commit: Commit<Event>;
  requestKey: string;
}

/** The entry that follows `last`, and the item that stores it. */
export function nextEntry<State, Event>(
  kind: StreamKind<State, Event>,
  last: Entry<State, Event> | null,
  { stream, at, events, request }: { stream: string; at: string; events: Event[]; request: CommandRequest },
): { entry: Entry<State, Event>; item: LogItem } {
  const version = (last?.commit.version ?? 0) + 1;
  const key = request.origin === 'minted' ? null : request.key;
  const prev = last?.commit.hash ?? null;
  const content = canonicalJson({
    format: COMMIT_FORMAT,
    stream,
    version,
    at,
    actor: request.actor,
    key,
    events,
    prev,
  });
  const stored = { commit: content, hash: sha256Hex(content) };

  // Read back from its text, so that the first answer and every replay agree to the byte.
  const commit = commitFrom<Event>(stored);
  const [risingKey, greatestSoFar] = [risingKeyOf(request), last?.greatestRisingKey ?? ''];
  const entry = {
    commit,
    requestKey: indexKeyOf(request),
    state: applyCommit(kind, last ? last.state : kind.initialState, commit),
    fingerprint: request.fingerprint,
    // biome-ignore lint/complexity/useMathMinMax: these are strings
    greatestRisingKey: risingKey > greatestSoFar ? risingKey : greatestSoFar,
  };

  const item: LogItem = {
    stream,
    version,
    ...stored,
    requestKey: entry.requestKey,
    snapshot: encodeSnapshot(kind, entry),
  };
  if (version === 1) item.list = 'streams';
  else if (kind.needsBooking?.(commit)) item.list = 'bookings';
  return { entry, item };
}

/** The commit as stored, even if damaged: an export must show that to the verifier, and not hide it. */
export function commitFrom<Event>({ commit: content, hash }: Pick<LogItem, 'commit' | 'hash'>): Commit<Event> {
  const { format, stream, version, at, actor, key, events, prev, ...unknown } = JSON.parse(content) as Commit<Event>;
  if (format !== COMMIT_FORMAT) throw newerFormat('commit', format);
  return { format, stream, version, at, actor, key, events, prev, ...unknown, hash };
}

/** Nothing is decided or answered from a commit that fails its own hash. */
export function entryFrom<State, Event>(kind: StreamKind<State, Event>, item: LogItem): Entry<State, Event> {
  if (sha256Hex(item.commit) !== item.hash) {
    throw new HouseFault(
      `Version ${item.version} of ${item.stream} does not match its hash: the log was damaged or changed.`,
    );
  }
  const commit = commitFrom<Event>(item);
  return { commit, requestKey: item.requestKey, ...decodeSnapshot(kind, item.snapshot, commit) };
}
