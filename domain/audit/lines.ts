/** Turns a file's bytes into lines, however an editor or Windows saved them. */
import { textDecoder } from '../text-decoder.ts';
import { unlessThrown } from '../unless-thrown.ts';

/** Opens the file from its start. It is called more than once, so that nothing need be kept in memory. */
export type ExportFile = () => AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The file cannot be judged at all, which is different from having a fault. */
export class UnreadableExport extends Error {
  override name = 'UnreadableExport';
}

export interface Line {
  number: number;
  text: string;
  /** In an archive, the name of its file. */
  file: string | undefined;
}

export const placeOf = ({ number, file }: Omit<Line, 'text'>) => `Line ${number}${file ? ` of ${file}` : ''}`;

/** The longest commit, and a line of heads, are about 130 KB. */
const MAX_LINE_CHARACTERS = 1_000_000;

/** Bounds the text held at once, even if the whole file arrives as one chunk. */
const PIECE_BYTES = 64 * 1024;

/** Some tens at a time. Blank lines are counted and passed over. */
export async function* linesOf(open: ExportFile, file?: string): AsyncGenerator<Line[]> {
  let number = 0;
  let rest = '';
  const numbered = (texts: string[]) =>
    texts.map((text) => ({ number: ++number, text: text.trim(), file })).filter(({ text }) => text !== '');

  for await (const piece of decode(open, file ?? 'The file')) {
    // A CR at the very end waits for the next piece, which may start with its LF.
    const text = rest + piece;
    const texts = text.split(text.includes('\r') ? /\r\n|\n|\r(?!$)/ : '\n');
    rest = texts.pop() ?? '';
    yield numbered(texts);
    if (rest.length > MAX_LINE_CHARACTERS) {
      const place = placeOf({ number: number + 1, file });
      throw new UnreadableExport(`${place} is over ${MAX_LINE_CHARACTERS} characters long: this is not an export.`);
    }
  }
  yield numbered([rest]);
}

async function* decode(open: ExportFile, name: string): AsyncGenerator<string> {
  const notText = `${name} is not UTF-8 text, nor UTF-16 with a byte-order mark. If it is compressed, unpack it; if an editor saved it, save it as UTF-8.`;
  const orThrow = (why: string, text: () => string) => {
    const decoded = unlessThrown(TypeError, text);
    if (decoded === null) throw new UnreadableExport(why);
    return decoded;
  };
  let decoder: TextDecoder | undefined;
  let opening: number[] = [];
  for await (let chunk of open()) {
    if (!decoder) {
      if (opening.length > 0) chunk = Uint8Array.from([...opening, ...chunk]);
      opening = chunk.length < 2 ? [...chunk] : [];
      if (chunk.length < 2) continue;
      // UTF-16 without a byte-order mark would pass for UTF-8, and be blamed for not being an export.
      if (chunk.subarray(0, 2).includes(0)) throw new UnreadableExport(notText);
      decoder = textDecoder(chunk);
    }
    for (let start = 0; start < chunk.length; start += PIECE_BYTES) {
      yield orThrow(notText, () => decoder?.decode(chunk.subarray(start, start + PIECE_BYTES), { stream: true }) ?? '');
    }
  }
  const cutOff = `${name} is cut off in the middle of a character. Export it again.`;
  yield orThrow(cutOff, () => decoder?.decode() ?? String.fromCharCode(...opening));
}
