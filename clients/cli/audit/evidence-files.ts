/** Reads the keys, checkpoints and receipts that an auditor brings: typed out, in files, or in folders of files. */
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { Receipt } from '../../../domain/core/commit.ts';
import { parseKey, UnreadableNote } from '../../../domain/core/signed-note.ts';
import { parseCheckpoint, parseSignedReceipt } from '../../../domain/signatures/statements.ts';
import { BadInput, fileFailure } from '../failure.ts';
import { parseJson } from '../files/json-text.ts';
import { isStandardInput, isSystemFile, readTextFile } from '../files/text-file.ts';
import { toStderr } from '../terminal.ts';
import { repeatable } from '../usage.ts';

export function withKeys(command: Command): Command {
  const help = 'a key that "keys" printed, or a file or folder of them; every signature must be by one of these';
  return command.option('--key <key>', help, repeatable);
}

/** A key, or a file with one on each line or with the answer of `GET /keys`. */
export function keysIn(given: string): Promise<string[]> {
  return read(given, /\+[0-9a-f]{8}\+/.test(given), 'key', (text, source) => {
    const listed: unknown = isJson(text) ? Object(parseJson(text, source)).keys : linesOf(text);
    const keys = Array.isArray(listed) ? listed.map(String) : [];
    for (const key of keys) parseKey(key);
    return keys;
  });
}

export function checkpointsIn(given: string): Promise<string[]> {
  return read(given, given.includes('\n'), 'checkpoint', (text) => notesIn(text, parseCheckpoint));
}

/**
 * Signed notes, their base64, the headers of answers as `curl -i` prints them, or JSON. That is a receipt or a whole
 * answer of the API, or several, in a list or one on each line.
 */
export function receiptsIn(given: string): Promise<(Receipt | string)[]> {
  const isInline = isJson(given) ? !/\.\w+$/.test(given) : /\n|^(signed-receipt:\s*)?[\w+/]{200,}=*\s*$/i.test(given);
  return read<Receipt | string>(given, isInline, 'receipt', (text, source) => {
    const signed = (notes: string) => notesIn(notes, parseSignedReceipt);
    if (text.startsWith('HTTP/')) return signed(text.match(/(?<=^signed-receipt:).*/gim)?.join('\n') ?? '');
    return isJson(text) ? plainReceiptsIn(text, source) : signed(text.replace(/^signed-receipt: */gim, ''));
  });
}

/** On any line, so that JSON below a comment gets the message that names the comment. No line of a note starts so. */
const isJson = (text: string) => /^\s*[{[]/m.test(text);

async function read<Item>(
  given: string,
  isInline: boolean,
  kind: string,
  itemsIn: (text: string, source: string) => Item[],
): Promise<Item[]> {
  const lists: Item[][] = [];
  for (const path of isInline ? [null] : await filesAt(given)) {
    const source = path ?? `The ${kind}`;
    try {
      const text = path === null ? given : await readTextFile(path);
      if (/^```/m.test(text)) throw new UnreadableNote('It still has the ``` lines of Markdown. Delete them.');
      lists.push(itemsIn(withDashesRestored(text.trim(), source), source));
    } catch (error) {
      throw error instanceof UnreadableNote ? new BadInput(`${source} cannot be used. ${error.message}`) : error;
    }
  }
  const items = lists.flat();
  if (items.length === 0) throw new BadInput(`${isInline ? `The ${kind}` : given} holds no ${kind}.`);
  return items;
}

/** What is left of the long dash before a signature, once its three bytes have been read in another encoding. */
const GARBLED_DASH = /^(?![—–] )[?\P{ASCII}]{1,3} ?(?=\S+ [\w+/]{91}= *$)/gmu;

/** An old checkpoint cannot be fetched again. The dash is not among what is signed, so putting it back hides nothing. */
function withDashesRestored(text: string, source: string): string {
  const restored = text.replace(GARBLED_DASH, '— ');
  if (restored !== text) {
    const warning = `${source} has a garbled dash before its signature, as ">" in Windows PowerShell leaves it. It was read all the same. Next time, save it with --out.`;
    toStderr(warning, 'yellow');
  }
  return restored;
}

/** A file, or all the files under a folder, except those that an operating system leaves there. */
async function filesAt(path: string): Promise<string[]> {
  try {
    if (isStandardInput(path) || !(await stat(path)).isDirectory()) return [path];
    const names = (await readdir(path)).filter((name) => !isSystemFile(name)).sort();
    return (await Promise.all(names.map((name) => filesAt(join(path, name))))).flat();
  } catch (error) {
    throw fileFailure('read', path, error);
  }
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
