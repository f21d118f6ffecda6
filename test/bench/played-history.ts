/** Many players' rounds of one slot, written both as an archive and as an export with its journal. */
import { createReadStream } from 'node:fs';
import { appendFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { addArchiveFile } from '../../clients/cli/audit/archive-folder.ts';
import { EMPTY_JOURNAL } from '../../domain/archive/format.ts';
import { NextFile } from '../../domain/archive/next-file.ts';
import { headsLines } from '../../domain/audit/export-format.ts';
import { rootOf } from '../../domain/core/merkle-tree.ts';
import { formatNote } from '../../domain/core/signed-note.ts';
import { SlotDefinition } from '../../domain/games/slot/definition.ts';
import { checkpointText } from '../../domain/signatures/statements.ts';
import { newAccount, PlayerHistory, publishedSlot } from './histories.ts';

/** As many as 100 players make in one batch when each plays every 3 seconds. Each is a range of its own, which is the most work. */
const COMMITS_PER_ENTRY = 67;

/** The players take turns, and each reveals their last seed, so that every draw can be proved. */
async function* commitsOf(players: number, commitsEach: number) {
  const slot = publishedSlot(SlotDefinition.parse(JSON.parse(await readFile('examples/lantern-night.json', 'utf8'))));
  yield slot.stored.commit;
  const careers = Array.from({ length: players }, (_, at) =>
    new PlayerHistory(newAccount(`Player ${at}`), slot.stored.state).career(commitsEach),
  );
  for (let turn = 0; turn < commitsEach; turn++)
    for (const career of careers) yield (await career.next()).value.stored.commit;
}

/** `path` is the archive's folder, and the export is beside it. */
export async function writeHistory(path: string, players: number, commitsEach: number) {
  const [exported, commitLines, heads] = [`${path}.jsonl`, `${path}.commits`, new Map()];
  await mkdir(path);
  let [file, batch] = [new NextFile(EMPTY_JOURNAL), []];
  async function addEntry() {
    const commits = batch.map(({ stream, version, hash }) => ({ stream, from: version, to: version, hash }));
    // All on one day, so that the files are full ones.
    const journal = { index: file.end.entries, at: '2026-12-31T12:00:00.000Z', commits };
    if (!file.takes(journal)) {
      await addArchiveFile(path, file.finish());
      file = new NextFile(file.end);
    }
    file.add(journal, batch);
    await appendFile(exported, `${JSON.stringify({ journal })}\n`);
    await appendFile(commitLines, batch.map((commit) => `${JSON.stringify(commit)}\n`).join(''));
    batch = [];
  }
  for await (const commit of commitsOf(players, commitsEach)) {
    if (batch.length === COMMITS_PER_ENTRY) await addEntry();
    batch.push(commit);
    heads.set(commit.stream, { version: commit.version, hash: commit.hash });
  }
  await addEntry();
  await addArchiveFile(path, file.finish());
  for (const part of [createReadStream(commitLines), headsLines(heads)]) await writeFile(exported, part, { flag: 'a' });
  await rm(commitLines);

  // No key is given, since one signature takes no time worth measuring.
  const text = checkpointText({
    origin: 'bench',
    entries: file.end.entries,
    root: rootOf(file.end.edge),
    restores: [],
  });
  return {
    archive: path,
    exported,
    commits: 1 + players * commitsEach,
    checkpoint: formatNote(text, 'bench', 'unsigned'),
  };
}
