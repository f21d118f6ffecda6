import * as z from 'zod';
import { count } from '../../domain/core/fields.ts';
import { flag } from '../../domain/fields.ts';
import { SlotDefinition } from '../../domain/games/slot/definition.ts';
import { MAX_DEFINITION_BODY_BYTES } from '../problems.ts';

import { digits, paging, type Route } from './route.ts';

export const slotRoutes = {
  listSlots: {
    method: 'GET',
    path: '/slots',
    summary: 'Every published slot, open or closed, with its return',
    access: ['public'],
    input: z.strictObject(paging),
    answer: 'SlotPage',
  },
  getSlot: {
    method: 'GET',
    path: '/slots/{game}',
    summary: "A slot's revision in force, or an earlier one, with its odds",
    access: ['public'],
    input: z.strictObject({ revision: digits(count).optional() }),
    answer: 'Slot',
    refusals: ['not_found'],
  },
  previewSlot: {
    method: 'POST',
    path: '/slots/previews',
    summary: 'The odds of a definition; stores nothing',
    access: ['manager'],
    input: z.strictObject({ definition: SlotDefinition }),
    maxBodyBytes: MAX_DEFINITION_BODY_BYTES,
    answer: 'SlotPreview',
  },
  publishSlot: {
    method: 'PUT',
    path: '/slots/{game}',
    summary: 'Publish a slot in place of the given revision, or of 0 for a new one',
    access: ['manager'],
    command: true,
    input: z.strictObject({ revision: count, open: flag, definition: SlotDefinition }),
    maxBodyBytes: MAX_DEFINITION_BODY_BYTES,
    answer: 'PublishedSlot',
    refusals: ['rules_changed', 'limit_reached'],
  },
} as const satisfies Record<string, Route>;
