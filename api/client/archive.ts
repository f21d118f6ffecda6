/** Takes a run of the journal out through the API, as the files of an archive. */
import type { FileEnd } from '../../domain/archive/format.ts';
import { NextFile, UnlikeJournal } from '../../domain/archive/next-file.ts';
import { commitsIn } from '../../domain/core/journal.ts';
import type { AnyCommit } from '../answers/shapes.ts';
import { everyItem } from './client.ts';
import type { Client } from './methods.ts';

export interface Run {
  /** The end of the file before. */
  start: FileEnd;
  /** The journal's size after the last entry that is wanted. */
  until: number;
}

/** Throws `UnlikeJournal`. `onEntry` hears how many commits each entry has. */
export async function* archiveFiles(
  client: Pick<Client, 'listJournal' | 'getFeed'>,
  { start, until }: Run,
  onEntry?: (commits: number) => void,
): AsyncGenerator<NextFile> {
  if (start.entries === until) return;
  const after = start.entries > 0 ? start.entries - 1 : undefined;
  const unread: AnyCommit[] = [];
  let feed: { cursor?: string; hasMore: boolean } = { hasMore: true };
  let file = new NextFile(start);
  for await (const entry of everyItem((cursor) => client.listJournal({ after, cursor }))) {
    if (!file.takes(entry)) {
      yield file;
      file = new NextFile(file.end);
    }
    const size = commitsIn(entry);
    while (unread.length < size && feed.hasMore) {
      const page = await client.getFeed({ after, cursor: feed.cursor, limit: 1000 });
      unread.push(...page.items);
      feed = page;
    }
    file.add(entry, unread.splice(0, size));
    onEntry?.(size);
    if (file.end.entries === until) return yield file;
  }
  throw new UnlikeJournal(`Entry ${file.end.entries} of the journal is missing.`);
}
