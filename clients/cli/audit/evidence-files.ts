/** Reads the keys, checkpoints and receipts that an auditor brings: typed out, in files, or in folders of files. */
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import pMap from 'p-map';
import { Receipt } from '../../../domain/core/commit.ts';
import { parseKey, UnreadableNote } from '../../../domain/core/signed-note.ts';
import { parseCheckpoint, parseSignedReceipt } from '../../../domain/signatures/statements.ts';
import { BadInput, cannot } from '../failure.ts';
import { parseJson } from '../files/json-text.ts';
import { isStandardInput, namesInFolder, readTextFile } from '../files/text-file.ts';
import { warn } from '../terminal.ts';

/** A key, or a file with one on each line or with the answer of `GET /keys`. */
export function keysIn(...given: string[]): Promise<string[]> {
  const isInline = (typed: string) => /\+[0-9a-f]{8}\+/.test(typed);
  return read(given, isInline, 'key', (text, source) => {
    const listed: unknown = isJson(text) ? Object(parseJson(text, source)).keys : linesOf(text);
    const keys = Array.isArray(listed) ? listed.map(String) : [];
    for (const key of keys) parseKey(key);
    return keys;
  });
}

export function checkpointsIn(...given: string[]): Promise<string[]> {
  const isInline = (typed: string) => typed.includes('\n');
  return read(given, isInline, 'checkpoint', (text) => notesIn(text, parseCheckpoint));
}

/**
 * Signed notes, their base64, the headers of answers as `curl -i` prints them, or JSON. That is a receipt or a whole
 * answer of the API, or several, in a list or one on each line.
 */
export function receiptsIn(...given: string[]): Promise<(Receipt | string)[]> {
  const isInline = (typed: string) =>
    isJson(typed) ? !/\.\w+$/.test(typed) : /\n|^(signed-receipt:\s*)?[\w+/]{200,}=*\s*$/i.test(typed);
  return read<Receipt | string>(given, isInline, 'receipt', (text, source) => {
    const signed = (notes: string) => notesIn(notes, parseSignedReceipt);
    if (text.startsWith('HTTP/')) return signed(text.match(/(?<=^signed-receipt:).*/gim)?.join('\n') ?? '');
    return isJson(text) ? plainReceiptsIn(text, source) : signed(text.replace(/^signed-receipt: */gim, ''));
  });
}

/** On any line, so that JSON below a comment gets the message that names the comment. No line of a note starts so. */
const isJson = (text: string) => /^\s*[{[]/m.test(text);

/** Each of `given` is either the text itself, or the path of a file or a folder. */
async function read<Item>(
  given: string[],
  isInline: (typed: string) => boolean,
  kind: string,
  itemsIn: (text: string, source: string) => Item[],
): Promise<Item[]> {
  function parse(text: string, source: string): Item[] {
    try {
      if (/^```/m.test(text)) throw new UnreadableNote('It still has the ``` lines of Markdown. Delete them.');
      return itemsIn(withDashesRestored(text.trim(), source), source);
    } catch (error) {
      throw error instanceof UnreadableNote ? new BadInput(`${source} cannot be used. ${error.message}`) : error;
    }
  }
  const parseFile = async (path: string) => parse(await readTextFile(path), path);
  const lists = await pMap(given, async (typed) => {
    const items = isInline(typed)
      ? parse(typed, `The ${kind}`)
      : (await pMap(await filesAt(typed), parseFile, { concurrency: 1 })).flat();
    if (items.length === 0) throw new BadInput(`${isInline(typed) ? `The ${kind}` : typed} holds no ${kind}.`);
    return items;
  });
  return lists.flat();
}

/** What is left of the long dash before a signature, once its three bytes have been read in another encoding. */
const GARBLED_DASH = /^(?![—–] )[?\P{ASCII}]{1,3} ?(?=\S+ [\w+/]{91}= *$)/gmu;

/** An old checkpoint cannot be fetched again. The dash is not among what is signed, so putting it back hides nothing. */
function withDashesRestored(text: string, source: string): string {
  const restored = text.replace(GARBLED_DASH, '— ');
  if (restored !== text) {
    const warning = `${source} has a garbled dash before its signature, as ">" in Windows PowerShell leaves it. It was read all the same. Next time, save it with --out.`;
    warn(warning);
  }
  return restored;
}

/** A file, or all the files under a folder. */
async function filesAt(path: string): Promise<string[]> {
  if (isStandardInput(path) || !(await stat(path).catch(cannot('read', path))).isDirectory()) return [path];
  return (await pMap(await namesInFolder(path), (name) => filesAt(join(path, name)))).flat();
}

const linesOf = (text: string) => text.split('\n').flatMap((line) => line.trim() || []);

/**
 * Notes one after another, or their base64 one on each line. An editor may have added blank lines and spaces, so all
 * are dropped, and the one blank line that a note has, before its signatures, is put back.
 */
function notesIn(text: string, check: (note: string) => unknown): string[] {
  const lines = linesOf(text);
  const isBase64 = lines.every((line) => /^[\w+/]{100,}=*$/.test(line));
  const notes = isBase64
    ? lines
    : lines
        .join('\n')
        .split(/(?<=^— .*)\n(?!— )/m)
        .map((note) => `${note.replace(/^[—–-] /m, '\n— ')}\n`);
  for (const note of notes) check(note);
  return notes;
}

function plainReceiptsIn(text: string, source: string): Receipt[] {
  const lines = linesOf(text);
  const isOneALine = lines.length > 1 && lines.every((line) => /^\{.*\}$/.test(line));
  const values = (isOneALine ? lines : [text]).flatMap((json) => parseJson(json, source));
  return values.map((value, index) => {
    const receipt = Receipt.safeParse(Object(value).receipt ?? value).data;
    // A mistyped stream is in no export, and the house would be blamed for losing it.
    if (receipt && /^[a-z][\w-]*$/.test(receipt.stream)) return receipt;
    const which =
      values.length > 1 ? `Entry ${index + 1} of ${source === 'The receipt' ? 'the receipts' : source}` : source;
    throw new BadInput(
      receipt
        ? `${which} names the stream ${JSON.stringify(receipt.stream)}, which no house has. Copy the receipt exactly.`
        : `${which} must be a receipt, with a stream, a version and a hash of 64 lower-case hex digits, or an answer that holds one.`,
    );
  });
}
