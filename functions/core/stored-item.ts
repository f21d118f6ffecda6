/** One item of the log table: a commit, and outside its hash a snapshot of the state after it. */
import { applyCommit } from '../../domain/core/aggregate.ts';
import { correctionIn } from '../../domain/core/clock.ts';
import { COMMIT_FORMAT, COMMIT_FORMATS, type Commit } from '../../domain/core/commit.ts';
import { canonicalJson, sha256Hex } from '../../domain/core/hash.ts';
import { DamagedLog } from './faults.ts';
import { type CommandRequest, highestUuidV7, indexKeyOf } from './request.ts';
import type { LogItem } from './schema.ts';
import { decodeSnapshot, encodeSnapshot, newerFormat, type Snapshot, type StoredAggregate } from './snapshot.ts';

export type StoredCommit = Pick<LogItem, 'stream' | 'version' | 'commit' | 'hash'>;

export interface StoredItem<State, Event> extends Snapshot<State> {
  commit: Commit<Event>;
  requestKey: string;
}

/** What the next item builds on. */
interface LastItem<State> extends Pick<Snapshot<State>, 'state' | 'highestUuidV7'> {
  commit: Pick<Commit<unknown>, 'version' | 'at' | 'hash'>;
}

/** Instances' clocks differ, and a stream's time must never go back. */
export function timeAfter(last: LastItem<unknown> | null, nowMs: number): string {
  const now = new Date(nowMs).toISOString();
  return last && last.commit.at > now ? last.commit.at : now;
}

/** The item that follows `last`: as it is read, and as it is written. */
export function nextItem<State, Event>(
  aggregate: StoredAggregate<State, Event>,
  last: LastItem<State> | null,
  { stream, at, events, request }: { stream: string; at: string; events: Event[]; request: CommandRequest },
): { stored: StoredItem<State, Event>; item: LogItem } {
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
  const hashed = { commit: content, hash: sha256Hex(content) };

  // Read back from its text, so that the first answer and every replay agree to the byte.
  const commit = commitFrom<Event>(hashed);
  const stored = {
    commit,
    requestKey: indexKeyOf(request),
    state: applyCommit(aggregate, last ? last.state : aggregate.initialState, commit),
    fingerprint: request.fingerprint,
    highestUuidV7: highestUuidV7(last?.highestUuidV7 ?? '', commit),
  };

  const snapshot = encodeSnapshot(aggregate.codec, stored);
  const item: LogItem = { stream, version, ...hashed, requestKey: stored.requestKey, snapshot };
  const list = version === 1 ? 'streams' : aggregate.listOf?.(commit);
  if (list) item.list = list;
  return { stored, item };
}

/** The commit as stored, even if it is damaged or from a later release. An export must show that to the verifier. */
export function commitFrom<Event>({ commit: content, hash }: Pick<LogItem, 'commit' | 'hash'>): Commit<Event> {
  const { format, stream, version, at, actor, key, events, prev, ...unknown } = JSON.parse(content) as Commit<Event>;
  return { format, stream, version, at, actor, key, events, prev, ...unknown, hash };
}

export class DamagedCommit extends DamagedLog {}

/** For deciding, answering and folding: none of them may rest on a commit that fails its own hash. */
export function checkedCommitFrom<Event>(item: StoredCommit): Commit<Event> {
  const damaged = (why: string) =>
    new DamagedCommit(`Version ${item.version} of ${item.stream} ${why}: the log was damaged or changed.`);
  if (sha256Hex(item.commit) !== item.hash) throw damaged('does not match its hash');
  const commit = commitFrom<Event>(item);
  if (!COMMIT_FORMATS.includes(commit.format)) throw newerFormat('commit', commit.format);
  if (commit.stream !== item.stream || commit.version !== item.version) throw damaged('holds another commit');
  return commit;
}

export function storedItemFrom<State, Event>(
  aggregate: StoredAggregate<State, Event>,
  item: LogItem,
): StoredItem<State, Event> {
  const commit = checkedCommitFrom<Event>(item);
  return { commit, requestKey: item.requestKey, ...decodeSnapshot(aggregate.codec, item.snapshot, commit) };
}
