/** Reads an export or an archive. A commit is handed over as text, since parsing takes most of the time. */
import type { ArchiveFile } from '../archive/files.ts';
import { unlessThrown } from '../unless-thrown.ts';
import { type Heads, HeadsLine, isInExportOf } from './export-format.ts';
import { type ExportFile, type Line, linesOf, placeOf, UnreadableExport } from './lines.ts';

/** An export, or the files of a whole archive in order. */
export type History = ExportFile | ArchiveFile[];

export interface CommitLine extends Line {
  stream: string;
}

/** A line that names a stream. Nothing else about it is checked yet. */
export interface UnverifiedCommit {
  stream: string;
  [field: string]: unknown;
}

interface Reader {
  onCommit?(line: CommitLine): void;
  /** Without it, the journal is passed over. */
  onJournalEntry?: ((entry: unknown) => void) | undefined;
  /** Is awaited every few lines, so that a reader can hold the reading back. */
  pause?(): Promise<void>;
}

/** How a commit starts as we write it. Any other line is parsed to tell what it is. */
const COMMIT_START = /^\{"format":\d+,"stream":"([\w-]+)"/;

/** Gives what an export's closing lines say. An archive has none. */
export async function readHistory(history: History, { onCommit, onJournalEntry, pause }: Reader) {
  const heads: Heads = new Map();
  let player = null as string | null;
  let state = 'empty' as 'empty' | 'open' | 'ended';

  function take(line: Line) {
    if (state === 'ended') throw new UnreadableExport(`${placeOf(line)} comes after the export's closing line.`);
    const isFirst = state === 'empty';
    state = 'open';
    const stream = COMMIT_START.exec(line.text)?.[1];
    if (stream) return onCommit?.(Object.assign(line, { stream }));
    if (!onJournalEntry && line.text.startsWith('{"journal":')) return;

    const value = parseLine(line, isFirst);
    // Tested first, so that a line which one reading skips as a journal entry cannot be a commit to another reading.
    if ('journal' in value) {
      // With other fields it is malformed, since an SQL engine would take them for a commit's.
      return onJournalEntry?.(
        Object.keys(value).every((key) => /^(journal|archive)$/.test(key)) ? value.journal : value,
      );
    }
    if (typeof value.stream === 'string') return onCommit?.({ ...line, stream: value.stream });
    if ('backup' in value)
      throw new UnreadableExport('This is a backup, not an export. Restore it, then export that house.');
    const closing = !line.file && HeadsLine.safeParse(value).data;
    if (!closing)
      throw new UnreadableExport(
        `${placeOf(line)} is neither a commit nor a list of heads: this is not a whole export.`,
      );
    for (const [stream, head] of Object.entries(closing.heads)) heads.set(stream, head);
    player = closing.player ?? null;
    if (closing.end) state = 'ended';
  }

  for (const { name, open } of Array.isArray(history) ? history : [{ name: undefined, open: history }]) {
    for await (const lines of linesOf(open, name)) {
      for (const line of lines) take(line);
      await pause?.();
    }
  }

  if (state === 'empty') throw new UnreadableExport('The file is empty.');
  if (state === 'open' && !Array.isArray(history))
    throw new UnreadableExport('The file is cut off: its closing line is missing. Export it again.');
  // One player's export is not checked against the prize book, so a file with other streams may not claim to be one.
  const isOnePlayers = [...heads.keys()].every((stream) => player !== null && isInExportOf(player, stream));
  return { heads, player: isOnePlayers ? player : null };
}

export function commitIn(line: CommitLine): UnverifiedCommit {
  const value = parseLine(line, false);
  if (value.stream === line.stream) return value as UnverifiedCommit;
  throw new UnreadableExport(`${placeOf(line)} names two streams: the file was changed.`);
}

/** Hands over each commit, parsed. */
export function readCommits(history: History, onCommit: (commit: UnverifiedCommit) => void) {
  return readHistory(history, { onCommit: (line) => onCommit(commitIn(line)) });
}

function parseLine(line: Line, isFirst: boolean): Record<string, unknown> {
  const value: unknown = unlessThrown(SyntaxError, () => JSON.parse(line.text));
  if (typeof value === 'object' && value !== null) return value as Record<string, unknown>;
  const cause = isFirst ? 'this is not an export, which has one commit a line' : 'the file is cut off or damaged';
  throw new UnreadableExport(`${placeOf(line)} is not a JSON object: ${cause}.`);
}
