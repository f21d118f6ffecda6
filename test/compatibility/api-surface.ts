/** What a client may rely on in an OpenAPI document, one fact a line: routes, parameters, answers and fields. */
export function surfaceOf({ paths, components }) {
  const facts = Object.entries(components.schemas).flatMap(([name, schema]) => fieldsOf(name, schema));
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, operation] of Object.entries(methods)) {
      const route = `${method.toUpperCase()} ${path}`;
      const { operationId, parameters = [], requestBody, responses } = operation;
      facts.push(`${route} is ${operationId}`, ...contentOf(`${route} body`, requestBody));
      for (const { name, schema, in: place } of parameters)
        facts.push(...fieldsOf(`${route} ${place} ${name}`, schema));
      for (const [status, response] of Object.entries(responses)) {
        if (status.startsWith('2')) facts.push(...contentOf(`${route} ${status}`, response));
      }
    }
  }
  return [...new Set(facts)].sort();
}

function contentOf(place, { content = {}, headers = {} } = {}) {
  return [
    ...Object.values(content).flatMap(({ schema }) => fieldsOf(place, schema)),
    ...Object.keys(headers).map((name) => `${place} header ${name}`),
  ];
}

function fieldsOf(place, schema) {
  const { $ref, type = [], properties = {}, items, prefixItems = [], oneOf = [], anyOf = [] } = schema;
  const { additionalProperties: anyField } = schema;
  if ($ref) return [`${place}: ${$ref.split('/').at(-1)}`];
  const values = schema.enum ?? ('const' in schema ? [schema.const] : []);
  return [
    ...(values.length > 0 ? values.map((value) => JSON.stringify(value)) : [type].flat()).map(
      (is) => `${place}: ${is}`,
    ),
    ...Object.entries(properties).flatMap(([name, field]) => fieldsOf(`${place}.${name}`, field)),
    ...(anyField ? fieldsOf(`${place}.*`, anyField) : []),
    ...[...prefixItems, ...(items ? [items] : [])].flatMap((item) => fieldsOf(`${place}[]`, item)),
    // A field that one event loses must not pass because another has a field of that name.
    ...[...oneOf, ...anyOf].flatMap((choice) => {
      const tags = [choice.properties?.type?.const, choice.properties?.game?.const].filter(Boolean);
      return fieldsOf(tags.length > 0 ? `${place}(${tags.join(' ')})` : place, choice);
    }),
  ];
}
