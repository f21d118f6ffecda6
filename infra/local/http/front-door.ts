/** The one HTTP server that people reach: the API, the pages and the token issuer on one origin. */
import { createServer, type IncomingMessage, type RequestListener, type Server } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { MAX_DEFINITION_BODY_BYTES } from '../../../api/problems.ts';
import { API_PREFIX } from '../../../api/routes.ts';
import type { ApiHandler } from '../../../functions/api/chain.ts';
import { problemReply, Rejection, toResponse } from '../../../functions/api/http.ts';
import type { Identity } from '../sign-in/tokens.ts';
import { serveAsset } from './assets.ts';
import type { Certificate } from './certificate.ts';
import { callApi, type HttpResponse, messageResponse } from './gateway.ts';
import { readBody } from './loopback.ts';
import { checkPageOrigin, corsHeaders, isPreflight, ownOrigin, PREFLIGHT_ANSWER } from './origins.ts';
import { servePage } from './pages.ts';

export interface FrontDoorSettings {
  handler: ApiHandler;
  identity: Identity;
  pagesDir?: string | undefined;
  assetsDir?: string | undefined;
  /** The other origins whose pages may use this server. */
  allowedOrigins?: readonly string[] | undefined;
  /** The name or address that `--host` gave, which this server answers to as well. */
  hostname?: string | undefined;
  /** Requests wait for this, and are dropped if it gives false. */
  isOpen?: Promise<boolean>;
}

/** A client that sends slowly is dropped after the 30 seconds that API Gateway would give it. */
const SLOW_CLIENT_LIMITS = { headersTimeout: 10_000, requestTimeout: 30_000, connectionsCheckingInterval: 1000 };

export function createFrontDoor(settings: FrontDoorSettings, tls?: Certificate): Server {
  const listener: RequestListener = async (request, response) => {
    const body = await readBody(request, MAX_DEFINITION_BODY_BYTES);
    if (!body) return;
    if ((await settings.isOpen) === false) return void response.destroy();
    const answer = await respond(settings, request, body).catch((error: unknown) =>
      error instanceof Rejection
        ? toResponse(problemReply(error.problem))
        : messageResponse(500, 'Internal Server Error'),
    );
    const length = ![204, 304].includes(answer.statusCode) && { 'content-length': Buffer.byteLength(answer.body) };
    const headers = { ...answer.headers, ...corsHeaders(request, settings.allowedOrigins ?? []), ...length };
    response.writeHead(answer.statusCode, headers).end(answer.body);
  };
  return tls
    ? createTlsServer({ ...SLOW_CLIENT_LIMITS, ...tls, handshakeTimeout: SLOW_CLIENT_LIMITS.headersTimeout }, listener)
    : createServer(SLOW_CLIENT_LIMITS, listener);
}

async function respond(settings: FrontDoorSettings, request: IncomingMessage, body: Buffer): Promise<HttpResponse> {
  const origin = ownOrigin(request, settings.hostname);
  checkPageOrigin(request, origin, settings.allowedOrigins ?? []);
  if (isPreflight(request)) return PREFLIGHT_ANSWER;
  if (!request.url?.startsWith('/') || !URL.canParse(origin + request.url)) return messageResponse(400, 'Bad Request');
  const url = new URL(origin + request.url);
  const { identity, pagesDir } = settings;

  if (url.pathname.startsWith(`${API_PREFIX}/`)) return callApi(settings, request, url, body);
  const signInAnswer = await identity.answer?.(request, url.pathname, body);
  if (signInAnswer) return toResponse({ status: 200, body: signInAnswer });
  if (request.method !== 'GET' && request.method !== 'HEAD') return messageResponse(404, 'Not Found');
  if (url.pathname.startsWith('/assets/')) return serveAsset(settings.assetsDir, request, url);
  return servePage(pagesDir, identity.settings, url.pathname);
}
