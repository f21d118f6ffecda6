/** The two things that a house signs, and their text. */
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { base64 } from '@scure/base';
import type { Receipt } from '../core/commit.ts';
import type { Restore } from '../core/journal.ts';
import type { TreeHead } from '../core/merkle-tree.ts';
import { fromBase64, type Note, parseNote, UnreadableNote } from '../core/signed-note.ts';
import { counted } from '../counted.ts';
import type { AnyEvent } from '../events.ts';
import { isSlotSpun } from '../player/spun.ts';
import { RULES_STREAM, slotStream } from '../streams.ts';

/** "The journal has this many entries, and this is their root." It is a C2SP `tlog-checkpoint`. */
export interface Checkpoint extends TreeHead {
  origin: string;
  /** "And I was wound back, so I may have signed other entries after these." Each is an extension line. */
  restores: Restore[];
}

/** "I made this commit, under these published revisions." */
export interface SignedReceipt {
  origin: string;
  /** The commit, then the revisions. */
  pins: [Receipt, ...Receipt[]];
}

export function checkpointText({ origin, entries, root, restores }: Checkpoint): string {
  const extensions = restores.map(({ entries, at }) => `restored ${entries} ${at}\n`).join('');
  return `${origin}\n${entries}\n${base64.encode(hexToBytes(root))}\n${extensions}`;
}

/** What the house itself says, in any of these checkpoints, of why an earlier one no longer holds. Empty if nothing. */
export function admission(earlier: Checkpoint, others: Checkpoint[]): string {
  const isSince = ({ at }: Restore) => earlier.restores.every((known) => known.at < at);
  const restore = others.flatMap(({ restores }) => restores).findLast(isSince);
  return restore
    ? ` The house says that it was restored at ${restore.at}, and kept ${counted(restore.entries, 'entry', 'entries')} of its journal.`
    : '';
}

export function receiptText({ origin, pins }: SignedReceipt): string {
  return `${origin}\nreceipt\n${pins.map(({ stream, version, hash }) => `${stream} ${version} ${hash}\n`).join('')}`;
}

/** The revisions that a commit was decided under. Revision 0 of the rules is in no stream, and never changes. */
export function revisionsNamedIn(events: AnyEvent[]): Omit<Receipt, 'hash'>[] {
  const named = new Map<string, number>();
  for (const event of events) {
    if ('rules' in event && typeof event.rules === 'number' && event.rules > 0) named.set(RULES_STREAM, event.rules);
    if (isSlotSpun(event)) named.set(slotStream(event.game), event.revision);
  }
  return [...named].map(([stream, version]) => ({ stream, version }));
}

export function parseCheckpoint(given: string): Checkpoint & Note {
  const note = parseNote(given);
  const [origin = '', size = '', encoded = ''] = note.text.split('\n');
  if (size === 'receipt') throw new UnreadableNote('It is a receipt, not a checkpoint.');
  const root = fromBase64(encoded);
  if (!/^(0|[1-9]\d{0,14})$/.test(size) || root?.length !== 32) {
    throw new UnreadableNote(
      "It is not a checkpoint, whose lines are the origin, a number of entries and the root's base64.",
    );
  }
  const extensions = note.text.matchAll(/^restored (\d{1,15}) ([\d:.TZ-]{20,24})$/gm);
  const restores = [...extensions].map(([, entries, at = '']) => ({ entries: Number(entries), at }));
  return { ...note, origin, entries: Number(size), root: bytesToHex(root), restores };
}

export function parseSignedReceipt(given: string): SignedReceipt & Note {
  const note = parseNote(given);
  const [origin = '', kind = '', ...lines] = note.text.trimEnd().split('\n');
  if (/^\d+$/.test(kind)) throw new UnreadableNote('It is a checkpoint, not a receipt.');
  const notReceipt = () =>
    new UnreadableNote('It is not a receipt, whose lines are the origin, "receipt", then "STREAM VERSION HASH".');
  const [commit, ...revisions] = lines.map((line) => {
    const [, stream, version, hash] = /^([a-z][\w-]*) ([1-9]\d{0,14}) ([0-9a-f]{64})$/.exec(line) ?? [];
    if (!stream || !hash) throw notReceipt();
    return { stream, version: Number(version), hash };
  });
  if (kind !== 'receipt' || !commit) throw notReceipt();
  return { ...note, origin, pins: [commit, ...revisions] };
}

/** For a file or an object. Names sort by size, and two checkpoints have one name only if they pin the same under one key. */
export function checkpointName(note: string): string {
  const { entries, root, signatures } = parseCheckpoint(note);
  return `${String(entries).padStart(12, '0')}-${root.slice(0, 16)}-${signatures[0]?.keyId}.txt`;
}
