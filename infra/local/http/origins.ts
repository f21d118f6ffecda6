/**
 * Where a local house takes requests from. Without `--host` anyone who reaches it can be a manager, so it answers no page
 * from elsewhere unless told to, be that by a cross-origin request or by a foreign name that resolves to its address.
 */
import type { IncomingMessage } from 'node:http';
import { TLSSocket } from 'node:tls';
import { CROSS_ORIGIN } from '../../../api/cross-origin.ts';
import { problem } from '../../../api/problems.ts';
import { Rejection } from '../../../functions/api/http.ts';

export const forbidden = (detail: string) => new Rejection(problem('forbidden', detail));

/** The origin under which the request reached this server. Refuses any other Host. */
export function ownOrigin({ headers, socket }: IncomingMessage, hostname?: string): string {
  const host = headers.host?.toLowerCase() ?? '';
  if (['127.0.0.1', 'localhost', '[::1]', hostname].includes(host.replace(/:\d{1,5}$/, ''))) {
    return `${socket instanceof TLSSocket ? 'https' : 'http'}://${host}`;
  }
  const names = `${hostname ? `${hostname}, ` : ''}127.0.0.1 and localhost`;
  throw forbidden(`This server answers only to the Host names ${names}.`);
}

/** Refuses a request from a page that is neither this server's own nor allowed. */
export function checkPageOrigin(request: IncomingMessage, origin: string, allowedOrigins: readonly string[]): void {
  const { headers, socket } = request;
  const own = [origin, `http://127.0.0.1:${socket.localPort}`, `http://localhost:${socket.localPort}`];
  if (headers.origin === undefined || [...own, ...allowedOrigins].includes(headers.origin)) return;
  throw forbidden('This server does not answer pages from another Origin, unless --allow-origin names it.');
}

/** What proxies and tunnels add to a request. One that adds none of these cannot be told from a program on this machine. */
const PROXY_HEADER = /^(forwarded|via|x-forwarded-(for|host|proto)|x-real-ip)$/;

/** For whatever trusts a request because it comes from this machine. Through a proxy, every request does. */
export function refuseProxied({ headers }: IncomingMessage, rule: string): void {
  const header = Object.keys(headers).find((name) => PROXY_HEADER.test(name));
  if (!header) return;
  const why = `This request has the header "${header}", so it came through a proxy or a tunnel and could be anyone's.`;
  throw forbidden(`${why} ${rule}`);
}

export function isPreflight({ method, headers }: IncomingMessage): boolean {
  return method === 'OPTIONS' && headers.origin !== undefined && 'access-control-request-method' in headers;
}

export const PREFLIGHT_ANSWER = {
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
