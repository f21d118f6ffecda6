/** Reads the small files that people supply (names, rules, receipts), however their editor saved them. */
import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { unicodeDecoder } from '../../../domain/unicode-decoder.ts';
import { BadInput, fileFailure } from '../failure.ts';
import { toStderr } from '../terminal.ts';
import { legacyEncodingOf } from './legacy-encoding.ts';

const MAX_MEGABYTES = 2;
const MAX_BYTES = MAX_MEGABYTES * 2 ** 20;
const MAX_SHOWN_WORDS = 10;

/** A file's bytes as they come. Opening `/dev/stdin` fails where a parent process made it a socket. */
export async function* bytesOf(path: string): AsyncGenerator<Buffer> {
  try {
    yield* isStandardInput(path) ? process.stdin : createReadStream(path);
  } catch (error) {
    throw fileFailure('read', path, error);
  }
}

export function isStandardInput(path: string): boolean {
  return path === '-' || path === '/dev/stdin';
}

export interface Decoded {
  /** With every line end as `\n`. */
  text: string;
  /** The encoding, if the file did not make it certain. */
  guessed: string | null;
}

export async function readTextFile(path: string, encoding?: string): Promise<Decoded> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of bytesOf(path)) {
    length += chunk.length;
    if (length > MAX_BYTES) throw new BadInput(`${path} is too large: the limit is ${MAX_MEGABYTES} MB.`);
    chunks.push(chunk);
  }
  const decoded = decodeText(Buffer.concat(chunks), encoding);
  if (decoded.guessed) toStderr(guessNote(decoded), 'yellow');
  return decoded;
}

/** A guess can be wrong, so the words that depend on it are shown as they were read. */
function guessNote({ text, guessed }: Decoded): string {
  const words = [...new Set(text.split(/[\s,;"]+/).filter((word) => /\P{ASCII}/u.test(word)))];
  const shown = words.slice(0, MAX_SHOWN_WORDS).map((word) => word.slice(0, 40));
  return `The file is not Unicode, and was read as ${guessed}. Check these spellings: ${shown.join(', ')}`;
}

/** Zip (as in .xlsx, .docx and .numbers), the older Office files, PDF, gzip, and what TextEdit saves by default. */
const DOCUMENT_STARTS = ['PK\x03\x04', '\xd0\xcf\x11\xe0', '%PDF', '\x1f\x8b', '{\\rtf'];

export function decodeText(bytes: Buffer, encoding?: string): Decoded {
  const notText = new BadInput('The file is not plain text. Save it as text or CSV, in UTF-8.');
  if (DOCUMENT_STARTS.some((start) => bytes.toString('latin1', 0, 8).startsWith(start))) throw notText;

  const unicode = unicodeDecoder(bytes).encoding;
  const guessed = encoding || unicode !== 'utf-8' || isUtf8(bytes) ? null : legacyEncodingOf(bytes, decode);
  const used = encoding ?? guessed ?? unicode;
  // Byte-order marks in the middle come from joining files, and old DOS programs end a file with Ctrl-Z.
  const text = decode(bytes, used).replaceAll('\uFEFF', '').replaceAll('\x1a', '');
  if (text.includes('\0')) throw notText;
  return { text: text.replace(/\r{0,2}\n|[\r\u0085\u2028\u2029]/g, '\n'), guessed };
}

function decode(bytes: Buffer, encoding: string): string {
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    // Streaming, because some releases of Node otherwise read Windows-1252 as Latin-1.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    throw new BadInput(`The file is not valid ${encoding} text, and its encoding is unclear. Save it again, in UTF-8.`);
  }
}
