import { exportText } from '../../../api/client/export.ts';
import { counted } from '../../../domain/counted.ts';
import { reveal } from '../audit/reveal-seeds.ts';
import { CliCommand } from '../command.ts';
import { type ConnectionOptions, connect } from '../connection.ts';
import { historySize } from '../figures.ts';
import { isStandardOutput, writeWholeFile } from '../files/whole-file.ts';
import { findPlayer } from '../roster/find-player.ts';
import { isStdoutOpen, jsonToStdout, showProgress, toStderr, toStdout } from '../terminal.ts';
import { PLAYER_FORMS } from '../usage.ts';

interface ExportOptions extends ConnectionOptions {
  out: string;
  player?: string;
  reveal?: true;
  journal?: true;
  json?: true;
}

export const exportCommand = new CliCommand('export')
  .summary('save the history to a file that can be verified offline')
  .description(`\
Save the history as JSON lines, for "verify" and "report" to read offline. It is
safe during play, and the file gets its name only once it is whole. An export is
not a backup: no command loads one.

The whole house needs an auditor, and with --reveal a manager. A player can
export and reveal their own history. Exits with 130 if it is interrupted.`)
  .withConnection()
  .requiredOption('--out <file>', 'where to save it; - is standard output')
  .option('--player <player>', `only this player: "me", ${PLAYER_FORMS}`)
  .option('--reveal', 'first reveal the seeds in use, so that every draw can be proved')
  .option('--journal', 'add the journal, which "verify --checkpoint" needs; not with --player')
  .notWith('player')
  .withJson()
  .examples('export --out house.jsonl --reveal --journal', 'export --out mine.jsonl --player me')
  .action(exportHistory);

async function exportHistory(options: ExportOptions): Promise<void> {
  const client = await connect(options);
  const player = options.player && (await findPlayer(client, options.player));
  const done = { revealed: 0, streams: 0, commits: 0 };

  // A generator runs only when it is read, which is after the file is open. So a mistyped path reveals no seed.
  async function* text(): AsyncGenerator<string> {
    if (options.reveal) Object.assign(done, await reveal(client, { player }));
    yield* exportText(client, {
      player,
      journal: options.journal,
      onProgress(soFar) {
        Object.assign(done, soFar);
        showProgress(`Exporting: ${historySize(done)}`);
      },
    });
  }
  await writeWholeFile(options.out, text());
  if (!isStdoutOpen()) return;

  const revealed = options.reveal ? `Revealed ${counted(done.revealed, 'seed')}. ` : '';
  if (isStandardOutput(options.out)) toStderr(`${revealed}Exported ${historySize(done)}.`);
  else if (options.json) jsonToStdout({ file: options.out, ...done });
  else toStdout(`${revealed}Exported ${historySize(done)} to ${options.out}.`);
}
