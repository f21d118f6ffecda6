import * as z from 'zod';
import { count } from '../../../domain/core/fields.ts';
import { fieldErrors } from '../../../domain/field-errors.ts';
import type { Rules } from '../../../domain/rules/document.ts';
import { NewRules } from '../../../domain/rules/new-rules.ts';
import { BadInput } from '../failure.ts';
import { readJsonFile } from '../files/json-text.ts';
import { rulesOrSlot } from './rules-or-slot.ts';

interface RulesFile {
  rules: Rules;
  /** The revision that the file was saved from, if it says. */
  revision?: number | undefined;
}

/** What `rules --json` prints. Its odds are ignored, since an edit makes them out of date. */
const SavedRules = z.looseObject({ revision: count.optional(), rules: NewRules });

export async function readRulesFile(path: string): Promise<RulesFile> {
  return rulesIn(await readJsonFile(path), path);
}

/** `value` is the JSON of the file at `path`. */
export function rulesIn(value: unknown, path: string): RulesFile {
  if (rulesOrSlot(value) === 'slot') {
    throw new BadInput(`${path} holds a slot, not house rules. Publish it with "reel-ledger slots publish ID FILE".`);
  }
  const schema = 'rules' in Object(value) ? SavedRules : NewRules.transform((rules): RulesFile => ({ rules }));
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const faults = fieldErrors(parsed.error, value).map(({ path, message }) => `${path || 'It'} ${message}.`);
  throw new BadInput(`${path} does not hold valid rules. ${faults.join(' ')}`);
}
