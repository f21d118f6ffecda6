/** How the web pages are served, by CloudFront and by `serve` alike. */

/** Nothing loads from another origin. `signInOrigins` are where the pages may exchange a code for a token. */
export function contentSecurityPolicy(signInOrigins: string[]): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "font-src 'self'",
    ["connect-src 'self'", ...signInOrigins].join(' '),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}
