/** The same two functions as `portable.ts`, several times quicker. Hashing is all that `domain` takes from Node. */
import { hash } from 'node:crypto';

const BLOCK_BYTES = 64;

export function sha256Hex(text: string): string {
  return hash('sha256', text);
}

/** RFC 2104, spelt out: setting up Node's own `Hmac` costs more than both hashes, and `verify` makes millions. */
export function hmacWith(key: string): (message: string) => Uint8Array {
  const block = Buffer.alloc(BLOCK_BYTES);
  block.set(Buffer.byteLength(key) > BLOCK_BYTES ? hash('sha256', key, 'buffer') : Buffer.from(key));
  const [inner, outer] = [block.map((byte) => byte ^ 0x36), block.map((byte) => byte ^ 0x5c)];
  return (message) => hashAfter(outer, hashAfter(inner, Buffer.from(message)));
}

/** By way of text, as a digest that comes as a buffer costs an allocation outside the heap. */
function hashAfter(pad: Uint8Array, bytes: Buffer): Buffer {
  return Buffer.from(hash('sha256', Buffer.concat([pad, bytes]), 'binary'), 'binary');
}
