/** What `backup` and `restore` say and do. Like `serve`, they work on the stored house and not through its API. */
import { resolve, sep } from 'node:path';
import { UnreadableExport } from '../../domain/audit/lines.ts';
import { counted } from '../../domain/counted.ts';
import { kindOf } from '../../domain/streams.ts';
import { BackupError, UnreadableBackup } from '../../infra/backup/errors.ts';
import { type LaterExport, readLaterExport } from '../../infra/backup/later-export.ts';
import { type Backup, checkBackup } from '../../infra/backup/read-backup.ts';
import type { Redone } from '../../infra/backup/redo.ts';
import { restoreFolder } from '../../infra/backup/restore-folder.ts';
import { writeBackup } from '../../infra/backup/write-backup.ts';
import { DataFolder } from '../../infra/local/folder/data-folder.ts';
import { StartError } from '../../infra/local/start-error.ts';
import { type Reporter, UNKNOWN_SINCE } from '../../infra/local/wound-back.ts';
import { withHistory } from './audit/history-file.ts';
import { BadInput, cannot, Failure } from './failure.ts';
import { isStandardOutput, writePrivateFile } from './files/whole-file.ts';
import { jsonToStdout, showProgress, toStderr, toStdout, warn } from './terminal.ts';

export interface BackupOptions {
  data: string;
  out: string;
  json?: true;
}

export type RestoreOptions = ({ data: string; stack?: undefined } | { data?: undefined; stack: string }) & {
  redoFrom?: string;
  json?: true;
};

const reporter: Reporter = { progress: showProgress, warn };

const showRead = (commits: number) => showProgress(`Reading: ${counted(commits, 'commit')}`);

const sizeOf = (commits: number, players: number) => `${counted(commits, 'commit')} and ${counted(players, 'player')}`;

export async function backUp({ data, out, json }: BackupOptions): Promise<void> {
  const folder = new DataFolder(data);
  if (isStandardOutput(out)) throw new BadInput('A backup holds the house secret, so --out must name a file.');
  if (resolve(out).startsWith(folder.path + sep)) {
    throw new BadInput('A backup inside the data folder would be lost with it. Give --out a file elsewhere.');
  }
  const save = (bytes: AsyncIterable<Uint8Array>) => writePrivateFile(out, bytes);
  const { commits, players } = await writeBackup(folder, save, showRead).catch(explain);
  if (json) jsonToStdout({ file: out, commits, players });
  else toStdout(`Backed up ${sizeOf(commits, players)} to ${out}. It holds the house secret, so keep it private.`);
}

export async function restore(file: string, { data, stack, redoFrom, json }: RestoreOptions): Promise<void> {
  const backup = await checkBackup(file, showRead).catch(explain).catch(cannot('read', file));
  const later = redoFrom === undefined ? null : await laterExportIn(redoFrom, backup);
  const restoring =
    stack === undefined ? restoreFolder(backup, new DataFolder(data), reporter, later) : toStack(backup, stack, later);
  const redone = await restoring.catch(explain).catch((error: Error) => {
    if (error instanceof Failure || error instanceof BadInput) throw error;
    // AWS, the network and the disk fail in more ways than can be listed.
    throw new Failure(
      `The restore stopped: ${error.message || error.name}. Put that right, and run the same command again.`,
    );
  });

  const { commits, takenAt, playerIds } = backup;
  const accountPlayers = playerIds.filter((id) => kindOf(id) === 'account').length;
  const unknown = unknownAfter(takenAt, later);
  if (json) {
    warn(unknown);
    return jsonToStdout({ takenAt, commits, players: playerIds.length, accountPlayers, ...(redone && { redone }) });
  }
  toStdout(`Restored ${sizeOf(commits, playerIds.length)} into ${stack ?? data}, as they were at ${takenAt}.`);
  if (redone) toStdout(redoneLine(redone));
  toStdout(unknown, 'yellow');
  if (stack !== undefined && accountPlayers > 0) {
    toStdout(
      `Players who enrolled with an account: ${accountPlayers}. Only the same account at the same issuer can play for one, and no Cognito account is that. See docs/backups.md.`,
    );
  }
}

function laterExportIn(path: string, backup: Backup): Promise<LaterExport> {
  return withHistory(path, (file) => readLaterExport(file, backup, warn)).catch((error: unknown) => {
    if (!(error instanceof UnreadableExport)) throw error;
    throw new BadInput(`--redo-from cannot use ${path}. ${error.message} Nothing was changed.`);
  });
}

function redoneLine({ erasures, breaks, suspensions, limits }: Redone): string {
  return `Applied again from the export: ${counted(erasures, 'erasure')}, ${counted(breaks, 'break')}, ${counted(suspensions, 'suspension')} and the limits of ${counted(limits, 'player')}.`;
}

function unknownAfter(takenAt: string, later: LaterExport | null): string[] {
  const reachesTo = later?.reachesTo && later.reachesTo > takenAt ? later.reachesTo : null;
  const unknown = `This house cannot know what happened after ${reachesTo ?? takenAt}: ${UNKNOWN_SINCE}.`;
  const advice = later
    ? "The export has nothing newer than the backup, or is only one player's."
    : 'If you have a later export, restore into another folder or stack with --redo-from, before anyone plays.';
  return reachesTo ? [unknown] : [unknown, advice];
}

async function toStack(backup: Backup, stackName: string, later: LaterExport | null) {
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  // Only now, since nothing else here needs the AWS SDK.
  const { findRegion, restoreStack } = await import('../../infra/backup/restore-stack.ts');
  const region = await findRegion();
  toStderr(`Restoring: into the stack ${stackName} in ${region}`);
  return restoreStack(backup, { stackName, region }, reporter, later);
}

function explain(error: unknown): never {
  if (error instanceof UnreadableBackup) throw new BadInput(error.message);
  throw error instanceof BackupError || error instanceof StartError ? new Failure(error.message) : error;
}
