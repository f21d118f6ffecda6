/** Signs receipts and checkpoints. Each key of the house secret gives one Ed25519 key, which is stored nowhere. */
import { createHmac, createPrivateKey, createPublicKey, type KeyObject, sign } from 'node:crypto';
import { type Commit, type Receipt, receiptOf } from '../../domain/core/commit.ts';
import type { Restore } from '../../domain/core/journal.ts';
import { rootOf } from '../../domain/core/merkle-tree.ts';
import { formatKey, formatNote, type VerifierKey, verifierKey } from '../../domain/core/signed-note.ts';
import type { AnyEvent } from '../../domain/events.ts';
import { once } from '../../domain/once.ts';
import { checkpointText, receiptText, revisionsNamedIn } from '../../domain/signatures/statements.ts';
import { slotIdOf } from '../../domain/streams.ts';
import type { StoredJournalEntry } from '../core/journal/journal.ts';
import type { Keyring, Keys } from './keyring.ts';
import type { SlotRevisions } from './revisions.ts';
import type { RuleBook } from './rule-book.ts';

interface SigningKey extends VerifierKey {
  privateKey: KeyObject;
}

/** What PKCS #8 puts before the 32 bytes of an Ed25519 private key (RFC 8410). */
const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

export class Signer {
  /** Deriving a key takes longer than signing, so it is done once for each reading of the secret. */
  private readonly keyInUse = once(
    ({ currentId, byId, origin = this.origin }: Keys) => signingKey(origin, byId.get(currentId) as string),
    new WeakMap<Keys, SigningKey>(),
  );
  private hasSignedEntries = false;

  constructor(
    private readonly keyring: Keyring,
    private readonly origin: string,
    private readonly rules: RuleBook,
    private readonly slots: SlotRevisions,
  ) {}

  /** The one in use first. */
  async verifierKeys(): Promise<{ origin: string; keys: string[] }> {
    const { byId, origin = this.origin } = await this.keyring.fresh();
    return { origin, keys: [...byId.values()].map((key) => formatKey(signingKey(origin, key))) };
  }

  /** Null if the secret cannot be read. The commit is made by now, and its answer must go out all the same. */
  async receipt(commit: Commit<AnyEvent>): Promise<string | null> {
    const keys = await this.keyring.fresh().catch(() => this.keyring.loaded);
    if (!keys) return null;
    const key = this.keyInUse(keys);
    const revisions = await Promise.all(revisionsNamedIn(commit.events).map((revision) => this.pin(revision)));
    return signed(receiptText({ origin: key.origin, pins: [receiptOf(commit), ...revisions] }), key);
  }

  async checkpoint(newest: StoredJournalEntry | null, restores: Restore[] = []): Promise<string> {
    // A backup that was loaded since the secret was last read has brought its own key and origin.
    if (newest && !this.hasSignedEntries) await this.keyring.load();
    this.hasSignedEntries ||= newest !== null;
    const key = this.keyInUse(await this.keyring.fresh());
    const [entries, edge] = newest ? [newest.index + 1, newest.edge] : [0, []];
    return signed(checkpointText({ origin: key.origin, entries, root: rootOf(edge), restores }), key);
  }

  /** The command was just decided under this revision, so its hash is in memory. */
  private async pin({ stream, version }: Omit<Receipt, 'hash'>): Promise<Receipt> {
    return {
      stream,
      version,
      hash: await (slotIdOf(stream) ? this.slots : this.rules.revisions).hashOf(stream, version),
    };
  }
}

/** Seeds and the key of sealed cursors come from the same key, but their messages have a colon, so neither can give this away. */
function signingKey(origin: string, secretKey: string): SigningKey {
  const bytes = createHmac('sha256', secretKey).update('signing key').digest();
  const privateKey = createPrivateKey({ format: 'der', type: 'pkcs8', key: Buffer.concat([PKCS8_PREFIX, bytes]) });
  const { x = '' } = createPublicKey(privateKey).export({ format: 'jwk' });
  return { ...verifierKey(origin, Buffer.from(x, 'base64url')), privateKey };
}

function signed(text: string, { origin, id, privateKey }: SigningKey): string {
  const signature = Buffer.concat([Buffer.from(id, 'hex'), sign(null, Buffer.from(text), privateKey)]);
  return formatNote(text, origin, signature.toString('base64'));
}
