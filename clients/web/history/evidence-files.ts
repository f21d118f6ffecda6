/** Saves what the browser has kept as files that `verify` reads. Each function returns what to tell the person. */
import { counted } from '../../../domain/counted.ts';
import { knownKeys } from '../house/known-keys.ts';
import { keptReceipts } from '../house/receipts.ts';
import { download, fileStamp } from '../parts/download.ts';
import { verifiedCheckpoint } from './evidence.ts';

function save(kind: string, text: string, extension: 'txt' | 'json' = 'txt'): string {
  const name = `reel-ledger-${kind}-${fileStamp()}.${extension}`;
  download(name, extension === 'txt' ? 'text/plain' : 'application/json', [text]);
  return name;
}

export function saveSignedReceipts(stream: string | undefined): string {
  const lines = keptReceipts(stream).flatMap(({ signed }) => (signed ? `${signed.base64}\n` : []));
  if (lines.length === 0)
    return 'This browser has no signed receipts for this history yet. It keeps one for each action.';
  const name = save('receipts', lines.join(''));
  return `Saved ${counted(lines.length, 'signed receipt')} as ${name}, for reel-ledger verify --receipt.`;
}

export function saveUnsignedReceipts(stream: string | undefined): string {
  const receipts = keptReceipts(stream).flatMap(({ signed, ...plain }) => (signed ? [] : plain));
  const name = save('unsigned-receipts', JSON.stringify(receipts), 'json');
  return `Saved ${counted(receipts.length, 'unsigned receipt')} as ${name}, for reel-ledger verify --receipt.`;
}

export function saveKeys(): string {
  const lines = knownKeys().map(({ text }) => `${text}\n`);
  if (lines.length === 0) return 'The house has given this browser no key yet.';
  return `Saved ${counted(lines.length, 'key')} as ${save('keys', lines.join(''))}, for reel-ledger verify --key.`;
}

/** `latest` is from the check on show. If that failed, it is not the one kept, and the proof takes both. */
export function saveCheckpoints(latest: string | null): string {
  const notes = [...new Set([verifiedCheckpoint.read(), latest])].filter((note) => note !== null);
  if (notes.length === 0) return 'The house has given this browser no checkpoint yet.';
  const name = save('checkpoints', notes.join(''));
  return `Saved ${counted(notes.length, 'checkpoint')} as ${name}, for reel-ledger verify --checkpoint.`;
}
