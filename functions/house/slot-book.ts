/** Publishes slots, and lists them. */
import type { SlotSummary } from '../../api/answers/slot-shapes.ts';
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
import { StreamStore } from '../core/stream-store.ts';
import { SLOT } from '../store/codecs/published.ts';
import { isFresh, type SlotRevisions } from './revisions.ts';
import type { SlotOddsStore } from './slot-odds-store.ts';
import { SlotPlaces } from './slot-places.ts';

/** One row for each slot, so that the list is one read. It is written after the commit, and reconciling repairs it. */
const LIST = 'slots';

const TOO_MANY = new Refusal('limit_reached', `A house may have ${MAX_SLOTS} slots. Publish over one that it has.`);

export class SlotBook {
  private readonly store: StreamStore<SlotRevision | null, SlotPublished, Refusal>;
  private readonly places: SlotPlaces;
  private listed: { slots: SlotSummary[]; readAtMs: number } | null = null;

  constructor(
    private readonly revisions: SlotRevisions,
    log: LogTable,
    private readonly derived: DerivedTable,
    readonly odds: SlotOddsStore,
    private readonly runtime: Runtime,
  ) {
    this.store = new StreamStore(SLOT, log, runtime);
    this.places = new SlotPlaces(log, derived, LIST, runtime);
  }

  async list(): Promise<SlotSummary[]> {
    if (this.listed && isFresh(this.listed.readAtMs, this.runtime)) return this.listed.slots;
    const readAtMs = this.runtime.nowMs();
    const slots = (await this.derived.all<SlotSummary>(LIST)).map(({ value }) => value);
    this.listed = { slots, readAtMs };
    return slots;
  }

  /** Throws `UnfitSlot`, and then stores nothing. */
  async publish(id: string, wanted: SlotRevision, request: CommandRequest) {
    const result = await this.store.execute(slotStream(id), request, async (current) => {
      const decision = publishSlot(wanted, current);
      if (decision instanceof Refusal) return decision;
      if (!current && !(await this.places.hasRoomFor(id))) return TOO_MANY;
      // A stored slot may be past the limits on new ones, and must still close and open.
      const isKept = current && canonicalJson(current.definition) === canonicalJson(wanted.definition);
      if (!isKept) await this.odds.preview(wanted.definition);
      return current || (await this.places.claim(id, request.signal)) ? decision : TOO_MANY;
    });
    if (result instanceof Refusal) return result;
    // After a replay too, in case the first try died before it got here.
    await this.addToList(id, this.revisions.learn(result.commit, Number.NEGATIVE_INFINITY) as SlotRevision);
    return result;
  }

  /** True if the list did not have the slot's newest revision. */
  async repairList(id: string): Promise<boolean> {
    const slot = await this.revisions.readNewest(slotStream(id));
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
}
