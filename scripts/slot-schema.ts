/** The JSON Schema of a designer's file, made from the house's own schema. Editors complete draft 7 best. */
import * as z from 'zod';
import { SlotAnswer } from '../api/answers/slot-shapes.ts';
import { StripsFile } from '../clients/cli/slots/slot-file.ts';
import { strips } from '../domain/games/slot/fields.ts';
import { BACKDROPS, PICTURES } from '../domain/games/slot/pictures.ts';
import { DefinitionFields } from '../domain/games/slot/schema.ts';
import { FIELD_WORDS } from './slot-field-words.ts';

type Schema = z.core.JSONSchema.JSONSchema;

/** These fields also take other text, so the names are offered and not required. */
const SUGGESTIONS: Record<string, string[]> = { picture: PICTURES, backdrop: BACKDROPS, bonusBackdrop: BACKDROPS };

function generated(schema: z.ZodType): Schema {
  const { $schema, ...rest } = z.toJSONSchema(schema, {
    target: 'draft-7',
    override({ zodSchema, jsonSchema }) {
      if (zodSchema !== strips) return;
      const anyOf = [{ ...jsonSchema }, generated(StripsFile.shape.file), generated(StripsFile)];
      for (const keyword of Object.keys(jsonSchema)) delete jsonSchema[keyword];
      jsonSchema.anyOf = anyOf;
    },
  });
  return rest;
}

/** A copy with words for each field. `owner` is the nearest field around `schema`. */
function described(schema: unknown, owner = ''): unknown {
  if (Array.isArray(schema)) return schema.map((part) => described(part, owner));
  if (typeof schema !== 'object' || schema === null) return schema;
  const field = ([name, inner]: [string, unknown]) => {
    const description = FIELD_WORDS[`${owner}.${name}`] ?? FIELD_WORDS[name];
    return [name, { description, ...Object(described(inner, name)), examples: SUGGESTIONS[name] }];
  };
  return Object.fromEntries(
    Object.entries(schema).map(([keyword, part]) => [
      keyword,
      keyword === 'properties' ? Object.fromEntries(Object.entries(part).map(field)) : described(part, owner),
    ]),
  );
}

export function slotJsonSchema(): object {
  const { $schema } = DefinitionFields.shape;
  const saved = generated(
    z
      .strictObject({ $schema, ...SlotAnswer.shape, odds: z.unknown() })
      .partial()
      .omit({ definition: true }),
  );
  const slot = { $ref: '#/definitions/slot' };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'A Reel Ledger slot',
    description:
      'What lies between fields, such as a symbol that is not listed, is checked by "reel-ledger odds FILE".',
    type: 'object',
    if: { required: ['definition'] },
    // biome-ignore lint/suspicious/noThenProperty: it is a keyword of JSON Schema
    then: described({ ...saved, properties: { ...saved.properties, definition: { allOf: [slot] } } }, 'saved'),
    else: slot,
    definitions: { slot: described(generated(DefinitionFields)) },
  };
}
