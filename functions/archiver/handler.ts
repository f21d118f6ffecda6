/**
 * The archiver: a schedule runs it, and it adds what is new in the journal to a bucket. It is a function of its own, so a
 * bucket that fails or hangs holds up nothing else.
 *
 * Each commit is there once, however often this dies or runs twice. A file is named after its first entry, only one put
 * of a name succeeds, and the next file starts where the one that is in the bucket ends.
 */
import { gunzipSync, gzipSync } from 'node:zlib';
import { readFileStart } from '../../domain/archive/files.ts';
import { dayOfEntry, EMPTY_JOURNAL, type FileEnd } from '../../domain/archive/format.ts';
import { NextFile, UnlikeJournal } from '../../domain/archive/next-file.ts';
import { DerivedTable } from '../core/derived-table.ts';
import { Journal, lengthUpTo } from '../core/journal/journal.ts';
import { pacedRead } from '../core/journal/paced-read.ts';
import { PAUSED } from '../core/journal/subscriptions.ts';
import { LogTable } from '../core/log-table.ts';
import { checkedCommitFrom } from '../core/stored-item.ts';
import type { ProjectionSettings } from '../house/projections.ts';
import { ARCHIVE_COLLECTION, type Bucket } from './bucket.ts';

interface ArchiverSettings extends ProjectionSettings {
  bucket: Bucket;
}

/** An entry waits for others, so that files are not tiny. In a quiet house, it waits until its day is over. */
const WAIT = { ms: 15 * 60_000, entries: 10 };

/** A run starts no file after this, so that it is usually over before the next one begins. */
const MAX_RUN_MS = 4.5 * 60_000;

const ENTRIES_PER_READ = 50;

export function createArchiver({ storage, runtime, bucket, commitsPerSecond }: ArchiverSettings) {
  const derived = new DerivedTable(storage.derived);
  const [journal, log] = [new Journal(derived), new LogTable(storage.log)];

  async function isDue(index: number): Promise<boolean> {
    const oldest = await journal.entryAt(index);
    if (!oldest) return false;
    const now = runtime.nowMs();
    if (dayOfEntry(oldest) !== dayOfEntry({ at: new Date(now).toISOString() })) return true;
    return now - Date.parse(oldest.at) >= WAIT.ms && lengthUpTo(await journal.newest()) - index >= WAIT.entries;
  }

  async function fileFrom(start: FileEnd): Promise<NextFile> {
    const file = new NextFile(start);
    for (let hasMore = true; hasMore; ) {
      const page = await journal.read(file.end.entries, ENTRIES_PER_READ);
      for (const entry of page.rows) {
        if (!file.takes(entry)) return file;
        const items = await pacedRead(log, entry, runtime, commitsPerSecond);
        file.add(
          entry,
          items.map((item) => item && checkedCommitFrom(item)),
        );
      }
      hasMore = page.hasMore;
    }
    return file;
  }

  /** Gives the end of the file that now has this name, which may be another run's. */
  async function put(file: NextFile): Promise<FileEnd> {
    const { name, text } = file.finish();
    if (await bucket.add(name, gzipSync(text))) return file.end;
    const bytes = await bucket.read(name);
    const { entries, edge } = await readFileStart({ name, open: () => [gunzipSync(bytes)] });
    if (edge.join() === (await journal.entryAt(entries - 1))?.edge.join()) return { entries, edge };
    throw new UnlikeJournal(`${name} is in the bucket already, and is from another history.`);
  }

  /** Throws if the bucket or a table failed. The next run carries on from there. */
  return async (_tick?: unknown): Promise<{ isCaughtUp: boolean }> => {
    const deadlineMs = runtime.nowMs() + MAX_RUN_MS;
    const rows = await derived.getMany<FileEnd>(ARCHIVE_COLLECTION, [PAUSED, bucket.name]);
    let end = rows.get(bucket.name)?.value ?? EMPTY_JOURNAL;
    let [files, isCaughtUp] = [0, false];
    while (!rows.has(PAUSED) && runtime.nowMs() < deadlineMs) {
      isCaughtUp = !(await isDue(end.entries));
      if (isCaughtUp) break;
      end = await put(await fileFrom(end));
      await derived.putIfNewer(ARCHIVE_COLLECTION, { id: bucket.name, version: end.entries, value: end });
      files++;
    }
    runtime.log({ level: 'info', event: 'archived', files, entries: end.entries, isCaughtUp });
    return { isCaughtUp };
  };
}
