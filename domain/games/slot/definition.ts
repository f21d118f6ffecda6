/** A slot as a designer writes it. It is stored just as it was given: `compile` fills in the defaults. */
import { assetType } from './assets.ts';
import { problemsIn } from './checks.ts';
import { DefinitionFields } from './schema.ts';

export type SlotDefinition = DefinitionFields;

export const SlotDefinition = DefinitionFields.superRefine(
  (definition, context) => {
    for (const [path, message] of problemsIn(definition)) context.addIssue({ code: 'custom', path, message });
  },
  { when: ({ issues }) => issues.length === 0 },
);

/** Every file of the house's assets that a definition names, once. */
export function assetsOf({ symbols, theme = {} }: SlotDefinition): string[] {
  const { backdrop, bonusBackdrop, sounds = {} } = theme;
  const names = [...symbols.map(({ picture }) => picture), backdrop, bonusBackdrop, ...Object.values(sounds)];
  return [...new Set(names.flatMap((name) => (name && assetType(name) ? name : [])))];
}

/** All that affects play: no names, pictures or sounds. */
export function playedPart({ $schema, name, theme, meta, symbols, buys = {}, ...rules }: SlotDefinition) {
  const terms = Object.entries(buys).map(([id, { name, ...rest }]) => [id, rest] as const);
  return { ...rules, symbols: symbols.map(({ id }) => ({ id })), buys: Object.fromEntries(terms) };
}
