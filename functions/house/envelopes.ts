/** Text that the house hands out and takes back, and that nobody else can read or change meanwhile. */
import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { KEY_ID_DIGITS, type Keyring } from './keyring.ts';

const CIPHER = 'aes-256-gcm';
const [NONCE_BYTES, TAG_BYTES] = [12, 16];

/** No player has the id `envelope`, so this can never be a seed. */
const cipherKeyFrom = (key: string) => createHmac('sha256', key).update('envelope:').digest();

/** It starts with its key's id, so it outlives a new `current`. */
export async function seal(text: string, keyring: Keyring): Promise<string> {
  const { currentId, byId } = keyring.loaded ?? (await keyring.load());
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, cipherKeyFrom(byId.get(currentId) as string), nonce);
  const sealed = Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]);
  return `${currentId}.${sealed.toString('base64url')}`;
}

export const isSealed = (text: string) => text[KEY_ID_DIGITS] === '.';

/** Null unless this house sealed it, and it is unchanged. */
export async function unseal(envelope: string, keyring: Keyring): Promise<string | null> {
  const key = isSealed(envelope) && (await keyring.keyWithId(envelope.slice(0, KEY_ID_DIGITS)));
  if (!key) return null;
  const sealed = Buffer.from(envelope.slice(KEY_ID_DIGITS + 1), 'base64url');
  try {
    const nonce = sealed.subarray(0, NONCE_BYTES);
    const decipher = createDecipheriv(CIPHER, cipherKeyFrom(key), nonce, { authTagLength: TAG_BYTES });
    decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
  } catch {
    return null;
  }
}
