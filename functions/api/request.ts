/** The door: every request is identified, checked for access and parsed here, in that order, and only here. */
import * as z from 'zod';
import { type Caller, isAllowed, ROLES, whoMay } from '../../api/access.ts';
import { KEY_HEADER, LAST_RECEIPT_HEADER } from '../../api/headers.ts';
import { fieldErrors, invalidRequest, problem } from '../../api/problems.ts';
import { isPublic, type Route, type RouteName, routeKey, routeList } from '../../api/routes.ts';
import { NO_SUCH_PLAYER } from '../../domain/player/decide.ts';
import { accountPlayerId, kindOf } from '../../domain/streams.ts';
import type { Runtime } from '../runtime.ts';
import { type CommandRequest, fingerprintOf } from '../store/request.ts';
import { parseJsonBody } from './body.ts';
import { type GatewayEvent, Rejection } from './http.ts';

export interface Admitted {
  name: RouteName;
  route: Route;
  caller: Caller;
  /** Path parameters, with `me` resolved, and the parsed query or body. */
  input: object;
  /** For a command. It is a function, since a query has no use for a key. */
  request(): CommandRequest;
}

const BY_ROUTE_KEY = new Map(routeList.map(([name, route]) => [routeKey(route), { name, route }]));
const NO_FIELDS = z.strictObject({});
const NOBODY: Caller = { subject: '', roles: [] };

export function admit(event: GatewayEvent, runtime: Runtime): Admitted {
  const found = BY_ROUTE_KEY.get(event.routeKey);
  if (!found) throw new Rejection(problem('not_found', 'There is no such route. See /v1/openapi.json.'));
  const { name, route } = found;

  const caller = isPublic(route) ? NOBODY : callerOf(event);
  const { id: given, stream } = event.pathParameters ?? {};
  const id = given === 'me' ? accountPlayerId(caller.subject) : given;
  const body = () => parseJsonBody(Buffer.from(event.body ?? '', event.isBase64Encoded ? 'base64' : 'utf8'));
  if (
    !isAllowed(route.access, caller, { playerId: id, stream, setsClientSeed: () => 'clientSeed' in Object(body()) })
  ) {
    throw new Rejection(problem('forbidden', `This needs ${whoMay(route.access)}.`));
  }

  // Monitors and browsers add a query of their own to the health check and the OpenAPI document.
  const query = isPublic(route) && !route.input ? {} : (event.queryStringParameters ?? {});
  if (route.method !== 'GET') parse(NO_FIELDS, query);
  const fields = parse(route.input ?? NO_FIELDS, route.method === 'GET' ? query : body());
  if (id !== undefined && !kindOf(id)) throw new Rejection(problem('not_found', NO_SUCH_PLAYER.detail));

  const request = (): CommandRequest => {
    const key = keyOf(event.headers[KEY_HEADER]);
    return {
      actor: caller.subject,
      origin: key === null ? 'minted' : 'caller',
      key: key ?? runtime.randomHex(16),
      // The stream is not in it, since a key is looked up only within its stream.
      fingerprint: fingerprintOf([name, fields]),
      lastReceipt: event.headers[LAST_RECEIPT_HEADER],
    };
  };
  return { name, route, caller, input: { ...fields, id, stream }, request };
}

function callerOf(event: GatewayEvent): Caller {
  const { sub, token_use, 'cognito:groups': groups } = event.requestContext.authorizer?.jwt.claims ?? {};
  // The authorizer also lets ID tokens through, which are meant for the client and not for us.
  if (typeof sub !== 'string' || sub === '' || token_use !== 'access') {
    throw new Rejection(
      problem('unauthorized', 'Send an access token, not an ID token, as "Authorization: Bearer <token>".'),
    );
  }
  // API Gateway flattens a list to "[manager auditor]". Group names hold no white space.
  const names = Array.isArray(groups)
    ? groups
    : String(groups ?? '')
        .replace(/^\[(.*)\]$/, '$1')
        .split(' ');
  return { subject: sub, roles: ROLES.filter((role) => names.includes(role)) };
}

export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Rejection(invalidRequest(fieldErrors(parsed.error, value)));
  return parsed.data;
}

/** A key is bare, or quoted as a structured field's string is. */
function keyOf(header: string | undefined): string | null {
  if (header === undefined) return null;
  const key = /^"(.*)"$/.exec(header)?.[1]?.replace(/\\(["\\])/g, '$1') ?? header;
  if (/^[!-~]{1,255}$/.test(key)) return key;
  throw new Rejection(
    invalidRequest([{ path: 'Idempotency-Key', message: 'must be 1 to 255 visible ASCII characters' }]),
  );
}
