/** Puts an archive's files in order by their first lines, and finds any that is missing, doubled or misplaced. */

import * as z from 'zod';
import { type ExportFile, linesOf, UnreadableExport } from '../audit/lines.ts';
import { DAY_MS } from '../calendar.ts';
import { JournalEntry } from '../core/journal.ts';
import { counted } from '../counted.ts';
import { unlessThrown } from '../unless-thrown.ts';
import { ARCHIVE_FORMAT, EMPTY_JOURNAL, FileEnd, fileName } from './format.ts';

interface FoundFile {
  /** Its path within the archive, with a forward slash. */
  name: string;
  /** Gives its bytes, gunzipped. */
  open: ExportFile;
}

export interface ArchiveFile extends FoundFile, FileEnd {
  /** The index of its first entry. */
  first: number;
}

const FirstLine = z.object({ journal: JournalEntry, archive: FileEnd });

export async function readFileStart(file: FoundFile): Promise<ArchiveFile> {
  const { name } = file;
  const text = await firstLineOf(file);
  const value = unlessThrown(SyntaxError, () => JSON.parse(text));
  if (value?.archive?.format > ARCHIVE_FORMAT)
    throw new UnreadableExport(`A newer release of Reel Ledger wrote ${name}, and is needed to read it.`);
  const { journal, archive } = FirstLine.safeParse(value).data ?? {};
  if (!journal || !archive || archive.entries <= journal.index)
    throw new UnreadableExport(
      `${name} does not start as an archive's file does: it was changed, or is something else.`,
    );
  if (name !== fileName(journal))
    throw new UnreadableExport(`${name} is a copy of ${fileName(journal)}, or is that file under a wrong name.`);
  return { ...file, first: journal.index, entries: archive.entries, edge: archive.edge };
}

async function firstLineOf({ name, open }: FoundFile): Promise<string> {
  for await (const [line] of linesOf(open, name)) if (line) return line.text;
  return '';
}

/** Oldest first. Throws if two have the same entry. */
export function inOrder(files: ArchiveFile[]): ArchiveFile[] {
  const sorted = files.toSorted((a, b) => a.first - b.first);
  for (const [at, { name, first }] of sorted.entries()) {
    const before = sorted[at - 1];
    if (!before || before.entries <= first) continue;
    throw new UnreadableExport(
      `${before.name} and ${name} both have entry ${first} of the journal, so commits are doubled. They come from different archives: take one out.`,
    );
  }
  return sorted;
}

/** The runs of entries that come before some file and are in none. */
export function gapsIn(sorted: ArchiveFile[]): { after: FileEnd; before: ArchiveFile }[] {
  return sorted
    .map((before, at) => ({ after: sorted[at - 1] ?? EMPTY_JOURNAL, before }))
    .filter(({ after, before }) => after.entries < before.first);
}

/** The files, if they hold the journal from its start with no gap. */
export function wholeArchive(sorted: ArchiveFile[]): ArchiveFile[] {
  const [gap] = gapsIn(sorted);
  if (!gap) return sorted;
  const lacking = counted(gap.before.first - gap.after.entries, 'entry', 'entries');
  throw new UnreadableExport(
    `A file is missing before ${gap.before.name}: the archive lacks ${lacking} of the journal, from entry ${gap.after.entries} on. "reel-ledger archive" adds what it lacks.`,
  );
}

/**
 * The files of the last two days. The journal may list a commit before another that it names, so one in these may name
 * a commit that is still to come. One that has waited longer is taken to name nothing.
 */
export function newestFiles(sorted: ArchiveFile[]): Set<string | undefined> {
  const dayMs = (file?: ArchiveFile) => Date.parse(file?.name.slice('day='.length, file.name.indexOf('/')) ?? '');
  return new Set(sorted.flatMap((file) => (dayMs(sorted.at(-1)) - dayMs(file) <= DAY_MS ? file.name : [])));
}
