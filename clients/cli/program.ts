import manifest from '../../package.json' with { type: 'json' };
import { CliCommand } from './command.ts';
import { archiveCommand } from './commands/archive.ts';
import { backupCommand, restoreCommand } from './commands/backup.ts';
import { devicesCommand } from './commands/devices.ts';
import { exportCommand } from './commands/export.ts';
import { oddsCommand } from './commands/odds.ts';
import { playCommand } from './commands/play.ts';
import { playersCommand } from './commands/players.ts';
import { rebuildCommand } from './commands/rebuild.ts';
import { reconcileCommand } from './commands/reconcile.ts';
import { reportCommand } from './commands/report.ts';
import { revealCommand } from './commands/reveal.ts';
import { rulesCommand } from './commands/rules.ts';
import { serveCommand } from './commands/serve.ts';
import { loginCommand, logoutCommand, tokenCommand } from './commands/sign-in.ts';
import { checkpointCommand, keysCommand, receiptsCommand } from './commands/signatures.ts';
import { slotsCommand } from './commands/slots.ts';
import { smokeCommand } from './commands/smoke.ts';
import { statusCommand } from './commands/status.ts';
import { tailCommand } from './commands/tail.ts';
import { verifyCommand } from './commands/verify.ts';
import { reportFailure } from './failure.ts';
import { surviveClosedOutput } from './terminal.ts';

const GENERAL_HELP = `
Start with "reel-ledger serve". Each command's own --help has its options and
examples. Results go to stdout, and progress and errors to stderr.

Environment:
  REEL_LEDGER_URL      the house's address, in place of --url
  REEL_LEDGER_TOKEN    an access token, in place of --token
  XDG_CONFIG_HOME      sign-ins and receipts are kept in reel-ledger under it
                       (default: ~/.config, or %APPDATA% on Windows)
  NODE_EXTRA_CA_CERTS  a certificate to trust, for a house with its own
  NO_COLOR             turns colour off on a terminal

Exit codes:
  0    done
  1    the house refused or did not answer, or a check found a fault
  2    wrong usage, or a file that cannot be read or written
  70   a bug in Reel Ledger, shown with its stack trace
  130  interrupted before it had finished`;

const program = new CliCommand('reel-ledger')
  .description('Play-money slot games on an event log that anyone can audit.')
  .version(manifest.version)
  .addHelpText('after', GENERAL_HELP)
  .helpCommand(true);

const groups = {
  'Playing:': [serveCommand, playCommand],
  'Running a house:': [
    statusCommand,
    smokeCommand,
    tailCommand,
    playersCommand,
    rulesCommand,
    slotsCommand,
    oddsCommand,
    reconcileCommand,
    rebuildCommand,
  ],
  'Backing up:': [backupCommand, restoreCommand],
  'Auditing:': [
    exportCommand,
    archiveCommand,
    revealCommand,
    keysCommand,
    checkpointCommand,
    receiptsCommand,
    verifyCommand,
    reportCommand,
  ],
  'Signing in:': [devicesCommand, loginCommand, logoutCommand, tokenCommand],
};
for (const [heading, commands] of Object.entries(groups)) {
  program.commandsGroup(heading);
  for (const command of commands) program.addCommand(command);
}

export async function run(): Promise<void> {
  surviveClosedOutput();
  await program.parseAsync().catch(reportFailure);
}
