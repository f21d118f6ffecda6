import { hmacWith } from './hash.ts';

/** Gives the first `count` values below `n` of one nonce's sequence. */
export type Draw = (nonce: number, n: number, count: number) => number[];

const WORD_RANGE = 2 ** 32;

/** A word is skipped about once in a billion, so a draw that runs out of these rounds is a bug. */
const MAX_ROUNDS = 1000;

/**
 * The commit-and-reveal scheme of public "provably fair" calculators. It depends on nothing but the
 * two seeds and the nonce, so a retry cannot roll again.
 */
export function seededDraw(serverSeed: string, clientSeed: string): Draw {
  const mac = hmacWith(serverSeed);
  return (nonce, n, count) => {
    const values: number[] = [];
    for (let round = 0; values.length < count; round++) {
      if (round === MAX_ROUNDS) throw new Error(`No ${count} values below ${n} in ${round} rounds.`);
      values.push(...valuesBelow(n, mac(`${clientSeed}:${nonce}:${round}`)));
    }
    return values.slice(0, count);
  };
}

/** Reads big-endian 32-bit words, and skips the few that would favour some values over others. */
export function valuesBelow(n: number, bytes: Uint8Array): number[] {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const values: number[] = [];
  for (let offset = 0; offset < bytes.length; offset += 4) {
    const scaled = words.getUint32(offset) * n;
    if (scaled % WORD_RANGE >= WORD_RANGE % n) values.push(Math.floor(scaled / WORD_RANGE));
  }
  return values;
}
