/** What all of LevelDB's files have in common. */
import crc32c from 'crc-32/crc32c.js';

/** One write of a key. Of all the writes of a key, the one with the highest serial number counts. */
export interface Write {
  /** A character for each byte, so that keys compare as LevelDB sorts them. */
  key: string;
  serial: number;
  /** Null for a deletion. */
  value: Buffer | null;
}

/** The other type of write is a deletion. */
export const PUT = 1;

const CHECKSUM_MASK = 0xa282ead8;

/** CRC-32C, rotated and offset as LevelDB stores it. */
export function checksumOf(bytes: Uint8Array): number {
  const crc = crc32c.buf(bytes);
  return (((crc >>> 15) | (crc << 17)) + CHECKSUM_MASK) >>> 0;
}

/** Reads fields in order. Throws a `RangeError` past the end. */
export class FieldReader {
  private offset = 0;

  constructor(private readonly source: Buffer) {}

  get hasMore(): boolean {
    return this.offset < this.source.length;
  }

  varint(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.source.readUInt8(this.offset++);
      value += (byte % 128) * scale;
      if (byte < 128) return value;
    }
  }

  /** By default, as many as the next number says. */
  bytes(length = this.varint()): Buffer {
    this.offset += length;
    return this.source.subarray(this.offset - length, this.offset);
  }
}
