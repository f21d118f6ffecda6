/** What a thread runs. It is built as `dist/odds-worker.js`. */
import type { SlotDefinition } from '../../domain/games/slot/definition.ts';
import { UnfitSlot } from '../../domain/games/slot/limits.ts';
import type { SlotOdds } from '../../domain/games/slot/odds/figures.ts';
import { slotOdds } from '../../domain/games/slot/odds/sheet.ts';
import { type Job, runJob } from '../../domain/games/slot/odds/work.ts';

/** An error loses its class and its fields on the way back from a thread. */
export type Sheet = { odds: SlotOdds } | Pick<UnfitSlot, 'field' | 'message'>;

export function sheet(definition: SlotDefinition): Sheet {
  try {
    return { odds: slotOdds(definition) };
  } catch (error) {
    if (error instanceof UnfitSlot) return { field: error.field, message: error.message };
    throw error;
  }
}

export type SentJob = Omit<Job, 'definition'> & { text: string };

let last: { text: string; definition: SlotDefinition } | undefined;

/** The definition comes as text, so that the same one is known, and compiled only once. */
export function job({ text, ...rest }: SentJob): unknown {
  if (last?.text !== text) last = { text, definition: JSON.parse(text) };
  return runJob({ ...rest, definition: last.definition });
}
