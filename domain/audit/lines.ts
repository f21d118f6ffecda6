/** Turns a file's bytes into lines, however an editor or Windows saved them. */
import { textDecoder } from '../text-decoder.ts';

/** Opens the file from its start. It is called more than once, so that nothing need be kept in memory. */
export type ExportFile = () => AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The file cannot be judged at all, which is different from having a fault. */
export class UnreadableExport extends Error {
  override name = 'UnreadableExport';
}

export interface Line {
  number: number;
  text: string;
}

/** The longest commit, and a line of heads, are about 130 KB. */
const MAX_LINE_CHARACTERS = 1_000_000;

/** Bounds the text held at once, even if the whole file arrives as one chunk. */
const PIECE_BYTES = 64 * 1024;

const NOT_TEXT =
  'The file is not UTF-8 text, nor UTF-16 with a byte-order mark. If it is compressed, unpack it; if an editor saved it, save it as UTF-8.';

/** Blank lines are counted and passed over. */
export async function readLines(file: ExportFile, onLine: (line: Line) => void): Promise<void> {
  let number = 0;
  let rest = '';
  const take = (line: string) => {
    number++;
    const text = line.trim();
    if (text !== '') onLine({ number, text });
  };

  for await (const piece of decode(file)) {
    // A CR at the very end waits for the next piece, which may start with its LF.
    const text = rest + piece;
    const lines = text.split(text.includes('\r') ? /\r\n|\n|\r(?!$)/ : '\n');
    rest = lines.pop() ?? '';
    for (const line of lines) take(line);
    if (rest.length > MAX_LINE_CHARACTERS) {
      throw new UnreadableExport(
        `Line ${number + 1} is over ${MAX_LINE_CHARACTERS} characters long: this is not an export.`,
      );
    }
  }
  take(rest);
}

async function* decode(file: ExportFile): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let opening: number[] = [];
  for await (let chunk of file()) {
    if (!decoder) {
      if (opening.length > 0) chunk = Uint8Array.from([...opening, ...chunk]);
      opening = chunk.length < 2 ? [...chunk] : [];
      if (chunk.length < 2) continue;
      // UTF-16 without a byte-order mark would pass for UTF-8, and be blamed for not being an export.
      if (chunk.subarray(0, 2).includes(0)) throw new UnreadableExport(NOT_TEXT);
      decoder = textDecoder(chunk);
    }
    for (let start = 0; start < chunk.length; start += PIECE_BYTES) {
      yield decodePiece(decoder, chunk.subarray(start, start + PIECE_BYTES));
    }
  }
  yield decoder ? decodePiece(decoder) : String.fromCharCode(...opening);
}

function decodePiece(decoder: TextDecoder, bytes?: Uint8Array): string {
  try {
    return decoder.decode(bytes, { stream: bytes !== undefined });
  } catch {
    throw new UnreadableExport(bytes ? NOT_TEXT : 'The file is cut off in the middle of a character. Export it again.');
  }
}
