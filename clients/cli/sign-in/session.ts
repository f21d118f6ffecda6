/** Signing in to a deployed house from a terminal: once through the browser, then by refresh token. */
import open from 'open';
import * as oidc from 'openid-client';
import { isPrivateChannel } from '../../../api/addresses.ts';
import { CLI_CALLBACK_URL, type OidcSettings } from '../../../api/sign-in/settings.ts';
import { SignInError } from '../failure.ts';
import { receiveCallback } from './callback.ts';
import { readSession, removeSession, type Session, writeSession } from './session-file.ts';

/** A token that is handed out lasts at least this long, so that it is still good when pasted into `curl`. */
const MIN_LIFE_MS = 5 * 60_000;

/** `show` is given the address of the sign-in page, for when no browser opens. `BROWSER=none` opens none. */
export async function signIn(origin: string, settings: OidcSettings, show: (address: string) => void): Promise<void> {
  const client = clientFor(settings);
  const pkceCodeVerifier = oidc.randomPKCECodeVerifier();
  const state = oidc.randomState();
  const nonce = oidc.randomNonce();
  const { href: address } = oidc.buildAuthorizationUrl(client, {
    redirect_uri: CLI_CALLBACK_URL,
    scope: settings.scope,
    ...(settings.audience && { audience: settings.audience }),
    // `logout` cannot end the browser's session, through which the next person would come in as the last.
    prompt: 'login',
    code_challenge: await oidc.calculatePKCECodeChallenge(pkceCodeVerifier),
    code_challenge_method: 'S256',
    state,
    nonce,
  });

  await receiveCallback({
    state,
    begin() {
      show(address);
      // A machine without a browser is no failure: the user has the address.
      if (process.env.BROWSER !== 'none') open(address).catch(() => undefined);
    },
    async finish(url) {
      const checks = { pkceCodeVerifier, expectedState: state, expectedNonce: nonce };
      const tokens = await oidc.authorizationCodeGrant(client, url, checks).catch((cause: unknown) => {
        throw new SignInError(whyNot(settings, cause));
      });
      await writeSession(origin, sessionFrom(tokens, settings));
    },
  });
}

export async function accessToken(origin: string, settings: OidcSettings): Promise<string> {
  const signInAgain = `Run: reel-ledger login --url ${origin}`;
  const session = await readSession(origin);
  if (!session || !isFrom(session, settings)) {
    throw new SignInError(`You are not signed in to this house. ${signInAgain}`);
  }
  if (session.expiresAtMs - Date.now() > MIN_LIFE_MS) return session.accessToken;

  const expired = new SignInError(`Your sign-in has expired. ${signInAgain}`);
  if (!session.refreshToken) {
    // Some providers give no refresh token, and access tokens of five minutes.
    if (session.expiresAtMs > Date.now()) return session.accessToken;
    throw expired;
  }
  const tokens = await oidc.refreshTokenGrant(clientFor(settings), session.refreshToken).catch((cause: unknown) => {
    throw refusalIn(cause) === 'invalid_grant' ? expired : new SignInError(whyNot(settings, cause));
  });
  // Cognito sends a new refresh token only if it rotates them.
  await writeSession(origin, sessionFrom({ refresh_token: session.refreshToken, ...tokens }, settings));
  return tokens.access_token;
}

/**
 * Revokes the refresh token, and then removes the session. If revoking fails the session stays, so that the user can
 * try again. `removed` means that there was nowhere to revoke it.
 */
export async function signOut(origin: string, settings: OidcSettings): Promise<'revoked' | 'removed' | 'no session'> {
  const session = await readSession(origin);
  const token = session && canRevoke(session, settings) ? session.refreshToken : undefined;
  if (token) {
    await oidc.tokenRevocation(clientFor(settings), token).catch((cause: unknown) => {
      throw new SignInError(`${whyNot(settings, cause, 'out')} You are still signed in.`);
    });
  }
  await removeSession(origin);
  if (!session) return 'no session';
  return token ? 'revoked' : 'removed';
}

function isFrom(session: Session, { tokenEndpoint, clientId }: OidcSettings): boolean {
  return session.tokenEndpoint === tokenEndpoint && session.clientId === clientId;
}

/** A refresh token goes only to the server that gave it, whatever the house says later. */
function canRevoke(session: Session, settings: OidcSettings): boolean {
  const revoker = URL.parse(settings.revocationEndpoint ?? '');
  return isFrom(session, settings) && revoker?.origin === new URL(session.tokenEndpoint).origin;
}

function clientFor(settings: OidcSettings): oidc.Configuration {
  const { issuer, clientId, authorizationEndpoint, tokenEndpoint, revocationEndpoint } = settings;
  if (![authorizationEndpoint, tokenEndpoint].every(isPrivateChannel)) {
    throw new SignInError("This house's sign-in settings name an address that is not HTTPS, so they are not used.");
  }
  const server = {
    issuer,
    authorization_endpoint: authorizationEndpoint,
    token_endpoint: tokenEndpoint,
    revocation_endpoint: revocationEndpoint,
  };
  const client = new oidc.Configuration(server, clientId, undefined, oidc.None());
  // The library would refuse loopback too, which the check above has let through.
  oidc.allowInsecureRequests(client);
  return client;
}

function sessionFrom(
  tokens: Pick<oidc.TokenEndpointResponse, 'access_token' | 'refresh_token' | 'expires_in'>,
  { tokenEndpoint, clientId }: OidcSettings,
): Session {
  return {
    format: 1,
    tokenEndpoint,
    clientId,
    accessToken: tokens.access_token,
    expiresAtMs: Date.now() + 1000 * (tokens.expires_in ?? 0),
    refreshToken: tokens.refresh_token,
  };
}

/** The OAuth error code, if the server said no. It goes to a terminal, so only a code's own characters are kept. */
function refusalIn(error: unknown): string | null {
  const isRefusal = error instanceof oidc.ResponseBodyError || error instanceof oidc.AuthorizationResponseError;
  return isRefusal ? error.error.replace(/\W/g, '').slice(0, 64) : null;
}

function whyNot({ tokenEndpoint }: OidcSettings, cause: unknown, direction: 'in' | 'out' = 'in'): string {
  const server = `The sign-in server at ${new URL(tokenEndpoint).origin}`;
  const refusal = refusalIn(cause);
  return refusal
    ? `${server} did not sign you ${direction} (${refusal}).`
    : `${server} gave no usable answer (${(cause as Error).message}). Check the connection and this machine's clock.`;
}
