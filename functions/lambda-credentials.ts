/**
 * Takes the place of the SDK's chain of credential providers in the bundles. Lambda puts its role's
 * credentials in the environment; the chain's other links (SSO, STS, profiles, the instance metadata
 * address) would add 110 KB that no function can use.
 */
export function defaultProvider() {
  return async () => {
    const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey, AWS_SESSION_TOKEN } = process.env;
    if (!accessKeyId || !secretAccessKey) throw new Error('AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY are not set.');
    return { accessKeyId, secretAccessKey, sessionToken: AWS_SESSION_TOKEN };
  };
}
