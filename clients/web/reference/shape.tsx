import { Foldout } from '../parts/foldout.tsx';
import { describe, type OpenApi, type Schema } from './document.ts';

type Schemas = OpenApi['components']['schemas'];

/** The kinds of object that a value can be or hold. A studio's schema may hold itself, or have parts of its own. */
function objectsIn(schema: Schema | undefined, schemas: Schemas, seen = new Set<Schema>()): Schema[] {
  if (!schema || seen.has(schema)) return [];
  seen.add(schema);
  const within = (inner: Schema | undefined) => objectsIn(inner, schemas, seen);
  const keys = schema.$ref?.split('/').slice(3);
  if (keys) return within(keys.reduce<Schema>((part, key) => Object(part)[key], schemas));
  if (schema.properties) return [schema];
  return (schema.anyOf ?? schema.oneOf ?? [schema.items || undefined]).flatMap(within);
}

/** The fields of a body. Those that have fields of their own unfold. */
export function Shape({ schema, schemas }: { schema: Schema; schemas: Schemas }) {
  function property(name: string, field: Schema, isOptional: boolean) {
    const line = (
      <>
        <code>{name}</code> <span class="hint">{describe(field) + (isOptional ? ' (optional)' : '')}</span>
      </>
    );
    if (objectsIn(field, schemas).length === 0) return line;
    return <Foldout summary={line}>{() => <Shape schema={field} schemas={schemas} />}</Foldout>;
  }
  return objectsIn(schema, schemas).map(({ properties = {}, required = [] }, kind) => (
    <ul key={kind} class="shape">
      {Object.entries(properties).map(([name, field]) => (
        <li key={name}>{property(name, field, !required.includes(name))}</li>
      ))}
    </ul>
  ));
}
