/** The checkpoints in a data folder are what the house has signed, so they show if it has since lost commits. */
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { rootOf } from '../../../domain/core/merkle-tree.ts';
import { UnreadableNote } from '../../../domain/core/signed-note.ts';
import { parseCheckpoint } from '../../../domain/signatures/statements.ts';
import { unlessThrown } from '../../../domain/unless-thrown.ts';
import { DerivedTable } from '../../../functions/core/derived-table.ts';
import { Journal } from '../../../functions/core/journal/journal.ts';
import type { Storage } from '../../../functions/store/tables.ts';
import { putRow } from '../database/load-rows.ts';
import type { StoredTables } from '../database/local-database.ts';
import { openSqlite } from '../sqlite/open-sqlite.ts';
import type { DataFolder } from './data-folder.ts';

/** `checkpoint` is the file's name. */
export interface KeptCheckpoint {
  checkpoint: string;
  note: string;
}

export const CHECKPOINT_NAME = /^\w[\w.-]*$/;

export async function checkpointsIn({ checkpointsPath }: DataFolder): Promise<KeptCheckpoint[]> {
  const checkpoints: KeptCheckpoint[] = [];
  for (const entry of existsSync(checkpointsPath) ? await readdir(checkpointsPath, { withFileTypes: true }) : []) {
    if (!entry.isFile() || !CHECKPOINT_NAME.test(entry.name)) continue;
    checkpoints.push({ checkpoint: entry.name, note: await readFile(join(checkpointsPath, entry.name), 'utf8') });
  }
  return checkpoints;
}

/** The names of those that sign entries which this journal lacks, or has otherwise. */
export async function checkpointsAhead(checkpoints: KeptCheckpoint[], storage: Storage): Promise<string[]> {
  const journal = new Journal(new DerivedTable(storage.derived));
  const ahead: string[] = [];
  for (const { checkpoint, note } of checkpoints) {
    const signed = readable(note);
    if (!signed?.entries) continue;
    const entry = await journal.entryAt(signed.entries - 1);
    if (!entry || rootOf(entry.edge) !== signed.root) ahead.push(checkpoint);
  }
  return ahead;
}

/** The same for tables that can only be read through. It takes just the entries that the checkpoints end with. */
export async function checkpointsAheadOfRows(checkpoints: KeptCheckpoint[], tables: StoredTables): Promise<string[]> {
  const sizes = new Set(checkpoints.map(({ note }) => readable(note)?.entries));
  const { storage, close } = openSqlite(null);
  const puts: Promise<boolean>[] = [];
  for (const row of tables.rowsOf('derived')) {
    if (sizes.has(Number(row.id?.S) + 1)) puts.push(putRow({ table: 'derived', row }, storage));
  }
  await Promise.all(puts);
  return checkpointsAhead(checkpoints, storage).finally(close);
}

export const behindCheckpoints = ([first]: string[]) =>
  `it is behind its own checkpoints: ${join('checkpoints', first ?? '')} signs commits that it does not have`;

/** Once a loss is accepted they must not stop the next start, but they are still the evidence of it. */
export async function setAside(folder: DataFolder, names: string[]): Promise<void> {
  for (const name of names) {
    await mkdir(folder.lostCheckpointsPath, { recursive: true });
    await rename(join(folder.checkpointsPath, name), join(folder.lostCheckpointsPath, name));
  }
}

/** Another kind of file in the folder says nothing about the house. */
const readable = (note: string) => unlessThrown(UnreadableNote, () => parseCheckpoint(note));
