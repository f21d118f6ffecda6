/** Checks a note's signature against the keys that someone kept. */
import { verifierFor } from '#ed25519';
import { shown } from '../audit/faults.ts';
import { type Note, parseKey, UnreadableNote } from '../core/signed-note.ts';
import { counted } from '../counted.ts';

/** `keyId` is that of the key that signed the note, or null if no key was given. `fault` says why none did. */
export type Signed = { keyId: string | null } | { fault: string };

/** Throws `UnreadableNote`. */
export function signatureCheck(givenKeys: string[]): (note: Note & { origin: string }) => Signed {
  const keys = givenKeys.map(parseKey).map((key) => ({ ...key, verify: verifierFor(key.publicKey) }));
  const origins = [...new Set(keys.map(({ origin }) => origin))];
  if (origins.length > 1) {
    throw new UnreadableNote(`The keys are of ${counted(origins.length, 'house')}: ${origins.join(', ')}. Give one's.`);
  }

  return (note) => {
    if (keys.length === 0) return { keyId: null };
    const tried = note.signatures.flatMap(({ origin, keyId, bytes }) =>
      keys
        .filter((key) => key.origin === origin && key.id === keyId)
        .map((key) => ({ key, isRight: key.verify(note.text, bytes) })),
    );
    const key = tried[0]?.key;
    if (key && tried.every(({ isRight }) => isRight) && note.origin === key.origin) return { keyId: key.id };
    if (key) return { fault: `The signature is wrong: key ${key.id} did not sign this note as it stands.` };
    const named = note.signatures.map(({ origin, keyId }) => `${origin}+${keyId}`).join(', ');
    const advice =
      note.origin === origins[0]
        ? 'If the house secret was replaced, give the keys from before and after.'
        : 'It is from another house than they are.';
    return { fault: `The note is signed by ${shown(named)}, which is not among the keys given. ${advice}` };
  };
}
