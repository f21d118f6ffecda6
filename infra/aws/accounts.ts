/** Cognito: the accounts, their roles, the client that the pages and the command line share, and a backend's. */
import { Duration, Stack } from 'aws-cdk-lib';
import * as cognito from 'aws-cdk-lib/aws-cognito';
import { Construct } from 'constructs';
import { STAFF_ROLES } from '../../api/access.ts';
import { CLI_CALLBACK_URL, type OidcSettings, SERVICE_SCOPE } from '../../api/sign-in/settings.ts';
import type { Settings } from './check-props.ts';
import type { Site } from './site.ts';
import { removalPolicyFor } from './storage.ts';
import { uniqueName } from './unique-name.ts';

/** Known before the pool exists, so that the site can name it while the pool names the site. */
export const loginOrigin = (house: Construct) =>
  `https://${uniqueName(house)}.auth.${Stack.of(house).region}.amazoncognito.com`;

/** The house needs only the account's id, so it asks for no e-mail address or profile. */
const SCOPE = cognito.OAuthScope.OPENID;

export function addAccounts(house: Construct, settings: Settings, site: Site) {
  const { pages = true, allowedOrigins = [], keepData } = settings;
  const scope = new Construct(house, 'Accounts');
  const pool = userPool(scope, settings, pages ? `at ${site.url}` : `with "npx reel-ledger login --url ${site.url}"`);
  for (const groupName of STAFF_ROLES) {
    pool.addGroup(groupName, { groupName }).applyRemovalPolicy(removalPolicyFor(keepData));
  }
  const clientId = publicClient(pool, [...(pages ? site.origins : []), ...allowedOrigins]).userPoolClientId;
  const service = settings.serviceClient ? serviceClient(pool) : undefined;
  pool.addDomain('Domain', {
    cognitoDomain: { domainPrefix: uniqueName(house) },
    managedLoginVersion: cognito.ManagedLoginVersion.NEWER_MANAGED_LOGIN,
  });
  // Managed login shows nothing to a client that has no style.
  new cognito.CfnManagedLoginBranding(scope, 'Branding', {
    userPoolId: pool.userPoolId,
    clientId,
    useCognitoProvidedValues: true,
  });
  const login = loginOrigin(house);
  const signIn: OidcSettings = {
    kind: 'oidc',
    issuer: pool.userPoolProviderUrl,
    clientId,
    scope: SCOPE.scopeName,
    authorizationEndpoint: `${login}/oauth2/authorize`,
    tokenEndpoint: `${login}/oauth2/token`,
    revocationEndpoint: `${login}/oauth2/revoke`,
    logoutEndpoint: `${login}/logout`,
  };
  const audiences = service ? [clientId, service.userPoolClientId] : [clientId];
  return { scope, pool, signIn, audiences, serviceClient: service };
}

/** Protected like the log, because a player's id comes from the account's `sub`, which a new pool cannot give again. */
function userPool(scope: Construct, { selfSignUp = false, keepData }: Settings, signInAt: string): cognito.UserPool {
  const pool = new cognito.UserPool(scope, 'Pool', {
    // The cheapest plan that has managed login.
    featurePlan: cognito.FeaturePlan.ESSENTIALS,
    selfSignUpEnabled: selfSignUp,
    signInAliases: { email: true },
    signInCaseSensitive: false,
    keepOriginal: { email: true },
    accountRecovery: cognito.AccountRecovery.EMAIL_ONLY,
    passwordPolicy: {
      minLength: 12,
      requireLowercase: true,
      requireUppercase: true,
      requireDigits: true,
      requireSymbols: true,
      tempPasswordValidity: Duration.days(7),
    },
    userInvitation: {
      emailSubject: 'Your Reel Ledger account',
      emailBody: `Sign in ${signInAt} as {username} within 7 days. Your temporary password is<br>{####}`,
    },
    deletionProtection: keepData,
    removalPolicy: removalPolicyFor(keepData),
  });
  // Cognito has two formats for a token's issuer. The gateway and the clients expect the original one.
  (pool.node.defaultChild as cognito.CfnUserPool).issuerConfiguration = { type: 'ORIGINAL' };
  return pool;
}

/** No secret, since it runs on users' machines; the pages and `login` use PKCE instead. */
function publicClient(pool: cognito.UserPool, pageOrigins: string[]): cognito.UserPoolClient {
  const homePages = [...new Set(pageOrigins)].map((origin) => `${origin}/`);
  return pool.addClient('Client', {
    generateSecret: false,
    authFlows: { userSrp: true },
    preventUserExistenceErrors: true,
    enableTokenRevocation: true,
    // A role that is taken away lasts until the access token ends.
    accessTokenValidity: Duration.hours(1),
    refreshTokenValidity: Duration.days(30),
    oAuth: {
      flows: { authorizationCodeGrant: true },
      scopes: [SCOPE],
      callbackUrls: [...homePages, CLI_CALLBACK_URL],
      logoutUrls: homePages.length > 0 ? homePages : undefined,
    },
  });
}

/** Trades its secret for a token with the service's scope, and can sign no person in. */
function serviceClient(pool: cognito.UserPool): cognito.UserPoolClient {
  const [identifier = '', scopeName = ''] = SERVICE_SCOPE.split('/');
  const scope = new cognito.ResourceServerScope({ scopeName, scopeDescription: "The operator's own backend" });
  const api = pool.addResourceServer('Api', { identifier, scopes: [scope] });
  const client = pool.addClient('ServiceClient', {
    generateSecret: true,
    accessTokenValidity: Duration.hours(1),
    oAuth: { flows: { clientCredentials: true }, scopes: [cognito.OAuthScope.resourceServer(api, scope)] },
  });
  // Left unset, Cognito would allow signing in by password too.
  (client.node.defaultChild as cognito.CfnUserPoolClient).explicitAuthFlows = ['ALLOW_REFRESH_TOKEN_AUTH'];
  return client;
}
