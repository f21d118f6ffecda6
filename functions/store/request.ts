/** What makes two tries the same request. */
import { canonicalJson, sha256Hex } from '../../domain/hash.ts';

export interface CommandRequest {
  actor: string;
  /**
   * A request without a key gets one minted, because the SDK may resend a write that had landed and
   * fail against itself. The origin goes into the index, so that no caller can take the house's keys.
   */
  origin: 'caller' | 'minted' | 'projector';
  key: string;
  /** Tells a retry from another request under the same key. */
  fingerprint: string;
  /** The hash of the newest commit that the caller has seen, if they said. */
  lastReceipt?: string | undefined;
  /** Something was already written under this key, so even a minted one must be looked up. */
  mayHaveLanded?: true;
}

export function fingerprintOf(request: object): string {
  return sha256Hex(canonicalJson(request)).slice(0, 32);
}

export function indexKeyOf({ origin, key }: CommandRequest): string {
  return `${origin.charAt(0)}:${key}`;
}

const UUID_V7 = /^[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/;

/** UUIDv7s rise with time, so one that is above all that a stream has seen cannot be in it. */
export function risingKeyOf({ origin, key }: CommandRequest): string {
  return origin === 'caller' && UUID_V7.test(key) ? key.replaceAll('-', '') : '';
}
