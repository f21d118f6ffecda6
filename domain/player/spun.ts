/** The `Spun` event. Its shape follows from the game's name alone, so a history reads the same in any house. */
import * as z from 'zod';
import { count, positive } from '../core/fields.ts';
import { isSlotId, isStudioGameName, type SlotId, slotId, studioGameName } from '../games/names.ts';
import { Reels } from '../games/reels.ts';
import { SlotFields } from '../games/slot/game.ts';
import { json } from '../json.ts';

/** `rules` is the revision of the house's rules. */
function spun<Game extends z.ZodType, Fields extends z.ZodRawShape>(game: Game, fields: Fields) {
  return z.strictObject({ type: z.literal('Spun'), game, rules: count, nonce: count, ...fields });
}

const forMoney = { stakeCents: positive, winCents: count };

export const BuiltInSpun = z.discriminatedUnion('game', [
  spun(z.literal(['bandit', 'classic']), { ...Reels.shape, ...forMoney }),
  spun(z.literal('prize'), { ...Reels.shape, points: count }),
]);

/** `revision` is the slot's. `winCents` is the whole round's. */
export const SlotSpun = spun(slotId as unknown as z.ZodType<SlotId>, { ...SlotFields.shape, ...forMoney });
export type SlotSpun = z.infer<typeof SlotSpun>;

const StudioFields = spun(studioGameName, { choice: json, draws: z.array(count), outcome: json, ...forMoney });

/** It has no `reels`. They are typed as `never`, so that code for a house without such games can read them from any spin. */
export type StudioSpun = z.infer<typeof StudioFields> & { reels: never };
export const StudioSpun = StudioFields as z.ZodType as z.ZodType<StudioSpun>;

export type Spun = z.infer<typeof BuiltInSpun> | SlotSpun | StudioSpun;

export type MoneySpun = Extract<Spun, { stakeCents: number }>;

export function isForMoney(spun: Spun): spun is MoneySpun {
  return spun.game !== 'prize';
}

export function isSlotSpun(event: { type: string; game?: unknown }): event is SlotSpun {
  return event.type === 'Spun' && isSlotId(String(event.game));
}

export function isStudioSpun(event: { type: string; game?: unknown }): event is StudioSpun {
  return event.type === 'Spun' && isStudioGameName(String(event.game));
}
