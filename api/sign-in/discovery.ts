/** OpenID Connect Discovery: an issuer's endpoints, from its address. */
import * as z from 'zod';
import { isPrivateChannel } from '../addresses.ts';
import type { DiscoverySettings, OidcSettings } from './settings.ts';

const TIMEOUT_MS = 10_000;

const endpoint = z.string().refine(isPrivateChannel);

const Metadata = z.object({
  issuer: z.string(),
  authorization_endpoint: endpoint,
  token_endpoint: endpoint,
  jwks_uri: endpoint,
  revocation_endpoint: endpoint.optional(),
  end_session_endpoint: endpoint.optional(),
});

/** `message` is a sentence for the user. */
class DiscoveryError extends Error {
  override name = 'DiscoveryError';
}

export async function discover(given: DiscoverySettings): Promise<{ settings: OidcSettings; keysUrl: string }> {
  const { issuer } = given;
  const address = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
  if (!isPrivateChannel(address)) throw new DiscoveryError(`The sign-in server at ${issuer} does not use HTTPS.`);
  const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch((cause: unknown) => {
    throw new DiscoveryError(`No answer from the sign-in server at ${issuer}.`, { cause });
  });
  if (!response.ok) throw new DiscoveryError(`The sign-in server answered ${address} with HTTP ${response.status}.`);

  const { data: found, error } = Metadata.safeParse(await response.json().catch(() => null));
  if (!found) {
    const [field] = error.issues[0]?.path ?? [];
    const fault = field ? `has no usable ${String(field)}` : 'is not an OpenID Connect configuration';
    throw new DiscoveryError(`${address} ${fault}.`);
  }
  if (found.issuer !== issuer) {
    throw new DiscoveryError(
      `The sign-in server calls itself ${JSON.stringify(found.issuer)}, not "${issuer}". The two must match exactly.`,
    );
  }
  const settings: OidcSettings = {
    ...given,
    kind: 'oidc',
    authorizationEndpoint: found.authorization_endpoint,
    tokenEndpoint: found.token_endpoint,
    revocationEndpoint: found.revocation_endpoint,
    endSessionEndpoint: found.end_session_endpoint,
  };
  return { settings, keysUrl: found.jwks_uri };
}
