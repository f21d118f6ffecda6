import { routeKey, routes } from '../../api/routes.ts';

/** What API Gateway hands the function for a route. A `body` of bytes or text is sent as it is. */
export function gatewayEvent(name, { caller, input = {}, headers = {}, body = undefined }) {
  const { id, stream, ...fields } = input;
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const isQuery = routes[name].method === 'GET';
  const claims = { sub: caller.subject, token_use: 'access', 'cognito:groups': `[${caller.roles.join(' ')}]` };
  return {
    routeKey: routeKey(routes[name]),
    headers,
    pathParameters: { id, stream },
    queryStringParameters: isQuery ? Object.fromEntries(given.map(([field, value]) => [field, String(value)])) : {},
    body: body instanceof Uint8Array ? Buffer.from(body).toString('base64') : (body ?? JSON.stringify(fields)),
    isBase64Encoded: body instanceof Uint8Array,
    requestContext: { requestId: 'test', authorizer: { jwt: { claims, scopes: null } } },
  };
}
