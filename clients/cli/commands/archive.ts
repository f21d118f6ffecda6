import { access, constants, mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { archiveFiles } from '../../../api/client/archive.ts';
import type { Client } from '../../../api/client/methods.ts';
import { provesPrefix } from '../../../api/client/watch.ts';
import { gapsIn } from '../../../domain/archive/files.ts';
import { EMPTY_JOURNAL, type FileEnd } from '../../../domain/archive/format.ts';
import { rootOf } from '../../../domain/core/merkle-tree.ts';
import { counted } from '../../../domain/counted.ts';
import { parseCheckpoint } from '../../../domain/signatures/statements.ts';
import { sum } from '../../../domain/sum.ts';
import { addArchiveFile, archiveFilesIn } from '../audit/archive-folder.ts';
import { CliCommand } from '../command.ts';
import { type ConnectionOptions, connect } from '../connection.ts';
import { BadInput, cannot, Failure } from '../failure.ts';
import { isStandardOutput } from '../files/whole-file.ts';
import { jsonToStdout, showProgress, toStdout } from '../terminal.ts';

export const archiveCommand = new CliCommand('archive')
  .summary('add what is new in the history to a folder, for audits and SQL')
  .description(`\
Add to a folder what it lacks of the house's history, up to the present end of
the journal. The files are gzipped JSON lines, in a folder for each day, which
"verify", "report" and SQL engines read. Needs an auditor.

A file never changes once it is written, so it is safe to stop the command and
run it again. It exits with 1 if the folder is from another house or history.`)
  .withConnection()
  .requiredOption('--out <folder>', 'the archive; it is made if it does not exist')
  .withJson()
  .examples('archive --out archive', 'verify archive')
  .action(archive);

async function archive(options: ConnectionOptions & { out: string; json?: true }): Promise<void> {
  const { out } = options;
  if (isStandardOutput(out)) throw new BadInput('An archive is a folder, so --out must name one.');
  if (basename(out).startsWith('day='))
    throw new BadInput(`${out} is one day of an archive. Give --out the folder above it.`);
  const client = await connect(options);
  const unlock = await lock(out);
  const { added, entries } = await addWhatIsLacking(client, out).finally(unlock);
  if (options.json) return jsonToStdout({ folder: out, entries, added });
  const { commits, files } = added;
  const news = files > 0 ? `Added ${counted(commits, 'commit')} in ${counted(files, 'file')}.` : 'Nothing is new.';
  toStdout(`${news} ${out} now holds the journal's ${counted(entries, 'entry', 'entries')}.`);
}

/** Two commands at once would end their files at different entries, and so double some. */
async function lock(folder: string): Promise<() => void> {
  const { lockFile } = await import('../../../infra/local/folder/file-lock.ts');
  await mkdir(folder, { recursive: true })
    .then(() => access(folder, constants.W_OK))
    .catch(cannot('write', folder));
  const unlock = lockFile(join(folder, '.lock'));
  if (!unlock) throw new Failure(`Another "archive" is adding to ${folder}. Wait until it has finished.`);
  return unlock;
}

async function addWhatIsLacking(client: Client, folder: string) {
  const files = await archiveFilesIn(folder);
  const present = parseCheckpoint(await client.getCheckpoint());
  const isOfHouse = ({ entries, edge }: FileEnd) => provesPrefix(client, { entries, root: rootOf(edge) }, present);
  const runs = [
    ...gapsIn(files).map(({ after, before }) => ({ start: after, until: before.first })),
    { start: files.at(-1) ?? EMPTY_JOURNAL, until: present.entries },
  ];
  for (const { start } of runs) {
    if (await isOfHouse(start)) continue;
    const cause = (await isOfHouse(files[0] ?? start))
      ? 'goes on into a history that this house no longer has, as after a restore'
      : 'is from another house, or from a history that this house no longer has';
    throw new Failure(`The archive in ${folder} ${cause}. Nothing was added. Keep it, and give --out a new folder.`);
  }

  const added = { files: 0, entries: 0, commits: 0 };
  const lacking = sum(runs.map(({ start, until }) => until - start.entries));
  function onEntry(commits: number): void {
    added.commits += commits;
    const percent = Math.floor((100 * ++added.entries) / lacking);
    showProgress(`Archiving: ${counted(added.commits, 'commit')}, ${percent}% done`);
  }
  for (const run of runs) {
    for await (const file of archiveFiles(client, run, onEntry)) {
      if (!(await isOfHouse(file.end))) {
        throw new Failure(
          `The journal up to entry ${file.end.entries - 1} is not the one that the house signs for, so it was not added. If the house was just restored, run this again.`,
        );
      }
      await addArchiveFile(folder, file.finish());
      added.files++;
    }
  }
  return { added, entries: present.entries };
}
