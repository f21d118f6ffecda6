import * as z from 'zod';
import { receiptOf } from '../../../domain/core/commit.ts';
import { isSlotId, slotId } from '../../../domain/games/names.ts';
import { assetsOf, type SlotDefinition } from '../../../domain/games/slot/definition.ts';
import type { SlotRevision } from '../../../domain/games/slot/game.ts';
import { UnfitSlot } from '../../../domain/games/slot/limits.ts';
import { InvalidField, Refusal } from '../../../domain/refusals.ts';
import { slotStream } from '../../../domain/streams.ts';
import type { House } from '../../house/house.ts';
import { readCursor, writeCursor } from '../cursor.ts';
import { parse } from '../middleware/parse-request.ts';
import { answerFrom, type Operations } from './operation.ts';

async function slotAnswer({ slotBook }: House, id: string, { revision, open, definition }: SlotRevision) {
  return { id, revision, open, definition, odds: await slotBook.odds.ofPublished(definition) };
}

/** As the house is now, so a retried publication may be told otherwise. */
function missingAssets({ hasAsset }: House, definition: SlotDefinition): string[] {
  return assetsOf(definition).filter((name) => !hasAsset(name.normalize()));
}

function refuseUnfit(error: unknown): Refusal {
  if (error instanceof UnfitSlot) return new InvalidField(`definition.${error.field}`, error.message);
  throw error;
}

export const slotOperations = {
  async listSlots({ cursor, limit = Number.POSITIVE_INFINITY }, { house }) {
    const after = readCursor('slots', slotId, cursor) ?? '';
    const rest = (await house.slotBook.list()).filter(({ id }) => id > after);
    return {
      items: rest.slice(0, limit),
      nextCursor: writeCursor('slots', rest.length > limit ? rest[limit - 1]?.id : null),
    };
  },

  async getSlot({ game, revision }, { house }) {
    const stream = slotStream(game);
    const find = () => (revision === undefined ? house.slots.inForce(stream) : house.slots.find(stream, revision));
    const slot = isSlotId(game) ? await find() : null;
    if (slot) return slotAnswer(house, game, slot);
    const which = revision === undefined ? 'no such slot' : `no revision ${revision} of such a slot`;
    return new Refusal('not_found', `There is ${which}. GET /v1/slots lists them.`);
  },

  previewSlot: ({ definition }, { house }) =>
    house.slotBook.odds
      .preview(definition)
      .then((odds) => ({ odds, missingAssets: missingAssets(house, definition) }), refuseUnfit),

  publishSlot({ game, ...wanted }, { house, request }) {
    parse(z.object({ game: slotId }), { game });
    return answerFrom(
      house.slotBook.publish(game, wanted, request()).catch(refuseUnfit),
      async ({ commit, state: slot }) => ({
        ...(await slotAnswer(house, game, slot as SlotRevision)),
        missingAssets: missingAssets(house, wanted.definition),
        events: commit.events,
        receipt: receiptOf(commit),
      }),
    );
  },
} satisfies Partial<Operations>;
