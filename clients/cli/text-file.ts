/** Reads the small files that people supply (names, rules, receipts), however their editor saved them. */
import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { BadInput, fileFailure } from './failure.ts';

const MAX_MEGABYTES = 2;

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
    if (length > MAX_MEGABYTES * 2 ** 20) throw new BadInput(`${path} is too large: the limit is ${MAX_MEGABYTES} MB.`);
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks), encoding);
}

/** Zip (as in .xlsx, .docx and .numbers), the older Office files, PDF, gzip, and what TextEdit saves by default. */
const DOCUMENT_STARTS = ['PK\x03\x04', '\xd0\xcf\x11\xe0', '%PDF', '\x1f\x8b', '{\\rtf'];

export function decodeText(bytes: Buffer, encoding?: string): Decoded {
  const notText = new BadInput('The file is not plain text. Save it as text or CSV, in UTF-8.');
  if (DOCUMENT_STARTS.some((start) => bytes.toString('latin1', 0, 8).startsWith(start))) throw notText;

  const certain = encoding ?? unicodeEncodingOf(bytes);
  const used = certain ?? legacyEncodingOf(bytes);
  // Marks inside come from joining files, and old DOS programs end a file with Ctrl-Z.
  const text = decode(bytes, used).replaceAll('\uFEFF', '').replaceAll('\x1a', '');
  if (text.includes('\0')) throw notText;
  return { text: text.replace(/\r{0,2}\n|[\r\u0085\u2028\u2029]/g, '\n'), guessed: certain ? null : used };
}

function decode(bytes: Buffer, encoding: string): string {
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    // Streaming, because some releases of Node otherwise read Windows-1252 as Latin-1.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    throw new BadInput(`The file is not valid ${encoding} text. Save it again, in UTF-8.`);
  }
}

function unicodeEncodingOf(bytes: Buffer): string | null {
  const mark = bytes.toString('hex', 0, 2);
  // Without a mark, only a zero beside most characters shows UTF-16. A stray one does not.
  const isMostlyZero = (side: number) =>
    bytes.filter((byte, at) => byte === 0 && at % 2 === side).length > bytes.length / 4;
  if (mark === 'fffe' || (mark !== 'feff' && isMostlyZero(1))) return 'utf-16le';
  if (mark === 'feff' || isMostlyZero(0)) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : null;
}

/** What a wrong guess leaves in Western words: a sign, a capital after a small letter, or a run of accents. */
const MISREAD = /[^\p{ASCII}\p{L}\p{Zs}‘’“”–—€£]|\p{Ll}(?=\P{ASCII})\p{Lu}|(?:(?=\P{ASCII})\p{L}){4}/gu;

/** Excel saves in one of these two. Where both read well, lines that end in a bare CR give a Mac away. */
function legacyEncodingOf(bytes: Buffer): string {
  const lines = bytes.toString('latin1').split(/[\r\n]/);
  const isPartlyUtf8 = lines.some((line) => /\P{ASCII}/u.test(line) && isUtf8(Buffer.from(line, 'latin1')));
  const isFromMac = bytes.includes('\r') && !bytes.includes('\n');
  const candidates = isFromMac ? ['macintosh', 'windows-1252'] : ['windows-1252', 'macintosh'];
  const misreadings = candidates.map((encoding) => decode(bytes, encoding).match(MISREAD)?.length ?? 0);
  const fewest = Math.min(...misreadings);
  const accentedLines = lines.filter((line) => /\P{ASCII}/u.test(line)).length;
  const best = candidates[misreadings.indexOf(fewest)];
  if (best && !isPartlyUtf8 && fewest <= Math.max(1, accentedLines / 4)) return best;
  throw new BadInput('The file is not UTF-8 throughout, and its encoding is unclear. Save it again, in UTF-8.');
}
