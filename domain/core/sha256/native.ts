/** The same two functions as `portable.ts`, several times quicker. */
import { createHmac, hash } from 'node:crypto';

export function sha256Hex(data: string | Uint8Array): string {
  return hash('sha256', data);
}

export function hmacWith(key: string): (message: string) => Uint8Array {
  return (message) => createHmac('sha256', key).update(message).digest();
}
