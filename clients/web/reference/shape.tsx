import { useState } from 'preact/hooks';
import { describe, nameOf, type OpenApi, type Schema } from './document.ts';

type Schemas = OpenApi['components']['schemas'];

/** The kinds of object that a value can be or hold. */
function objectsIn(schema: Schema | undefined, schemas: Schemas): Schema[] {
  if (!schema) return [];
  if (schema.$ref) return objectsIn(schemas[nameOf(schema.$ref)], schemas);
  if (schema.properties) return [schema];
  return (schema.anyOf ?? schema.oneOf ?? [schema.items || undefined]).flatMap((inner) => objectsIn(inner, schemas));
}

/** The fields of a body. Those that have fields of their own unfold. */
export function Shape({ schema, schemas }: { schema: Schema; schemas: Schemas }) {
  return (
    <>
      {objectsIn(schema, schemas).map(({ properties = {}, required = [] }, kind) => (
        <ul key={kind} class="shape">
          {Object.entries(properties).map(([name, field]) => (
            <Property key={name} name={name} schema={field} isOptional={!required.includes(name)} schemas={schemas} />
          ))}
        </ul>
      ))}
    </>
  );
}

function Property({
  name,
  schema,
  isOptional,
  schemas,
}: {
  name: string;
  schema: Schema;
  isOptional: boolean;
  schemas: Schemas;
}) {
  const [isOpen, setOpen] = useState(false);
  const line = (
    <>
      <code>{name}</code>{' '}
      <span class="hint">
        {describe(schema)}
        {isOptional && ' (optional)'}
      </span>
    </>
  );
  if (objectsIn(schema, schemas).length === 0) return <li>{line}</li>;
  return (
    <li>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{line}</summary>
        {isOpen && <Shape schema={schema} schemas={schemas} />}
      </details>
    </li>
  );
}
