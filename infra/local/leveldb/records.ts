/**
 * Reads LevelDB's record format, which its write-ahead logs and its manifest share. A file is a run of
 * 32 KB blocks, and a record is split into fragments so that none crosses from one block to the next.
 */
import { checksumOf } from './encoding.ts';

const BLOCK_BYTES = 32_768;

/** A checksum of four bytes, a length of two, and the fragment's type. The checksum covers the type and the data. */
const HEADER_BYTES = 7;
const [LENGTH_AT, TYPE_AT] = [4, 6];
const [WHOLE, FIRST, MIDDLE, LAST] = [1, 2, 3, 4];

/** A power cut can leave zeros where data was on its way. No record of ours has this many in a row. */
const UNWRITTEN = Buffer.alloc(16);

interface RecordFile {
  /** Every record before the first one that cannot be read. */
  records: { offset: number; data: Buffer }[];
  /** Where those records end. */
  readableBytes: number;
  /** What follows them: nothing, a last write that a crash cut short, or damage. */
  rest: 'none' | 'torn' | 'damaged';
}

export function readRecords(file: Buffer): RecordFile {
  const records: RecordFile['records'] = [];
  let fragments: Buffer[] = [];
  let readableBytes = 0;
  for (let offset = 0; offset < file.length; ) {
    const leftInBlock = BLOCK_BYTES - (offset % BLOCK_BYTES);
    if (leftInBlock < HEADER_BYTES) {
      offset += leftInBlock;
      continue;
    }
    const fragment = fragmentAt(file, offset, fragments.length === 0 ? [WHOLE, FIRST] : [MIDDLE, LAST]);
    if (!fragment) return { records, readableBytes, rest: isTornAt(file, offset) ? 'torn' : 'damaged' };
    fragments.push(fragment.data);
    offset += HEADER_BYTES + fragment.data.length;
    if (fragment.type === WHOLE || fragment.type === LAST) {
      records.push({ offset: readableBytes, data: Buffer.concat(fragments) });
      [fragments, readableBytes] = [[], offset];
    }
  }
  return { records, readableBytes, rest: readableBytes === file.length ? 'none' : 'torn' };
}

/** Null unless a complete fragment of one of these types starts here, and matches its checksum. */
function fragmentAt(file: Buffer, offset: number, types: number[]): { type: number; data: Buffer } | null {
  const type = file[offset + TYPE_AT];
  if (type === undefined || !types.includes(type)) return null;
  const end = declaredEnd(file, offset);
  if (end > file.length || !matchesChecksum(file, offset, end)) return null;
  return { type, data: file.subarray(offset + HEADER_BYTES, end) };
}

/** A crash can only leave the last record incomplete. One that is all there and wrong, or is not last, is damage. */
function isTornAt(file: Buffer, offset: number): boolean {
  if (offset + HEADER_BYTES > file.length) return true;
  for (let later = offset + 1; later < file.length; later++) {
    if (fragmentAt(file, later, [WHOLE, FIRST])) return false;
  }
  if (file.includes(UNWRITTEN, offset)) return true;
  const endOfBlock = offset - (offset % BLOCK_BYTES) + BLOCK_BYTES;
  const isOnlyLengthWrong = matchesChecksum(file, offset, Math.min(file.length, endOfBlock));
  return declaredEnd(file, offset) > file.length && !isOnlyLengthWrong;
}

function declaredEnd(file: Buffer, offset: number): number {
  return offset + HEADER_BYTES + file.readUInt16LE(offset + LENGTH_AT);
}

function matchesChecksum(file: Buffer, offset: number, end: number): boolean {
  return file.readUInt32LE(offset) === checksumOf(file.subarray(offset + TYPE_AT, end));
}
