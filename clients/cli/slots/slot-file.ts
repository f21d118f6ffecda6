/** A slot's definition in a file, whose strips may be in CSV files or workbooks beside it. */
import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { positive } from '../../../domain/core/fields.ts';
import { fieldErrors } from '../../../domain/field-errors.ts';
import { flag } from '../../../domain/fields.ts';
import { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { checkLimits, UnfitSlot } from '../../../domain/games/slot/limits.ts';
import { BadInput } from '../failure.ts';
import { parseRange } from '../files/cell-range.ts';
import { readJsonFile } from '../files/json-text.ts';
import { readTableFile } from '../files/table-file.ts';
import { isEncoding, isStandardInput } from '../files/text-file.ts';
import { rulesOrSlot } from '../rules/rules-or-slot.ts';
import { warn } from '../terminal.ts';
import { stripsIn } from './strips-csv.ts';
import { UnclearStrips } from './strips-layout.ts';

/** What `slots show --json` prints. Its odds are ignored, since an edit makes them out of date. */
const SavedSlot = z.looseObject({
  id: z.string().optional(),
  revision: positive.optional(),
  open: flag.optional(),
  definition: SlotDefinition,
});
type SlotFile = z.infer<typeof SavedSlot>;

const RANGE_RULE = 'must be cells such as "A1:E40", or columns such as "A:E"';

/** What `reels` may be in place of the strips. A bare string is the `file`. */
export const StripsFile = z.strictObject({
  file: z.string('must be the path of a file'),
  sheet: z.string('must be the name of a sheet, in quotation marks').optional(),
  encoding: z.string().refine(isEncoding, 'must be an encoding such as windows-1252').optional(),
  range: z.string(RANGE_RULE).refine(parseRange, RANGE_RULE).optional(),
});
type StripsFile = z.infer<typeof StripsFile>;

export async function readSlotFile(path: string): Promise<SlotFile> {
  return slotIn(await readJsonFile(path), path);
}

/** `value` is the JSON of the file at `path`. The files that it names are replaced by their strips. */
export async function slotIn(value: unknown, path: string): Promise<SlotFile> {
  if (rulesOrSlot(value) === 'rules') {
    throw new BadInput(`${path} holds house rules, not a slot. Publish those with "reel-ledger rules publish FILE".`);
  }
  const isSaved = 'definition' in Object(value);
  const draft = Object(isSaved ? Object(value).definition : value);
  const symbols = SlotDefinition.shape.symbols.safeParse(draft.symbols).data;
  const ids = symbols?.map(({ id }) => id);
  const reelCount = Array.isArray(draft.lines?.[0]) ? draft.lines[0].length : undefined;
  // Without valid symbols a file cannot be read, and its name is not the fault.
  const unread: string[] = [];
  // For a fault that may lie in a file of strips, and not in this one.
  const origins: string[] = [];
  const buys = Object.entries(Object(draft.buys)).map(([id, buy]) => [`buys.${id}.reels`, Object(buy)]);
  for (const [name, owner] of [['reels', draft], ['freeSpins.reels', Object(draft.freeSpins)], ...buys]) {
    const given = typeof owner.reels === 'string' ? { file: owner.reels } : owner.reels;
    if (given?.constructor !== Object) continue;
    const field = isSaved ? `definition.${name}` : name;
    const { data: source, error } = StripsFile.safeParse(given);
    if (!source)
      throw notValid(
        path,
        fieldErrors(error, given).map((fault) => `${field}.${fault.path} ${fault.message}.`),
      );
    if (!ids) {
      unread.push(field);
      continue;
    }
    const file = resolve(isStandardInput(path) ? '.' : dirname(path), source.file);
    const strips = await readStrips(file, source, ids, reelCount);
    owner.reels = strips;
    origins.push(`${field} is from ${file}, whose reels have ${strips.map(({ length }) => length).join(', ')} stops.`);
  }

  const schema = isSaved ? SavedSlot : SlotDefinition.transform((definition): SlotFile => ({ definition }));
  const parsed = schema.safeParse(value);
  if (!parsed.success) {
    const faults = fieldErrors(parsed.error, value).filter((fault) => !unread.includes(fault.path));
    const sentences = faults.map((fault) => `${fault.path || 'It'} ${fault.message}.`);
    throw notValid(
      path,
      sentences.some((sentence) => /\breels\b/.test(sentence)) ? [...sentences, ...origins] : sentences,
    );
  }
  try {
    checkLimits(parsed.data.definition);
  } catch (error) {
    refuseUnfit(path)(error);
  }
  return parsed.data;
}

const notValid = (path: string, faults: string[]) =>
  new BadInput(`${path} does not hold a valid slot. ${faults.join(' ')}`);

/** Some faults of a definition show only when its odds are worked out. */
export function refuseUnfit(path: string) {
  return (error: unknown): never => {
    throw error instanceof UnfitSlot ? notValid(path, [`${error.field} ${error.message}.`]) : error;
  };
}

async function readStrips(path: string, source: StripsFile, ids: string[], reelCount?: number): Promise<string[][]> {
  const spell = (option: string, value: string) => `"reels": ${JSON.stringify({ ...source, [option]: value })}`;
  const table = await readTableFile(path, source, spell);
  const place = source.sheet === undefined ? path : `${path}, sheet "${source.sheet}"`;
  try {
    const range = parseRange(source.range ?? '') ?? undefined;
    return stripsIn(table, ids, { range, reelCount, onNote: (note) => warn(`${place}: ${note}`) });
  } catch (error) {
    if (!(error instanceof BadInput)) throw error;
    const range = error instanceof UnclearStrips && error.range;
    const advice = range ? ` To choose the cells, give a range, as in ${spell('range', range)}.` : '';
    throw new BadInput(`${place}: ${error.message}${advice}`);
  }
}
