/** A slot's definition in a file, whose strips may be in CSV files beside it. */
import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { fieldErrors } from '../../../api/problems.ts';
import { flag, positive } from '../../../domain/fields.ts';
import { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { slotReturn, TooManyScatters } from '../../../domain/games/slot/odds/sheet.ts';
import { BadInput } from '../failure.ts';
import { readJsonFile } from '../files/json-text.ts';
import { isStandardInput, readTextFile } from '../files/text-file.ts';
import { rulesOrSlot } from '../rules/rules-or-slot.ts';
import { toStderr } from '../terminal.ts';
import { stripsIn } from './strips-csv.ts';

/** What `slots show --json` prints. Its odds are ignored, since an edit makes them out of date. */
const SavedSlot = z.looseObject({
  id: z.string().optional(),
  revision: positive.optional(),
  open: flag.optional(),
  definition: SlotDefinition,
});
export type SlotFile = z.infer<typeof SavedSlot>;

export async function readSlotFile(path: string): Promise<SlotFile> {
  return slotIn(await readJsonFile(path), path);
}

/** `value` is the JSON of the file at `path`. The names of CSV files in it are replaced by their strips. */
export async function slotIn(value: unknown, path: string): Promise<SlotFile> {
  if (rulesOrSlot(value) === 'rules') {
    throw new BadInput(`${path} holds house rules, not a slot. Publish those with "reel-ledger rules publish FILE".`);
  }
  const isSaved = 'definition' in Object(value);
  const draft = Object(isSaved ? Object(value).definition : value);
  const symbols = SlotDefinition.shape.symbols.safeParse(draft.symbols).data;
  const ids = symbols?.map(({ id }) => id);
  for (const owner of [draft, Object(draft.freeSpins)]) {
    if (ids && typeof owner.reels === 'string') {
      owner.reels = await readStrips(resolve(isStandardInput(path) ? '.' : dirname(path), owner.reels), ids);
    }
  }

  const invalid = (faults: string[]) => new BadInput(`${path} does not hold a valid slot. ${faults.join(' ')}`);
  const schema = isSaved ? SavedSlot : SlotDefinition.transform((definition): SlotFile => ({ definition }));
  const parsed = schema.safeParse(value);
  if (!parsed.success) {
    // Without valid symbols a CSV file was not read, and its name is not the fault.
    const isUnreadCsv = (field: string) =>
      field.endsWith('reels') &&
      typeof (field.endsWith('freeSpins.reels') ? draft.freeSpins : draft).reels === 'string';
    const faults = fieldErrors(parsed.error, value).filter((fault) => !isUnreadCsv(fault.path));
    throw invalid(faults.map((fault) => `${fault.path || 'It'} ${fault.message}.`));
  }
  try {
    slotReturn(parsed.data.definition);
  } catch (error) {
    throw error instanceof TooManyScatters ? invalid([`scatters ${error.message}.`]) : error;
  }
  return parsed.data;
}

async function readStrips(path: string, ids: string[]): Promise<string[][]> {
  try {
    return stripsIn((await readTextFile(path)).text, ids, (note) => toStderr(`${path}: ${note}`));
  } catch (error) {
    throw error instanceof BadInput && !error.message.includes(path)
      ? new BadInput(`${path}: ${error.message}`)
      : error;
  }
}
