/** Does for the assets what S3 and CloudFront do. It looks in the folder each time, so a change needs no restart. */
import { readFile, stat } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { assetType } from '../../../domain/games/slot/assets.ts';
import { listAssets } from '../../asset-folder.ts';
import { ASSET_POLICY } from '../../page-headers.ts';
import { decoded, type HttpResponse, messageResponse } from './gateway.ts';
import { fileHeaders } from './pages.ts';

/** Its path. A folder that has gone since the start, or cannot be read, has no assets. */
export function findAsset(folder: string | undefined, name: string): string | undefined {
  try {
    return folder && listAssets(folder, name).get(name);
  } catch {
    return undefined;
  }
}

export async function serveAsset(
  folder: string | undefined,
  request: IncomingMessage,
  url: URL,
): Promise<HttpResponse> {
  const name = decoded(url.pathname.slice(1));
  const [type, path] = [assetType(name), findAsset(folder, name)];
  if (!type || !path) return messageResponse(404, 'Not Found');
  const { size, mtimeMs, ctimeMs } = await stat(path);
  const headers = { ...fileHeaders(type, ASSET_POLICY), etag: `"${size}-${mtimeMs}-${ctimeMs}"` };
  if (request.headers['if-none-match']?.includes(headers.etag)) return { statusCode: 304, headers, body: '' };
  return { statusCode: 200, headers, body: await readFile(path) };
}
