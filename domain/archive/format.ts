/**
 * An archive is a folder of gzipped files. Each has a run of one day's journal entries, and after each entry its commits,
 * as the lines of an export. A file never changes, and its first line says where it ends.
 */
import * as z from 'zod';
import { hex64, positive } from '../core/fields.ts';
import type { JournalEntry } from '../core/journal.ts';
import type { RightEdge } from '../core/merkle-tree.ts';

export const ARCHIVE_FORMAT = 1;

/** The field `archive` of a file's first line: the journal's size after the file's last entry, and its tree's right edge. */
export const FileEnd = z.object({ format: positive, entries: positive, edge: z.array(hex64) });
export type FileEnd = { entries: number; edge: RightEdge };

/** Where the first file starts. */
export const EMPTY_JOURNAL: FileEnd = { entries: 0, edge: [] };

/** In UTC. */
export const dayOfEntry = ({ at }: Pick<JournalEntry, 'at'>) => at.slice(0, 10);

/** SQL engines read the folder's name as a column, and skip the days that a query leaves out. */
export function fileName(first: Pick<JournalEntry, 'index' | 'at'>): string {
  return `day=${dayOfEntry(first)}/${String(first.index).padStart(12, '0')}.jsonl.gz`;
}
