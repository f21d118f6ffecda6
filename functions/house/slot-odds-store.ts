/**
 * A slot's odds can take seconds, so they are worked out once, when it is published, and stored. After that no
 * reader can make an instance work them out, however many slots and revisions it asks for.
 */
import { gunzipSync, gzipSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { canonicalJson, sha256Hex } from '../../domain/core/hash.ts';
import { ratio } from '../../domain/games/distribution.ts';
import type { SlotDefinition } from '../../domain/games/slot/definition.ts';
import { checkLimits } from '../../domain/games/slot/limits.ts';
import type { SlotOdds } from '../../domain/games/slot/odds/figures.ts';
import { slotOdds } from '../../domain/games/slot/odds/sheet.ts';
import { once } from '../../domain/once.ts';
import type { DerivedTable } from '../core/derived-table.ts';

/** Raise this when `slotOdds` gives another result, and each stored sheet is worked out again on first use. */
const SHEET_VERSION = 2;

const COLLECTION = 'slot-odds';

/** A server that has other players to serve gives one that uses another thread. A Lambda instance has only one request. */
export type WorkOutOdds = (definition: SlotDefinition) => SlotOdds | Promise<SlotOdds>;

interface Held {
  odds: SlotOdds;
  isStored: boolean;
}

const hashOf = once((definition: SlotDefinition) => sha256Hex(canonicalJson(definition)), new WeakMap());

export class SlotOddsStore {
  /** By the definition's hash, and sized in rows of a distribution, of about 100 bytes each. */
  private readonly held = new LRUCache<string, Held>({
    maxSize: 500_000,
    sizeCalculation: ({ odds }) =>
      2000 + (odds.base.distribution?.length ?? 0) + (odds.free?.distribution?.length ?? 0),
  });

  constructor(
    private readonly derived: DerivedTable,
    private readonly workOut: WorkOutOdds = slotOdds,
  ) {}

  /** Stores nothing. Throws `UnfitSlot` for a definition that may not be published. */
  async preview(definition: SlotDefinition): Promise<SlotOdds> {
    checkLimits(definition);
    return (await this.find(definition)).odds;
  }

  async ofPublished(definition: SlotDefinition): Promise<SlotOdds> {
    const held = await this.find(definition);
    if (!held.isStored) {
      const row = { id: hashOf(definition), version: SHEET_VERSION, value: packed(held.odds) };
      await this.derived.putIfNewer(COLLECTION, row);
      held.isStored = true;
    }
    return held.odds;
  }

  private async find(definition: SlotDefinition): Promise<Held> {
    const hash = hashOf(definition);
    const row = this.held.has(hash) ? null : await this.derived.get<string>(COLLECTION, hash);
    // Looked up again, since another request may have worked them out while this one waited.
    const held =
      this.held.get(hash) ??
      (row?.version === SHEET_VERSION
        ? { odds: unpacked(row.value), isStored: true }
        : { odds: await this.workOut(definition), isStored: false });
    this.held.set(hash, held);
    return held;
  }
}

/** So the longest sheet fits an item's 400 KB. Each row's chance is left out, since it follows from its ways. */
function packed(odds: SlotOdds): string {
  return gzipSync(JSON.stringify(odds, (field, value) => (field === 'chance' ? undefined : value))).toString('base64');
}

function unpacked(stored: string): SlotOdds {
  const odds: SlotOdds = JSON.parse(gunzipSync(Buffer.from(stored, 'base64')).toString());
  for (const { distribution, outcomes } of odds.free ? [odds.base, odds.free] : [odds.base]) {
    for (const row of distribution ?? []) row.chance = ratio(BigInt(row.ways), BigInt(outcomes));
  }
  return odds;
}
