/**
 * Which pages may use a local house. Without `--host` anyone who reaches it can be a manager, so it answers no page
 * from elsewhere unless told to, be that by a cross-origin request or by a foreign name that resolves to its address.
 */
import type { IncomingMessage } from 'node:http';
import { TLSSocket } from 'node:tls';
import { CROSS_ORIGIN } from '../../../api/cross-origin.ts';
import { problem } from '../../../api/problems.ts';
import { Rejection } from '../../../functions/api/http.ts';
import type { HttpResponse } from './gateway.ts';

/** The origin under which the request reached this server. Refuses any other Host. */
export function ownOrigin({ headers, socket }: IncomingMessage, hostname?: string): string {
  const host = headers.host?.toLowerCase() ?? '';
  if (['127.0.0.1', 'localhost', '[::1]', hostname].includes(host.replace(/:\d{1,5}$/, ''))) {
    return `${socket instanceof TLSSocket ? 'https' : 'http'}://${host}`;
  }
  const names = `${hostname ? `${hostname}, ` : ''}127.0.0.1 and localhost`;
  throw new Rejection(problem('forbidden', `This server answers only to the Host names ${names}.`));
}

/** Refuses a request from a page that is neither this server's own nor allowed. */
export function checkPageOrigin(request: IncomingMessage, origin: string, allowedOrigins: readonly string[]): void {
  const { headers, socket } = request;
  const own = [origin, `http://127.0.0.1:${socket.localPort}`, `http://localhost:${socket.localPort}`];
  if (headers.origin === undefined || [...own, ...allowedOrigins].includes(headers.origin)) return;
  throw new Rejection(
    problem('forbidden', 'This server does not answer pages from another Origin, unless --allow-origin names it.'),
  );
}

export function isPreflight({ method, headers }: IncomingMessage): boolean {
  return method === 'OPTIONS' && headers.origin !== undefined && 'access-control-request-method' in headers;
}

export const PREFLIGHT_ANSWER: HttpResponse = {
  statusCode: 204,
  headers: {
    'access-control-allow-methods': CROSS_ORIGIN.methods.join(','),
    'access-control-allow-headers': CROSS_ORIGIN.requestHeaders.join(','),
    'access-control-max-age': String(CROSS_ORIGIN.maxAgeSeconds),
  },
  body: '',
};

/** For every answer, so that an allowed page can read a refusal too. */
export function corsHeaders({ headers: { origin } }: IncomingMessage, allowedOrigins: readonly string[]) {
  if (allowedOrigins.length === 0) return {};
  if (origin === undefined || !allowedOrigins.includes(origin)) return { vary: 'origin' };
  return {
    vary: 'origin',
    'access-control-allow-origin': origin,
    'access-control-expose-headers': CROSS_ORIGIN.answerHeaders.join(','),
  };
}
