/** Does what S3 and CloudFront do: serves the built web pages, and their sign-in settings. */
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { SIGN_IN_PATH, type SignInSettings } from '../../../api/sign-in/settings.ts';
import { contentSecurityPolicy, signInOrigins } from '../../page-headers.ts';
import { type HttpResponse, messageResponse } from './gateway.ts';

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

/** Plain names only, none starting with a dot, so that no path leads out of the folder. */
const FILE_PATH = /^(\/[\w-][\w.-]*)+$/;

export async function servePage(
  pagesDir: string | undefined,
  settings: SignInSettings,
  pathname: string,
): Promise<HttpResponse> {
  const path = pathname === '/' ? '/index.html' : pathname;
  const stored = () => (pagesDir && FILE_PATH.test(path) ? readFile(join(pagesDir, path)).catch(() => null) : null);
  const body = path === SIGN_IN_PATH ? JSON.stringify(settings) : await stored();
  if (body === null) return messageResponse(404, 'Not Found');
  const type = CONTENT_TYPES[extname(path)] ?? 'application/octet-stream';
  return { statusCode: 200, headers: fileHeaders(type, contentSecurityPolicy(signInOrigins(settings))), body };
}

export function fileHeaders(type: string, policy: string) {
  return {
    'content-type': type,
    'cache-control': 'no-cache',
    'content-security-policy': policy,
    'referrer-policy': 'no-referrer',
    'x-content-type-options': 'nosniff',
  };
}
