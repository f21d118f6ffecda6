import { isUtf8 } from 'node:buffer';
import { invalidRequest, MAX_BODY_BYTES, problem } from '../../api/problems.ts';
import { Rejection } from './http.ts';

/** JSON whatever the content type says, since `curl -d` sends the wrong one. No body reads as `{}`. */
export function parseJsonBody(bytes: Uint8Array, maxBytes = MAX_BODY_BYTES): unknown {
  if (bytes.length > maxBytes) {
    throw new Rejection(problem('too_large', `A body may be ${maxBytes} bytes at most.`));
  }
  // UTF-16 without a byte-order mark can pass for UTF-8, but for its zero bytes, which JSON never has.
  if (!isUtf8(bytes) || bytes.includes(0)) throw unreadable('is not UTF-8 text');
  const text = new TextDecoder().decode(bytes);
  try {
    return text.trim() === '' ? {} : JSON.parse(text);
  } catch (error) {
    throw unreadable(`is not valid JSON (${(error as Error).message.toWellFormed()})`);
  }
}

function unreadable(message: string): Rejection {
  return new Rejection(invalidRequest([{ path: '', message }]));
}
