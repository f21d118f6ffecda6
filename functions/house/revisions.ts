/** Finds the revisions of what a manager publishes: the rules, or a slot. Revision N is the commit at version N. */
import { LRUCache } from 'lru-cache';
import { fold } from '../../domain/core/aggregate.ts';
import type { Commit } from '../../domain/core/commit.ts';
import type { SlotRevision } from '../../domain/games/slot/game.ts';
import type { SlotPublished } from '../../domain/slots/events.ts';
import type { LogTable } from '../core/log-table.ts';
import type { Runtime } from '../core/runtime.ts';
import type { StoredAggregate } from '../core/snapshot.ts';

/** A revision must be in force everywhere within 5 seconds. Until then, spins need not look for a newer one. */
const REREAD_MS = 4000;

/** A slot's revision takes up to about 2 MB once it is ready for play, and usually a fiftieth of that. */
const MAX_REVISIONS_HELD = 250;

export function isFresh(readAtMs: number, runtime: Runtime): boolean {
  const ageMs = runtime.nowMs() - readAtMs;
  return ageMs >= 0 && ageMs < REREAD_MS;
}

export type SlotRevisions = Revisions<SlotRevision | null, SlotPublished>;

/** Revision 0 is the aggregate's initial state: the default rules, or null for a slot. */
export class Revisions<State, Event> {
  /** A revision never changes, so these are never stale. Signed receipts pin the hash of its commit. */
  private readonly held = new LRUCache<string, { state: State; hash: string }>({ max: MAX_REVISIONS_HELD });
  /** By stream: the newest revision that is known, and when the log was last asked. */
  private readonly newest = new Map<string, { revision: number; readAtMs: number }>();

  constructor(
    private readonly aggregate: StoredAggregate<State, Event>,
    private readonly log: LogTable,
    private readonly runtime: Runtime,
  ) {}

  /** `atLeast` is a revision that the player has met, maybe on another instance. */
  async inForce(stream: string, atLeast = 0): Promise<State | null> {
    const known = this.newest.get(stream);
    const isCurrent = known && isFresh(known.readAtMs, this.runtime) && known.revision >= atLeast;
    return isCurrent ? this.find(stream, known.revision) : this.readNewest(stream);
  }

  async readNewest(stream: string): Promise<State | null> {
    const readAtMs = this.runtime.nowMs();
    const commit = (await this.log.newest(this.aggregate, stream))?.commit;
    // A slot that does not exist is not remembered, since anyone can ask for any name.
    if (commit) this.learn(commit, readAtMs);
    else if (this.aggregate.initialState !== null) this.noteNewest(stream, 0, readAtMs);
    return this.find(stream, this.newest.get(stream)?.revision ?? 0);
  }

  /** Null if it has not been published. */
  async find(stream: string, revision: number): Promise<State | null> {
    return revision === 0 ? this.aggregate.initialState : ((await this.load(stream, revision))?.state ?? null);
  }

  async hashOf(stream: string, revision: number): Promise<string> {
    return (await this.load(stream, revision))?.hash ?? missingRevision(stream, revision);
  }

  learn(commit: Commit<Event>, readAtMs = this.newest.get(commit.stream)?.readAtMs ?? Number.NEGATIVE_INFINITY): State {
    this.noteNewest(commit.stream, commit.version, readAtMs);
    return this.hold(commit).state;
  }

  private noteNewest(stream: string, revision: number, readAtMs: number): void {
    if (revision >= (this.newest.get(stream)?.revision ?? 0)) this.newest.set(stream, { revision, readAtMs });
  }

  private async load(stream: string, version: number) {
    const known = this.held.get(`${stream} ${version}`);
    if (known) return known;
    const commit = await this.log.commitAt<Event>({ stream, version });
    return commit && this.hold(commit);
  }

  /** The copy that is held already is kept, since a slot's definition is compiled on first use. */
  private hold(commit: Commit<Event>) {
    const key = `${commit.stream} ${commit.version}`;
    const held = this.held.get(key) ?? { state: fold(this.aggregate, [commit]), hash: commit.hash };
    this.held.set(key, held);
    return held;
  }
}

export function missingRevision(stream: string, revision: number): never {
  throw new Error(`Revision ${revision} of ${stream} is missing from the log.`);
}
