/** Publishes slots, and finds the revision to play. */
import { LRUCache } from 'lru-cache';
import type { SlotSummary } from '../../api/answers/slot-shapes.ts';
import { fold } from '../../domain/core/aggregate.ts';
import type { Commit } from '../../domain/core/commit.ts';
import { canonicalJson } from '../../domain/core/hash.ts';
import type { SlotRevision } from '../../domain/games/slot/game.ts';
import { Refusal } from '../../domain/refusals.ts';
import { MAX_SLOTS, publishSlot } from '../../domain/slots/decide.ts';
import type { SlotPublished } from '../../domain/slots/events.ts';
import { slotStream } from '../../domain/streams.ts';
import type { DerivedTable } from '../core/derived-table.ts';
import type { LogTable } from '../core/log-table.ts';
import type { CommandRequest } from '../core/request.ts';
import type { Runtime } from '../core/runtime.ts';
import { type CommandResult, StreamStore } from '../core/stream-store.ts';
import { SLOT } from '../store/codecs/published.ts';
import { type HeldRevision, REREAD_MS } from './rule-book.ts';
import type { SlotOddsStore } from './slot-odds-store.ts';
import { SlotPlaces } from './slot-places.ts';

/** One row for each slot, so that the list is one read. It is written after the commit, and reconciling repairs it. */
const LIST = 'slots';

/** A revision ready for play takes up to about 2 MB, and usually a fiftieth of that. */
const MAX_REVISIONS_HELD = 250;

const TOO_MANY = new Refusal('limit_reached', `A house may have ${MAX_SLOTS} slots. Publish over one that it has.`);

export class SlotBook {
  private readonly store: StreamStore<SlotRevision | null, SlotPublished, Refusal>;
  private readonly places: SlotPlaces;
  /** A revision never changes, so these are never stale. */
  private readonly revisions = new LRUCache<string, HeldRevision<SlotRevision>>({ max: MAX_REVISIONS_HELD });
  /** By slot: the newest revision that was read, and when. */
  private readonly newest = new Map<string, { revision: number; readAtMs: number }>();
  private listed: { slots: SlotSummary[]; readAtMs: number } | null = null;

  constructor(
    private readonly log: LogTable,
    private readonly derived: DerivedTable,
    readonly odds: SlotOddsStore,
    private readonly runtime: Runtime,
  ) {
    this.store = new StreamStore(SLOT, log, runtime);
    this.places = new SlotPlaces(log, derived, LIST, runtime);
  }

  /** Null if there is no such slot. `atLeast` is a revision that the player has met, maybe on another instance. */
  async inForce(id: string, atLeast = 1): Promise<SlotRevision | null> {
    const known = this.newest.get(id);
    const isCurrent = known && this.isFresh(known) && known.revision >= atLeast;
    return isCurrent ? this.find(id, known.revision) : this.readNewest(id);
  }

  async readNewest(id: string): Promise<SlotRevision | null> {
    const readAtMs = this.runtime.nowMs();
    const newest = await this.log.newest(SLOT, slotStream(id));
    return newest && this.learn(id, newest.commit, readAtMs);
  }

  /** Null if it has not been published. */
  async find(id: string, revision: number): Promise<SlotRevision | null> {
    return (await this.held(id, revision))?.state ?? null;
  }

  async hashOf(id: string, revision: number): Promise<string> {
    const held = await this.held(id, revision);
    if (!held) throw new Error(`Revision ${revision} of ${id} is missing from the log.`);
    return held.hash;
  }

  async list(): Promise<SlotSummary[]> {
    if (this.listed && this.isFresh(this.listed)) return this.listed.slots;
    const readAtMs = this.runtime.nowMs();
    const slots = (await this.derived.all<SlotSummary>(LIST)).map(({ value }) => value);
    this.listed = { slots, readAtMs };
    return slots;
  }

  /** Throws `UnfitSlot`, and then stores nothing. */
  async publish(
    id: string,
    wanted: SlotRevision,
    request: CommandRequest,
  ): Promise<CommandResult<SlotRevision | null, SlotPublished, Refusal>> {
    const result = await this.store.execute(slotStream(id), request, async (current) => {
      const decision = publishSlot(wanted, current);
      if (decision instanceof Refusal) return decision;
      if (!current && !(await this.places.hasRoomFor(id))) return TOO_MANY;
      // A slot that an earlier release took may be past today's limits, and must still close and open.
      const isKept = current && canonicalJson(current.definition) === canonicalJson(wanted.definition);
      if (!isKept) await this.odds.preview(wanted.definition);
      return current || (await this.places.claim(id, request.signal)) ? decision : TOO_MANY;
    });
    if (result instanceof Refusal) return result;
    // After a replay too, in case the first try died before it got here.
    await this.addToList(id, this.learn(id, result.commit, Number.NEGATIVE_INFINITY));
    return result;
  }

  /** True if the list did not have the slot's newest revision. */
  async repairList(id: string): Promise<boolean> {
    const slot = await this.readNewest(id);
    return slot !== null && this.addToList(id, slot);
  }

  private async addToList(id: string, { revision, open, definition }: SlotRevision): Promise<boolean> {
    const { rtpPercent, marginPercent } = await this.odds.ofPublished(definition);
    const summary: SlotSummary = {
      id,
      revision,
      name: definition.name,
      open,
      rtpPercent,
      ...(marginPercent !== null && { marginPercent }),
    };
    const wasNewer = await this.derived.putIfNewer(LIST, { id, version: revision, value: summary });
    this.listed = null;
    return wasNewer;
  }

  private isFresh({ readAtMs }: { readAtMs: number }): boolean {
    const ageMs = this.runtime.nowMs() - readAtMs;
    return ageMs >= 0 && ageMs < REREAD_MS;
  }

  private learn(id: string, commit: Commit<SlotPublished>, readAtMs: number): SlotRevision {
    const revision = commit.version;
    if (revision >= (this.newest.get(id)?.revision ?? 0)) this.newest.set(id, { revision, readAtMs });
    return this.hold(id, commit).state;
  }

  private async held(id: string, revision: number): Promise<HeldRevision<SlotRevision> | null> {
    const known = this.revisions.get(`${id} ${revision}`);
    if (known) return known;
    const commit = await this.log.commitAt<SlotPublished>({ stream: slotStream(id), version: revision });
    return commit && this.hold(id, commit);
  }

  /** The copy that is held already is kept, since its definition is compiled. */
  private hold(id: string, commit: Commit<SlotPublished>): HeldRevision<SlotRevision> {
    const key = `${id} ${commit.version}`;
    const held = this.revisions.get(key) ?? { state: fold(SLOT, [commit]) as SlotRevision, hash: commit.hash };
    this.revisions.set(key, held);
    return held;
  }
}
