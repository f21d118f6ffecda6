/** The authorization code flow with PKCE, as a public client: there is no secret that a page could keep. */
import * as oidc from 'openid-client';
import * as z from 'zod';
import { isPrivateChannel } from '../../../api/addresses.ts';
import { NoAnswerError } from '../../../api/client/errors.ts';
import { isCognito } from '../../../api/sign-in/issuer.ts';
import type { OidcSettings } from '../../../api/sign-in/settings.ts';
import { kept } from '../parts/kept.ts';
import { type Session, SignedOut } from './session.ts';

const Tokens = z.object({
  access: z.string(),
  refresh: z.string().optional(),
  id: z.string().optional(),
  renewAtMs: z.number(),
});
type Tokens = z.infer<typeof Tokens>;
const Attempt = z.object({ verifier: z.string(), state: z.string(), nonce: z.string(), hash: z.string() });

/** Leaves a token time to reach the gateway, even on a slow line. */
const RENEW_EARLY_SECONDS = 60;

export class OidcSession implements Session {
  private readonly home = `${location.origin}/`;
  private readonly tokens = kept('tab', 'tokens', Tokens);
  private readonly attempt = kept('tab', 'sign-in attempt', Attempt);
  /** For the whole browser, as the provider's session is. */
  private readonly hasSignedOut = kept('browser', 'signed out', z.literal(true));
  private readonly config: oidc.Configuration;
  private renewal: Promise<string> | null = null;

  constructor(private readonly settings: OidcSettings) {
    const { issuer, clientId, authorizationEndpoint, tokenEndpoint } = settings;
    const server = { issuer, authorization_endpoint: authorizationEndpoint, token_endpoint: tokenEndpoint };
    this.config = new oidc.Configuration(server, clientId, undefined, oidc.None());
    if ([authorizationEndpoint, tokenEndpoint].every(isPrivateChannel)) oidc.allowInsecureRequests(this.config);
  }

  /** Leaves for the provider's page, which sends the browser back to `finishSignIn`. */
  async signIn(): Promise<void> {
    // For a federated account Cognito makes up a nonce if it is sent none, and the library then rejects the ID token.
    const [verifier, state, nonce] = [oidc.randomPKCECodeVerifier(), oidc.randomState(), oidc.randomNonce()];
    this.attempt.write({ verifier, state, nonce, hash: location.hash });
    const canEndSession = this.settings.logoutEndpoint ?? this.settings.endSessionEndpoint;
    const url = oidc.buildAuthorizationUrl(this.config, {
      redirect_uri: this.home,
      scope: this.settings.scope,
      ...(this.settings.audience && { audience: this.settings.audience }),
      // If the provider's session was not ended, the next person at this browser would come in as the last.
      ...((!canEndSession || this.hasSignedOut.read()) && { prompt: 'login' }),
      state,
      nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    });
    location.assign(url);
  }

  /** Does nothing unless the address holds the provider's answer. */
  async finishSignIn(): Promise<void> {
    const url = new URL(location.href);
    if (!url.searchParams.has('code') && !url.searchParams.has('error')) return;
    const attempt = this.attempt.read();
    this.attempt.write(null);
    location.replace(`#${attempt?.hash.slice(1) ?? ''}`);
    history.replaceState(null, '', this.home + location.hash);
    if (!attempt) throw new Error('That sign-in was not started in this tab. Sign in again.');
    try {
      const checks = { pkceCodeVerifier: attempt.verifier, expectedState: attempt.state, expectedNonce: attempt.nonce };
      this.keep(await oidc.authorizationCodeGrant(this.config, url, checks));
      this.hasSignedOut.write(null);
    } catch (cause) {
      const why =
        cause instanceof oidc.AuthorizationResponseError ? 'was cancelled or refused' : 'could not be finished';
      throw new Error(`The sign-in ${why}. Sign in again.`, { cause });
    }
  }

  isSignedIn(): boolean {
    return this.tokens.read() !== null;
  }

  async token(): Promise<string> {
    const tokens = this.tokens.read();
    if (tokens && Date.now() < tokens.renewAtMs) return tokens.access;
    if (!tokens?.refresh) throw new SignedOut();
    // A refresh token may be good for one use, so requests made together share one renewal.
    this.renewal ??= this.renew(tokens.refresh, tokens).finally(() => {
      this.renewal = null;
    });
    return this.renewal;
  }

  /** Gives the page that ends the provider's session, if there is one. It needs the ID token, so call it before `forget`. */
  beginSignOut(): string | null {
    this.hasSignedOut.write(true);
    return signOutUrl(this.settings, this.home, this.tokens.read()?.id);
  }

  forget(): void {
    this.revoke(this.tokens.read()?.refresh);
    this.tokens.write(null);
  }

  /** Signing out does not wait for the answer, so `keepalive` lets the request finish after the page has gone. */
  private revoke(refresh: string | undefined): void {
    const { revocationEndpoint, clientId } = this.settings;
    if (!refresh || !revocationEndpoint) return;
    const body = new URLSearchParams({ token: refresh, client_id: clientId });
    fetch(revocationEndpoint, { method: 'POST', body, mode: 'no-cors', keepalive: true }).catch(() => undefined);
  }

  private async renew(refresh: string, earlier: Tokens): Promise<string> {
    const answer = await oidc.refreshTokenGrant(this.config, refresh).catch((cause: unknown) => {
      if (cause instanceof oidc.ResponseBodyError && cause.error === 'invalid_grant') throw new SignedOut();
      throw new NoAnswerError(new URL(this.settings.tokenEndpoint).origin, undefined, cause);
    });
    if (this.isSignedIn()) return this.keep(answer, earlier);
    // The user signed out during the renewal.
    this.revoke(answer.refresh_token);
    throw new SignedOut();
  }

  /** A renewal may leave out the refresh token and the ID token. */
  private keep(answer: oidc.TokenEndpointResponse, earlier?: Tokens): string {
    const { access_token: access, expires_in: seconds = 3600 } = answer;
    this.tokens.write({
      access,
      refresh: answer.refresh_token ?? earlier?.refresh,
      id: answer.id_token ?? earlier?.id,
      renewAtMs: Date.now() + 1000 * Math.max(seconds - RENEW_EARLY_SECONDS, seconds / 2),
    });
    return access;
  }
}

/** The page that ends the provider's session, and then sends the browser `home`. */
function signOutUrl(settings: OidcSettings, home: string, idToken: string | undefined): string | null {
  const { issuer, clientId: client_id, logoutEndpoint, endSessionEndpoint } = settings;
  // Cognito publishes its own kind of logout as if it were the standard's.
  const cognitoEndpoint = logoutEndpoint ?? (isCognito(issuer) ? endSessionEndpoint : undefined);
  if (cognitoEndpoint) return withQuery(cognitoEndpoint, { client_id, logout_uri: home });
  // Without an ID token, Okta would leave the user on an error page.
  if (!endSessionEndpoint || !idToken) return null;
  return withQuery(endSessionEndpoint, { client_id, id_token_hint: idToken, post_logout_redirect_uri: home });
}

function withQuery(endpoint: string, parameters: Record<string, string>): string {
  const url = new URL(endpoint);
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  return url.href;
}
