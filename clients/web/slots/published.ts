/** Reads published slots. A slot with its odds can be a large answer, so it is fetched only when its revision is new. */
import { useRef } from 'preact/hooks';
import type { SlotAnswer, SlotSummary } from '../../../api/answers/slot-shapes.ts';
import { everyItem } from '../../../api/client/client.ts';
import type { CallOptions, Client } from '../../../api/client/methods.ts';
import { nullIfNotFound } from '../house/first-read.ts';
import { useHouse } from '../house/house.ts';
import { keepDefinition } from '../house/slot-definitions.ts';
import { type Load, useLiveLoad } from '../parts/loading.tsx';

async function listSlots(client: Client, call: CallOptions): Promise<SlotSummary[]> {
  const slots = [];
  for await (const slot of everyItem((cursor) => client.listSlots({ cursor }, call))) slots.push(slot);
  return slots;
}

export function useSlotList(): Load<SlotSummary[]> {
  const { client } = useHouse();
  return useLiveLoad((call) => listSlots(client, call), []);
}

/**
 * The revision in force, kept current, or null if there is no such slot. It watches the list, which is small but
 * can lag, so `reload` asks for the slot itself. `game` must not change while it is in use.
 */
export function useSlot(game: string): Load<SlotAnswer | null> & { seen(slot: SlotAnswer): void } {
  const { client } = useHouse();
  const newest = useRef<SlotAnswer | null>(null);
  const mustReload = useRef(true);

  function keep(slot: SlotAnswer | null): void {
    if (!slot || slot.revision <= (newest.current?.revision ?? 0)) return;
    newest.current = slot;
    keepDefinition({ game, revision: slot.revision }, slot.definition);
  }
  const load = useLiveLoad(async (call) => {
    const isNewer = ({ id, revision }: SlotSummary) => id === game && revision > (newest.current?.revision ?? 0);
    if (mustReload.current || (await listSlots(client, call)).some(isNewer)) {
      keep(await client.getSlot({ game }, call).catch(nullIfNotFound));
      mustReload.current = false;
    }
  }, []);

  return {
    found: load.found && { ...load.found, value: newest.current },
    problem: load.problem,
    reload() {
      mustReload.current = true;
      load.reload();
    },
    seen(slot) {
      keep(slot);
      load.reload();
    },
  };
}
