/** A definition as the editor holds it. The JSON text is the draft, and the form edits that text. */
import * as z from 'zod';
import { faultsIn, pathText } from '../../../../domain/field-errors.ts';
import { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import type { Path, Problem } from '../../../../domain/games/slot/fields.ts';
import { checkLimits, UnfitSlot } from '../../../../domain/games/slot/limits.ts';
import { once } from '../../../../domain/once.ts';
import { type FormField, fieldsOf, inFormWords } from './form-fields.ts';
import type { Mark, Source } from './json/source.ts';
import { type Fields, isRecord, printed, valueAt, withValue } from './json/values.ts';
import { withSymbolRemoved, withSymbolRenamed } from './symbol-edits.ts';

export const SlotDraft = z.object({
  json: z.string(),
  /**
   * By field: text that the form would write otherwise, or that could not go into the JSON. It holds for as long as
   * the JSON has what is shown as `over`.
   */
  typed: z.record(z.string(), z.object({ text: z.string(), over: z.string(), problem: z.string().optional() })),
});
export type SlotDraft = z.infer<typeof SlotDraft>;

/** With its fields in the schema's order, whichever way the house stored them. */
export const draftOf = once((definition: SlotDefinition): SlotDraft => {
  const ordered = SlotDefinition.safeParse(definition).data ?? definition;
  return { json: `${printed(JSON.parse(JSON.stringify(ordered)))}\n`, typed: {} };
}, new WeakMap());

export const typedIn = ({ typed }: SlotDraft, { key, text }: FormField) =>
  typed[key]?.over === text ? typed[key] : undefined;

/** What `slots show --json` prints has the definition beside its odds, and only the definition is kept. */
export function withJson(
  draft: SlotDraft,
  fields: FormField[],
  json: string,
  sourceOf: (text: string) => Source,
): SlotDraft {
  const document = json.includes('"definition"') ? sourceOf(json).document : null;
  const isSaved = isRecord(document?.definition) && !('reels' in document);
  const typed = Object.entries(draft.typed).filter(([key]) =>
    fields.some((it) => it.key === key && typedIn(draft, it)),
  );
  return { json: isSaved ? `${printed(document.definition)}\n` : json, typed: Object.fromEntries(typed) };
}

// In each edit of the form, `source` is that of `draft.json`. Text that does not parse is never touched.

export function withTyped(draft: SlotDraft, source: Source, key: string, text: string, isFinal = false): SlotDraft {
  const fieldIn = (document: Fields) => fieldsOf(document).find((field) => field.key === key);
  const field = source.document && fieldIn(source.document);
  if (!source.document || !field) return draft;
  const { [key]: _, ...typed } = draft.typed;
  try {
    const next =
      field.symbol && key.endsWith('.id')
        ? withSymbolRenamed(source.document, field.symbol.index, text.trim(), isFinal)
        : withValue(source.document, field.path, field.format.read(text.trim()));
    const over = fieldIn(next)?.text ?? '';
    return { json: source.rewritten(next), typed: over === text ? typed : { ...typed, [key]: { text, over } } };
  } catch (error) {
    return { ...draft, typed: { ...typed, [key]: { text, over: field.text, problem: (error as Error).message } } };
  }
}

export function withoutSymbol(draft: SlotDraft, source: Source, index: number): SlotDraft {
  if (!source.document) return draft;
  const typed = Object.entries(draft.typed).flatMap(([key, entry]) => {
    const [, row = -1, column] = /^symbols\.(\d+)\.(.*)/.exec(key) ?? [];
    return +row === index ? [] : [[+row > index ? `symbols.${+row - 1}.${column}` : key, entry]];
  });
  return { json: source.rewritten(withSymbolRemoved(source.document, index)), typed: Object.fromEntries(typed) };
}

const MOST_PROBLEMS = 100;

/** By the house's own schema. */
export function definitionIn(document: Fields): { definition: SlotDefinition | null; problems: Problem[] } {
  const { data = null, error } = SlotDefinition.safeParse(document);
  const faults = error ? faultsIn(error, document, MOST_PROBLEMS) : [];
  const problems = (faults as { path: Path; message: string }[]).map(({ path, message }): Problem => {
    const given = path.at(-1) === 'reels' && message.includes('list of') && valueAt(document, path);
    const namesFile = typeof given === 'string' || isRecord(given);
    return [path, namesFile ? 'must be the strips themselves: only the command line reads them from a file' : message];
  });
  return { definition: data, problems };
}

export function limitProblems(definition: SlotDefinition): Problem[] {
  try {
    checkLimits(definition);
    return [];
  } catch (error) {
    if (!(error instanceof UnfitSlot)) throw error;
    return [[error.field.split('.'), error.message]];
  }
}

/** Each problem at its spot in the text, and under its field of the form if it has one. */
export function placed(problems: Problem[], draft: SlotDraft, source: Source, fields: FormField[]) {
  const marks: Mark[] = problems.map(([path, message]) => ({
    ...source.spotOf(path),
    message: `${pathText(path)} ${message}.`,
  }));
  const byField = new Map<string, string>();
  const unread = fields.map((field) => [field.key, typedIn(draft, field)?.problem] as const);
  for (const [key, problem] of [...unread, ...problems.map((each) => inFormWords(fields, ...each) ?? [])]) {
    if (key && problem && !byField.has(key)) byField.set(key, problem);
  }
  return { marks: [...source.faults, ...marks].sort((a, b) => a.from - b.from), byField };
}
