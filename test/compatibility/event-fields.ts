import { AnyEvent } from '../../domain/events.ts';

/** The fields that an event can have, at any depth, and that none of these events has. */
export function fieldsLackingIn(events) {
  // By shape, so that a part which several fields share, such as a slot's wild, has to be whole in only one of them.
  const shapes = new Map();
  function walk(schema, values, place) {
    const { innerType, element, valueType, options = [], shape = {} } = schema.def;
    if (innerType)
      walk(
        innerType,
        values.filter((value) => value !== null),
        place,
      );
    if (element) walk(element, values.flat(), `${place}[]`);
    if (valueType) walk(valueType, values.flatMap(Object.values), `${place}.*`);
    for (const option of options)
      walk(
        option,
        values.filter((value) => option.safeParse(value).success),
        place,
      );

    if (!shapes.has(shape)) shapes.set(shape, new Map());
    for (const [name, field] of Object.entries(shape)) {
      const given = values.map((value) => value[name]).filter((value) => value !== undefined);
      const path = `${place || [...shape.type._zod.values].join('|')}.${name}`;
      const isMet = given.length > 0 || shapes.get(shape).get(name) === null;
      shapes.get(shape).set(name, isMet ? null : path);
      walk(field, given, path);
    }
  }
  walk(AnyEvent, events, '');
  return [...shapes.values()].flatMap((fields) => [...fields.values()].filter(Boolean));
}
