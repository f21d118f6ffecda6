/** How people reach the API: the gateway, the site in front of it, and whoever signs them in. */
import { Fn, Token } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { isAppOrigin } from '../../api/addresses.ts';
import { discoverySettings } from '../../api/sign-in/settings.ts';
import { ENVIRONMENT } from '../../functions/environment.ts';
import { addAccounts, loginOrigin } from './accounts.ts';
import type { Settings } from './check-props.ts';
import { Gateway, type Handlers } from './gateway.ts';
import { addInvitation } from './invitation.ts';
import { Site } from './site.ts';

/** Not a construct of its own: another level in the tree would rename, and so replace, the user pool and the site. */
export function addEntrance(house: Construct, handlers: Handlers, settings: Settings, stagedAssets?: string) {
  const { issuer, audience, clientId, rolesClaim, tokenOrigin, managerEmail } = settings;
  const allowedOrigins = [...new Set(settings.allowedOrigins)];
  // AWS documents only http and https origins, and `*`. That gives a page nothing, since no request is let in by a cookie.
  const corsOrigins = allowedOrigins.some(isAppOrigin) ? ['*'] : allowedOrigins;
  const signInOrigins = issuer ? [originOf(issuer), ...(tokenOrigin ? [tokenOrigin] : [])] : [loginOrigin(house)];

  const gateway = new Gateway(house, 'Gateway', settings.requestsPerSecond, corsOrigins);
  const site = new Site(house, 'Site', settings, gateway.domainName, signInOrigins);
  if (stagedAssets) site.addAssets(stagedAssets, corsOrigins);

  if (issuer && audience && clientId && rolesClaim) {
    const outside = { issuer, audience, clientId, rolesClaim };
    for (const handler of Object.values(handlers))
      handler.addEnvironment(ENVIRONMENT.outsideIssuer, JSON.stringify(outside));
    gateway.addRoutes(handlers, issuer, [audience].flat());
    site.publish(discoverySettings(outside, settings.scope));
    return { gateway, site };
  }

  const accounts = addAccounts(house, settings, site);
  gateway.addRoutes(handlers, accounts.signIn.issuer, accounts.audiences);
  const published = site.publish(accounts.signIn);
  // Last, so that the link in the e-mail works when it arrives.
  if (managerEmail) addInvitation(house, accounts.pool, managerEmail).node.addDependency(accounts.scope, published);
  return { gateway, site, accounts };
}

/** The issuer may be a value that only the deploy resolves. */
function originOf(issuer: string): string {
  return Token.isUnresolved(issuer) ? `https://${Fn.select(2, Fn.split('/', issuer))}` : new URL(issuer).origin;
}
