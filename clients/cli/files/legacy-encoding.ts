/**
 * Chooses between the two encodings in which Excel saves plain CSV. No library serves here: detectors go by the
 * statistics of prose, and a short list of names has too few accents for that, so they often refuse or misread it.
 */
import { isUtf8 } from 'node:buffer';

/** What a wrong guess leaves in Western words: a sign, a capital after a small letter, or a run of accents. */
const MISREAD = /[^\p{ASCII}\p{L}\p{Zs}‘’“”–—€£]|\p{Ll}(?=\P{ASCII})\p{Lu}|(?:(?=\P{ASCII})\p{L}){4}/gu;

/** Null if neither reads well, or if part of the file is UTF-8. Where both read well, bare CR line ends mean a Mac. */
export function legacyEncodingOf(bytes: Buffer, decode: (bytes: Buffer, encoding: string) => string): string | null {
  const lines = bytes.toString('latin1').split(/[\r\n]/);
  const accentedLines = lines.filter((line) => /\P{ASCII}/u.test(line));
  if (accentedLines.some((line) => isUtf8(Buffer.from(line, 'latin1')))) return null;

  const isFromMac = bytes.includes('\r') && !bytes.includes('\n');
  const candidates = isFromMac ? ['macintosh', 'windows-1252'] : ['windows-1252', 'macintosh'];
  const misreadings = candidates.map((encoding) => decode(bytes, encoding).match(MISREAD)?.length ?? 0);
  const fewest = Math.min(...misreadings);
  return fewest <= Math.max(1, accentedLines.length / 4) ? (candidates[misreadings.indexOf(fewest)] ?? null) : null;
}
