/** How the web pages are served, by CloudFront and by `serve` alike. */
import type { SignInSettings } from '../api/sign-in/settings.ts';

/** Nothing loads from another origin. `origins` are where the pages may exchange a code for a token. */
export function contentSecurityPolicy(origins: string[]): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "font-src 'self'",
    ["connect-src 'self'", ...origins].join(' '),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** An SVG that is opened at its own address runs no script and has no origin. What it embeds still draws. */
export const ASSET_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox";

/** The origins that the pages call to sign in and out, as far as the settings tell. */
export function signInOrigins(settings: SignInSettings): string[] {
  if (settings.kind === 'local' || settings.kind === 'paired') return [];
  const called = settings.kind === 'oidc' ? [settings.tokenEndpoint, settings.revocationEndpoint] : [settings.issuer];
  return [...new Set(called.flatMap((address) => (address ? [new URL(address).origin] : [])))];
}
