/** Stands in for Cognito: it signs a token for anyone on this machine, and is in no Lambda bundle. */
import type { IncomingMessage } from 'node:http';
import { type JWTPayload, jwtVerify, SignJWT } from 'jose';
import { LRUCache } from 'lru-cache';
import * as z from 'zod';
import { ROLES } from '../../../api/access.ts';
import type { OutsideIssuer } from '../../../api/sign-in/issuer.ts';
import { LOCAL_TOKENS_PATH, type SignInSettings } from '../../../api/sign-in/settings.ts';
import { text } from '../../../domain/core/fields.ts';
import { parseJsonBody } from '../../../functions/api/body.ts';
import { parse } from '../../../functions/api/middleware/parse-request.ts';
import { refuseProxied } from '../http/origins.ts';

/** Who signs people in, as the gateway and the pages need to know it. */
export interface Identity {
  settings: SignInSettings;
  /** Set if the accounts are an operator's own. The API handler must be given it too. */
  outside?: OutsideIssuer;
  /** The token's claims. Rejects one that is forged or has expired, or with a `Rejection` if it cannot tell. */
  verify(token: string): Promise<JWTPayload>;
  /** Serves its own routes, under `/local`. Gives the JSON to answer with, or undefined for any other request. */
  answer?(request: IncomingMessage, path: string, body: Buffer): Promise<object | undefined>;
}

export interface LocalIdentity extends Identity {
  issue(request: z.infer<typeof TokenRequest>): Promise<string>;
}

export const TokenRequest = z.strictObject({
  subject: text(128),
  roles: z
    .array(z.enum(ROLES, { error: `must be one of ${ROLES.join(', ')}` }))
    .max(10)
    .default([]),
});

const ISSUER = 'reel-ledger-local';

export async function localIdentity(signingKey: string): Promise<LocalIdentity> {
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  const key = await crypto.subtle.importKey('raw', Buffer.from(signingKey), algorithm, false, ['sign', 'verify']);
  const issue: LocalIdentity['issue'] = ({ subject, roles }) =>
    new SignJWT({ token_use: 'access', ...(roles.length > 0 && { 'cognito:groups': roles }) })
      .setProtectedHeader({ alg: 'HS256' })
      .setIssuer(ISSUER)
      .setSubject(subject)
      .setIssuedAt()
      .setExpirationTime('24h')
      .sign(key);
  const verified = new LRUCache<string, JWTPayload>({ max: 1000 });
  return {
    settings: { kind: 'local' },
    async verify(token) {
      const known = verified.get(token);
      if (known?.exp && Date.now() < known.exp * 1000) return known;
      const { payload } = await jwtVerify(token, key, { issuer: ISSUER, algorithms: ['HS256'] });
      verified.set(token, payload);
      return payload;
    },
    issue,
    async answer(request, path, body) {
      if (request.method !== 'POST' || path !== LOCAL_TOKENS_PATH) return undefined;
      refuseProxied(
        request,
        'This house asks for no password, so it signs in only its own machine. To let others in, serve it with --host or --issuer.',
      );
      return { accessToken: await issue(parse(TokenRequest, parseJsonBody(body))) };
    },
  };
}
