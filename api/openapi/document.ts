import * as z from 'zod';
import { BookEvent } from '../../domain/booth/prize-book/events.ts';
import { Receipt } from '../../domain/core/commit.ts';
import { SlotDefinition } from '../../domain/games/slot/definition.ts';
import { DEFAULT_HOUSE } from '../../domain/house.ts';
import { PlayerEvent } from '../../domain/player/events.ts';
import { Rules } from '../../domain/rules/document.ts';
import { RulesPublished } from '../../domain/rules/events.ts';
import { SlotPublished } from '../../domain/slots/events.ts';
import { whoMay } from '../access.ts';
import { ANSWERS, AnyCommit, OddsSheet } from '../answers/shapes.ts';
import { SlotOddsSheet, SlotOfferOdds, Window } from '../answers/slot-shapes.ts';
import { MAX_BODY_BYTES, MAX_DEFINITION_BODY_BYTES, Problem, type ProblemCode, problem } from '../problems.ts';
import { API_PREFIX, isPublic, type Route, type RouteName, routeList } from '../routes.ts';
import { type Example, examples } from './examples.ts';
import { describeParameter } from './parameters.ts';
import { addStudioGames } from './studio-games.ts';

/** Under the names that generated clients will show. */
const NAMED = {
  ...ANSWERS,
  PlayerEvent,
  BookEvent,
  RulesPublished,
  Commit: AnyCommit,
  Receipt,
  Rules,
  Odds: OddsSheet,
  SlotDefinition,
  SlotPublished,
  SlotOdds: SlotOddsSheet,
  OfferOdds: SlotOfferOdds,
  Window,
  Problem,
};

const DESCRIPTION = `Play-money slot games on an event log that anyone can audit. Money is whole cents, in fields that end in \`Cents\`. Times are UTC.

Every command takes an \`Idempotency-Key\`. The same key and request give the first answer again, for ever. After a 5xx or a timeout the outcome is unknown: send the same key again.

Lists answer \`{ items, nextCursor }\`. A page may be shorter than asked; only \`nextCursor: null\` means the end.

Unknown fields are refused, and a body may be ${MAX_BODY_BYTES / 1024} KB at most, or ${MAX_DEFINITION_BODY_BYTES / 1024} KB with a slot's definition. Errors are RFC 9457 problems with a stable \`code\`. API Gateway's own 401, 404, 429 and 5xx carry only \`{ message }\`.`;

const COMMAND_HEADERS = [
  {
    name: 'Idempotency-Key',
    in: 'header',
    description:
      '1 to 255 visible ASCII characters in double quotes, such as `"order-17"`, with a backslash before any quote or backslash. The same key may also come bare. A UUIDv7 is the quickest.',
    schema: { type: 'string' },
  },
  {
    name: 'Last-Receipt',
    in: 'header',
    description: 'The `hash` of your newest receipt for this stream. It can save a read, and never changes the answer.',
    schema: { type: 'string' },
  },
];

const ACCEPTED_SEED = {
  name: 'Accepted-Seed',
  in: 'header',
  description:
    'The `serverSeedHash` that you accept, or `none`. If another is in use, and came from a rotation that kept the client seed, nothing is played: `steerable_seed`. A retry may change it.',
  schema: { type: 'string' },
};

const COMMAND_ANSWER_HEADERS = {
  'Idempotent-Replayed': { description: '`true` on a replay.', schema: { type: 'string' } },
  'Signed-Receipt': {
    description: 'Base64 of a signed note that pins the commit, and the revisions that it was decided under. Keep it.',
    schema: { type: 'string' },
  },
};

const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const bodyOf = (route: Route) => (route.method === 'GET' ? undefined : route.input);
const requestName = (name: RouteName) => `${name.charAt(0).toUpperCase()}${name.slice(1)}Request`;

export function openApiDocument(house = DEFAULT_HOUSE) {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(NAMED)) registry.add(schema, { id });
  for (const [name, route] of routeList) {
    const body = bodyOf(route);
    if (body) registry.add(body, { id: requestName(name) });
  }

  const shown = examples();
  // The example can be sent from the API page, so it must be of a game that this house has.
  const [game, own] = [...house.studioGames][0] ?? [];
  if (own && house.without.includes('classic')) shown.spin.body = { game, choice: own.definition.choices?.[0] };
  const paths: Record<string, Record<string, object>> = {};
  for (const [name, route] of routeList) {
    const path = API_PREFIX + route.path;
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operation(name, route, shown[name]) };
  }

  const { schemas } = z.toJSONSchema(registry, { uri: (id) => ref(id).$ref, override: tidy });
  for (const [name] of routeList) {
    for (const [field, schema] of Object.entries(schemas[requestName(name)]?.properties ?? {})) {
      Object.assign(schema, { description: describeParameter(name, field) });
    }
  }
  addStudioGames(schemas, house);
  const components = Object.entries(schemas).map(([id, { $schema: _, $id: __, ...schema }]) => [id, schema]);
  return {
    openapi: '3.1.0',
    info: { title: 'Reel Ledger', version: '1', description: DESCRIPTION, license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url: '/' }],
    security: [{ accessToken: [] }],
    paths,
    components: {
      securitySchemes: { accessToken: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' } },
      schemas: {
        ...Object.fromEntries(components),
        GatewayMessage: { type: 'object', properties: { message: { type: 'string' } }, required: ['message'] },
      },
    },
  };
}

/** Answers may gain fields, so only what the server itself refuses to extend is closed. */
function tidy({ zodSchema, jsonSchema }: { zodSchema: z.core.$ZodTypes; jsonSchema: z.core.JSONSchema.BaseSchema }) {
  const { def } = zodSchema._zod;
  if (def.type === 'object' && !def.catchall) delete jsonSchema.additionalProperties;
  if (jsonSchema.format === 'date-time') delete jsonSchema.pattern;
}

function operation(name: RouteName, route: Route, example: Example) {
  const body = bodyOf(route);
  const mediaType = route.isText ? 'text/plain' : 'application/json';
  return {
    operationId: name,
    tags: [route.path.split('/')[1]?.replace(/^(me|keys|checkpoint|health|status|openapi\.json)$/, 'service')],
    summary: route.summary,
    description: `Needs ${whoMay(route.access)}.`,
    ...(isPublic(route) && { security: [] }),
    parameters: parameters(name, route),
    ...(body && {
      requestBody: {
        required: !body.safeParse({}).success,
        content: { 'application/json': { schema: ref(requestName(name)), example: example.body } },
      },
    }),
    responses: {
      [route.status ?? 200]: {
        description: route.summary,
        ...(route.command && { headers: COMMAND_ANSWER_HEADERS }),
        content: { [mediaType]: { schema: ref(route.answer), example: example.answer } },
      },
      ...errorResponses(route),
    },
  };
}

function parameters(routeName: RouteName, route: Route): object[] {
  const described = (name: string) => ({ name, description: describeParameter(routeName, name) });
  const inPath = [...route.path.matchAll(/\{(\w+)\}/g)].map(([, name = '']) => ({
    ...described(name),
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const query = route.method === 'GET' && route.input ? z.toJSONSchema(route.input, { override: tidy }).properties : {};
  const inQuery = Object.entries(query ?? {}).map(([name, schema]) => ({ ...described(name), in: 'query', schema }));
  return [
    ...inPath,
    ...inQuery,
    ...(route.command ? COMMAND_HEADERS : []),
    ...(routeName === 'spin' ? [ACCEPTED_SEED] : []),
  ];
}

function problemCodes(route: Route): ProblemCode[] {
  const codes: (ProblemCode | false)[] = [
    (!isPublic(route) || route.input !== undefined) && 'invalid_request',
    !isPublic(route) && 'unauthorized',
    !isPublic(route) && !(route.access.includes('account') && route.access.includes('service')) && 'forbidden',
    ...(route.refusals ?? []),
    route.method !== 'GET' && 'too_large',
    route.command === true && 'idempotency_key_reused',
    'try_again',
  ];
  return codes.filter((code) => code !== false);
}

function errorResponses(route: Route): Record<string, object> {
  const fromGateway = { 'application/json': { schema: ref('GatewayMessage') } };
  const problems = problemCodes(route).map((code) => problem(code));
  const responses: Record<string, object> = {
    default: { description: 'From API Gateway itself.', content: fromGateway },
  };
  for (const status of new Set(problems.map(({ status }) => status))) {
    const here = problems.filter((each) => each.status === status);
    const shown = here.map((value) => [value.code, { value }]);
    responses[status] = {
      description: here.map(({ code, title }) => `\`${code}\`: ${title}.`).join(' '),
      ...(status === 503 && { headers: { 'Retry-After': { description: 'Seconds.', schema: { type: 'integer' } } } }),
      content: {
        'application/problem+json': { schema: ref('Problem'), examples: Object.fromEntries(shown) },
        ...([401, 404, 503].includes(status) && fromGateway),
      },
    };
  }
  return responses;
}
