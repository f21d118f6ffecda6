/** Reads a LevelDB table file: writes in the order of their keys, in blocks that each have a checksum. */
import snappy from 'snappyjs';
import { unlessThrown } from '../../../domain/unless-thrown.ts';
import { checksumOf, FieldReader, PUT, type Write } from './encoding.ts';

/** The footer says where the two index blocks are, and ends with a fixed mark. */
const FOOTER_BYTES = 48;
const END_MARK = Buffer.from('57fb808b247547db', 'hex');
const COMPRESSED = 1;

/** A key in a table ends with the type of its write, and then seven bytes of serial number. */
const KEY_SUFFIX_BYTES = 8;

/** A block's bytes, and after them one more that says how they are compressed. */
type Block = Buffer;

export function isTableIntact(file: Buffer): boolean {
  const hasEndMark = file.subarray(-END_MARK.length).equals(END_MARK);
  return hasEndMark && unlessThrown(RangeError, () => dataBlocksIn(file)) !== null;
}

export function* writesInTable(file: Buffer): Generator<Write> {
  for (const block of dataBlocksIn(file)) {
    for (const [key, value] of entriesIn(block)) {
      const end = key.length - KEY_SUFFIX_BYTES;
      const serial = Number(key.readBigUInt64LE(end) >> 8n);
      yield { key: key.toString('latin1', 0, end), serial, value: key[end] === PUT ? value : null };
    }
  }
}

/** Throws a `RangeError` unless every block is there intact. */
function dataBlocksIn(file: Buffer): Block[] {
  const footer = new FieldReader(file.subarray(-FOOTER_BYTES));
  const listedIn = (index: Block) => [...entriesIn(index)].map(([, place]) => blockAt(file, new FieldReader(place)));
  // The first index lists the filter blocks, which only speed LevelDB's own searches up.
  listedIn(blockAt(file, footer));
  return listedIn(blockAt(file, footer));
}

/** The block whose offset and size come next in `fields`. Its checksum follows it. */
function blockAt(file: Buffer, fields: FieldReader): Block {
  const start = fields.varint();
  const block = file.subarray(start, start + fields.varint() + 1);
  if (file.readUInt32LE(start + block.length) !== checksumOf(block)) throw new RangeError('Wrong checksum');
  return block;
}

function* entriesIn(block: Block): Generator<[key: Buffer, value: Buffer]> {
  const data = block.at(-1) === COMPRESSED ? snappy.uncompress(block.subarray(0, -1)) : block.subarray(0, -1);
  // The entries are followed by a list of four-byte offsets, and then by the length of that list.
  const fields = new FieldReader(data.subarray(0, -4 * (data.readUInt32LE(data.length - 4) + 1)));
  for (let key = Buffer.alloc(0); fields.hasMore; ) {
    // Each key leaves out the bytes that it shares with the one before.
    const [shared, own, valueBytes] = [fields.varint(), fields.varint(), fields.varint()];
    key = Buffer.concat([key.subarray(0, shared), fields.bytes(own)]);
    yield [key, fields.bytes(valueBytes)];
  }
}
