/** The same two functions as `portable.ts`, several times quicker. */
import { hash } from 'node:crypto';

export function sha256Hex(data: string | Uint8Array): string {
  return hash('sha256', data);
}

const BLOCK_BYTES = 64;
const HASH_BYTES = 32;

/** RFC 2104. A draw hashes a few bytes, and `createHmac` takes longer to make its object than to do that. */
export function hmacWith(key: string): (message: string) => Uint8Array {
  const keyBytes = Buffer.byteLength(key) > BLOCK_BYTES ? hash('sha256', key, 'buffer') : Buffer.from(key);
  const padded = (pad: number, length: number) =>
    Buffer.alloc(length).map((_, at) => (keyBytes[at] ?? 0) ^ pad) as Buffer;
  let inner = padded(0x36, BLOCK_BYTES);
  const outer = padded(0x5c, BLOCK_BYTES + HASH_BYTES);
  return (message) => {
    const length = BLOCK_BYTES + Buffer.byteLength(message);
    if (inner.length !== length) inner = padded(0x36, length);
    inner.write(message, BLOCK_BYTES);
    // Bytes come back sooner as text than as a buffer.
    outer.write(hash('sha256', inner, 'binary'), BLOCK_BYTES, 'binary');
    return Buffer.from(hash('sha256', outer, 'binary'), 'binary');
  };
}
