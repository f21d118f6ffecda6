import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

/** A decoder for a file that starts with these bytes. A byte-order mark outranks `encoding`, and invalid bytes throw. */
export function textDecoder(start: Uint8Array, encoding = 'utf-8'): TextDecoder {
  return new TextDecoder(getBOMEncoding(start) ?? encoding, { fatal: true });
}
