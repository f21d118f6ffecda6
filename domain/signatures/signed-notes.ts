/** Opens the notes that someone kept, and checks their signatures against the keys that they kept. */
import { verifierFor } from '#ed25519';
import { CHECKPOINT, type Fault, shown } from '../audit/faults.ts';
import { type Note, parseKey, UnreadableNote } from '../core/signed-note.ts';
import { counted } from '../counted.ts';
import { type Checkpoint, parseCheckpoint, parseSignedReceipt, type SignedReceipt } from './statements.ts';

/** `keyId` is that of the key that proved its signature, or null if no key was given. */
export type Opened<Statement> = Statement & { keyId: string | null };

export interface SignedNotes {
  /** Smallest first. */
  checkpoints: Opened<Checkpoint>[];
  receipts: Opened<SignedReceipt>[];
  /** The notes that the keys do not vouch for. They are left out of the two lists, since anyone could have made them. */
  faults: Fault[];
}

/** Throws `UnreadableNote`. */
export function openNotes(given: { keys: string[]; checkpoints: string[]; receipts: string[] }): SignedNotes {
  const keys = given.keys.map(parseKey).map((key) => ({ ...key, verify: verifierFor(key.publicKey) }));
  const origins = [...new Set(keys.map(({ origin }) => origin))];
  if (origins.length > 1) {
    throw new UnreadableNote(
      `The keys are of ${counted(origins.length, 'house')}: ${origins.join(', ')}. A history is of one.`,
    );
  }
  const faults: Fault[] = [];

  function open<Statement extends Note & { origin: string }>(
    note: Statement,
    place: Omit<Fault, 'message'>,
  ): Opened<Statement>[] {
    if (keys.length === 0) return [{ ...note, keyId: null }];
    const tried = note.signatures.flatMap(({ origin, keyId, bytes }) =>
      keys
        .filter((key) => key.origin === origin && key.id === keyId)
        .map((key) => ({ key, isRight: key.verify(note.text, bytes) })),
    );
    const key = tried[0]?.key;
    if (key && tried.every(({ isRight }) => isRight) && note.origin === key.origin) return [{ ...note, keyId: key.id }];
    const named = note.signatures.map(({ origin, keyId }) => `${origin}+${keyId}`).join(', ');
    const advice =
      note.origin === origins[0]
        ? 'If the house secret was replaced, give the keys from before and after.'
        : 'It is from another house than they are.';
    const message = key
      ? `The signature is wrong: key ${key.id} did not sign this note as it stands.`
      : `The note is signed by ${shown(named)}, which is not among the keys given. ${advice}`;
    faults.push({ ...place, message });
    return [];
  }

  const distinct = (notes: string[]) => [...new Set(notes.map((note) => note.trim()))];
  const checkpoints = distinct(given.checkpoints)
    .map(parseCheckpoint)
    .flatMap((note) => open(note, { stream: CHECKPOINT, version: note.entries }))
    .sort((a, b) => a.entries - b.entries);
  const receipts = distinct(given.receipts)
    .map(parseSignedReceipt)
    .flatMap((note) => open(note, { stream: note.pins[0].stream, version: note.pins[0].version }));
  return { checkpoints, receipts, faults };
}
