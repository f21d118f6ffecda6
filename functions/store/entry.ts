/** One item of the log table: a commit, and outside its hash a snapshot of the state after it. */
import { applyCommit } from '../../domain/ledger/aggregate.ts';
import { correctionIn } from '../../domain/ledger/clock.ts';
import { COMMIT_FORMAT, COMMIT_FORMATS, type Commit } from '../../domain/ledger/commit.ts';
import { canonicalJson, sha256Hex } from '../../domain/ledger/hash.ts';
import { DamagedLog } from '../house-fault.ts';
import { decodeSnapshot, encodeSnapshot, newerFormat, type Snapshot, type StoredAggregate } from './codecs/codec.ts';
import { type CommandRequest, greatestRisingKey, indexKeyOf } from './request.ts';
import type { LogItem } from './tables.ts';

export type StoredCommit = Pick<LogItem, 'stream' | 'version' | 'commit' | 'hash'>;

export interface Entry<State, Event> extends Snapshot<State> {
  commit: Commit<Event>;
  requestKey: string;
}

/** What the next entry builds on. */
export interface LastEntry<State> extends Pick<Snapshot<State>, 'state' | 'greatestRisingKey'> {
  commit: Pick<Commit<unknown>, 'version' | 'at' | 'hash'>;
}

/** Instances' clocks differ, and a stream's time must never go back. */
export function timeAfter(last: LastEntry<unknown> | null, nowMs: number): string {
  const now = new Date(nowMs).toISOString();
  return last && last.commit.at > now ? last.commit.at : now;
}

/** The entry that follows `last`, and the item that stores it. */
export function nextEntry<State, Event>(
  aggregate: StoredAggregate<State, Event>,
  last: LastEntry<State> | null,
  { stream, at, events, request }: { stream: string; at: string; events: Event[]; request: CommandRequest },
): { entry: Entry<State, Event>; item: LogItem } {
  const version = (last?.commit.version ?? 0) + 1;
  const content = canonicalJson({
    format: COMMIT_FORMAT,
    stream,
    version,
    at: correctionIn(events)?.to ?? at,
    actor: request.actor,
    key: request.origin === 'generated' ? null : request.key,
    events,
    prev: last?.commit.hash ?? null,
  });
  const stored = { commit: content, hash: sha256Hex(content) };

  // Read back from its text, so that the first answer and every replay agree to the byte.
  const commit = commitFrom<Event>(stored);
  const entry = {
    commit,
    requestKey: indexKeyOf(request),
    state: applyCommit(aggregate, last ? last.state : aggregate.initialState, commit),
    fingerprint: request.fingerprint,
    greatestRisingKey: greatestRisingKey(last?.greatestRisingKey ?? '', commit),
  };

  const snapshot = encodeSnapshot(aggregate.codec, entry);
  const item: LogItem = { stream, version, ...stored, requestKey: entry.requestKey, snapshot };
  if (version === 1) item.list = 'streams';
  else if (aggregate.needsBooking?.(commit)) item.list = 'bookings';
  return { entry, item };
}

/** The commit as stored, even if it is damaged or from a later release. An export must show that to the verifier. */
export function commitFrom<Event>({ commit: content, hash }: Pick<LogItem, 'commit' | 'hash'>): Commit<Event> {
  const { format, stream, version, at, actor, key, events, prev, ...unknown } = JSON.parse(content) as Commit<Event>;
  return { format, stream, version, at, actor, key, events, prev, ...unknown, hash };
}

export class DamagedCommit extends DamagedLog {}

/** For deciding, answering and booking: none of them may rest on a commit that fails its own hash. */
export function checkedCommitFrom<Event>(item: StoredCommit): Commit<Event> {
  const damaged = (why: string) =>
    new DamagedCommit(`Version ${item.version} of ${item.stream} ${why}: the log was damaged or changed.`);
  if (sha256Hex(item.commit) !== item.hash) throw damaged('does not match its hash');
  const commit = commitFrom<Event>(item);
  if (!COMMIT_FORMATS.includes(commit.format)) throw newerFormat('commit', commit.format);
  if (commit.stream !== item.stream || commit.version !== item.version) throw damaged('holds another commit');
  return commit;
}

export function entryFrom<State, Event>(aggregate: StoredAggregate<State, Event>, item: LogItem): Entry<State, Event> {
  const commit = checkedCommitFrom<Event>(item);
  return { commit, requestKey: item.requestKey, ...decodeSnapshot(aggregate.codec, item.snapshot, commit) };
}
