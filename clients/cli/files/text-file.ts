/** Reads the small files that people supply (names, rules, receipts), however their editor saved them. */
import { createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { textDecoder } from '../../../domain/text-decoder.ts';
import { BadInput, cannot } from '../failure.ts';

const MAX_MEGABYTES = 2;
const MAX_BYTES = MAX_MEGABYTES * 2 ** 20;

/** A file's bytes as they come. Opening `/dev/stdin` fails where a parent process made it a socket. */
export async function* bytesOf(path: string): AsyncGenerator<Buffer> {
  try {
    yield* isStandardInput(path) ? process.stdin : createReadStream(path);
  } catch (error) {
    throw cannot('read', path)(error);
  }
}

export function isStandardInput(path: string): boolean {
  return path === '-' || path === '/dev/stdin';
}

/** In order, and without the files that an operating system leaves there. */
export async function namesInFolder(path: string): Promise<string[]> {
  const names = await readdir(path).catch(cannot('read', path));
  return names.filter((name) => !/^(\.|Thumbs\.db$|desktop\.ini$)/.test(name)).sort();
}

/** What to call the file at the start of a sentence. */
export function nameOf(path: string): string {
  return isStandardInput(path) ? 'Standard input' : path;
}

export async function readTextFile(path: string): Promise<string> {
  return decodeText(await readSmallFile(path), path);
}

export async function readSmallFile(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of bytesOf(path)) {
    length += chunk.length;
    if (length > MAX_BYTES) throw new BadInput(`${nameOf(path)} is too large: the limit is ${MAX_MEGABYTES} MB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}

/** Zip (as in .xlsx, .docx and .numbers), the older Office files, PDF, gzip, and what TextEdit saves by default. */
const DOCUMENT_STARTS = ['PK\x03\x04', '\xd0\xcf\x11\xe0', '%PDF', '\x1f\x8b', '{\\rtf'];

interface Decoding {
  encoding?: string | undefined;
  /** The sentence that says what to do about a file that is refused. `example` is an encoding that it may be in. */
  advise?: (example: string) => string;
}

/**
 * The text, with every line end as `\n`. No encoding is guessed at: a short file has too few accents to tell by, and a
 * misread name stays in the history for good.
 */
export function decodeText(bytes: Buffer, path: string, { encoding, advise }: Decoding = {}): string {
  const refusal = (fault: string, example = 'windows-1252') =>
    new BadInput(`${nameOf(path)} ${fault}. ${advise?.(example) ?? 'Save it as plain text, in UTF-8.'}`);
  if (DOCUMENT_STARTS.some((start) => bytes.toString('latin1', 0, 8).startsWith(start))) {
    throw new BadInput(`${nameOf(path)} is not plain text. Save it as text, in UTF-8.`);
  }
  const decoder = textDecoder(bytes, encoding);
  let text: string;
  try {
    // Streaming, because some releases of Node otherwise read Windows-1252 as Latin-1.
    text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    throw refusal(`is not ${decoder.encoding.toUpperCase()} text`);
  }
  if (text.includes('\0')) throw refusal('is not plain text, or is UTF-16 without a byte-order mark', 'utf-16le');
  // Byte-order marks in the middle come from joining files, and old DOS programs end a file with Ctrl-Z.
  return text
    .replaceAll('\uFEFF', '')
    .replaceAll('\x1a', '')
    .replace(/\r{0,2}\n|[\r\u0085\u2028\u2029]/g, '\n');
}
