/** Finds the house and signs in to it. */
import { InvalidArgumentError } from 'commander';
import type { Role } from '../../api/access.ts';
import { createClient } from '../../api/client/client.ts';
import type { Client } from '../../api/client/methods.ts';
import { discover } from '../../api/sign-in/discovery.ts';
import {
  type DiscoverySettings,
  LOCAL_TOKENS_PATH,
  OWNER_TOKENS_PATH,
  SIGN_IN_PATH,
  SignInSettings,
} from '../../api/sign-in/settings.ts';
import { receiptKeeper } from './audit/receipt-folder.ts';
import { BadInput, Failure } from './failure.ts';
import { readOwnerKey } from './sign-in/owner-key.ts';

export const DEFAULT_PORT = 3000;
export const DEFAULT_URL = `http://127.0.0.1:${DEFAULT_PORT}`;
export const DEFAULT_ACCOUNT = 'terminal';
export const TIMEOUT_MS = 10_000;

export interface ConnectionOptions {
  url: string;
  token?: string | undefined;
  /** The account to be on a local server, which signs in anyone. */
  as?: string | undefined;
}

/** Takes an address as people paste it: with `/v1`, with a page's path, or with no scheme. */
export function originOf(typed: string): string {
  const scheme = /^(localhost|127\.0\.0\.1)\b/.test(typed.trim()) ? 'http://' : 'https://';
  const address = typed.includes('://') ? typed : scheme + typed.trim();
  const url = URL.canParse(address) ? new URL(address) : null;
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url.origin;
  throw new InvalidArgumentError(`It must be an address such as ${DEFAULT_URL}.`);
}

export async function connect(options: ConnectionOptions): Promise<Client> {
  const token = await signedInToken(options);
  return createClient({ url: options.url, token, onSignedReceipt: receiptKeeper() });
}

/** The token that was given, or else one from signing in. */
export async function signedInToken(options: ConnectionOptions): Promise<() => Promise<string>> {
  if (!options.token) return tokenSource(options);
  if (options.as) throw new BadInput('A token says who you are, so --as cannot be used with one.');
  const token = bareToken(options.token);
  return async () => token;
}

function bareToken(typed: string): string {
  const token = typed.trim().replace(/^Bearer +/i, '');
  if (/^[\w.~+/=-]+$/.test(token)) return token;
  throw new BadInput('That is not an access token. Give the token alone, as "reel-ledger token" prints it.');
}

/** A local server signs in any account with any roles. A deployed one knows who did `login`, and their roles. */
export async function tokenSource({ url, as }: ConnectionOptions, roles?: Role[]): Promise<() => Promise<string>> {
  const settings = await signInSettings(url);
  if (settings.kind === 'oidc') {
    if (as || roles) throw new BadInput('Only a local server lets you choose an account or a role.');
    // Loaded only now, since most commands never need an OpenID client.
    const session = await import('./sign-in/session.ts');
    // Requests made side by side share one refresh, as a refresh token may be good for one use only.
    let pending: Promise<string> | undefined;
    return () => {
      pending ??= session.accessToken(url, settings).finally(() => {
        pending = undefined;
      });
      return pending;
    };
  }

  const subject = as ?? DEFAULT_ACCOUNT;
  const request = { subject, roles: roles ?? ['manager'] };
  const answer = await (settings.kind === 'paired'
    ? ownerToken(url, request)
    : fetchJson(url, LOCAL_TOKENS_PATH, request));
  const { accessToken, detail = '' } = Object(answer);
  if (typeof accessToken !== 'string') throw new Failure(`${url} did not sign "${subject}" in. ${detail}`);
  return async () => accessToken;
}

async function ownerToken(origin: string, request: object): Promise<unknown> {
  const owner = await readOwnerKey(origin);
  if (owner) return fetchJson(owner.url, OWNER_TOKENS_PATH, request, { authorization: `Bearer ${owner.key}` });
  throw new Failure(
    `${origin} lets in only paired devices, and the user who started it. Run this as that user on that machine, or give a --token.`,
  );
}

export async function signInSettings(origin: string): Promise<Exclude<SignInSettings, DiscoverySettings>> {
  const settings = SignInSettings.safeParse(await fetchJson(origin, SIGN_IN_PATH)).data;
  if (settings?.kind === 'discovery') {
    const found = await discover(settings).catch((error: Error) => {
      throw new Failure(error.message);
    });
    return found.settings;
  }
  if (settings) return settings;
  throw new Failure(`${origin} does not say how to sign in to a Reel Ledger house. Check --url, or give a --token.`);
}

/** The JSON of the answer, or null if it is anything else. */
async function fetchJson(origin: string, path: string, body?: object, headers = {}): Promise<unknown> {
  const request = body && { method: 'POST', headers, body: JSON.stringify(body) };
  const response = await fetch(origin + path, { ...request, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    (error: Error) => {
      const { code, message } = Object(error.cause);
      if (/CERT|SIGNATURE/.test(code)) {
        throw new Failure(
          `The certificate of ${origin} is not trusted (${message}). NODE_EXTRA_CA_CERTS can name its issuer's.`,
        );
      }
      throw new Failure(
        `No answer from ${origin}. Start a house with "reel-ledger serve", or name another with --url.`,
      );
    },
  );
  return response.json().catch(() => null);
}
