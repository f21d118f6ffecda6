/** A slot as a designer writes it. It is stored just as it was given: `compile` fills in the defaults. */
import { problemsIn } from './checks.ts';
import { DefinitionFields } from './schema.ts';

export type SlotDefinition = DefinitionFields;

export const SlotDefinition = DefinitionFields.superRefine(
  (definition, context) => {
    for (const [path, message] of problemsIn(definition)) context.addIssue({ code: 'custom', path, message });
  },
  { when: ({ issues }) => issues.length === 0 },
);
