import type { BackupOptions, RestoreOptions } from '../backups.ts';
import { CliCommand } from '../command.ts';
import { notBlank } from '../usage.ts';

/** Only when they run: the AWS SDK and the database would slow every other command's start. */
const load = () => import('../backups.ts');

export const backupCommand = new CliCommand('backup')
  .summary('save a house on this machine to one file, even during play')
  .description(`\
Save a house on this machine to one file. It only reads the data folder, so play
can go on.

The file holds the house secret and is not encrypted: whoever has it can foresee
draws and sign as the house. It leaves out sign-ins and paired devices. Exits
with 1 if the house is damaged, and then writes nothing.`)
  .option('--data <folder>', 'where the house is kept', '.reel-ledger')
  .requiredOption(
    '--out <file>',
    'where to save it, outside the data folder; an older file is replaced only once the new one is whole',
  )
  .withJson()
  .examples('backup --out fair.backup', 'backup --data ~/booth --out /media/stick/fair.backup')
  .action(async (options: BackupOptions) => (await load()).backUp(options));

export const restoreCommand = new CliCommand('restore')
  .summary('load a backup into an empty house, on this machine or on AWS')
  .description(`\
Load a backup into an empty house. Give either --data or --stack.

It checks the whole file first, and exits with 2 if that is damaged. It refuses
a house that has any commit, with 1. If it is interrupted, run it again.

All that happened after the backup is lost. With --redo-from, the erasures,
breaks, suspensions and tightened limits in a later export are applied again.

It replaces every player's seeds, which reveals those that the original house is
using. So keep a trial restore private, and never play on in both.`)
  .argument('<file>', 'the file that "backup" wrote; it cannot be a pipe', notBlank)
  .option('--data <folder>', 'a new data folder, for "serve --data"')
  .option(
    '--stack <name>',
    "a newly deployed stack; credentials are found as the AWS CLI finds them, and the region is AWS_REGION, AWS_DEFAULT_REGION or else the profile's",
  )
  .notWith('data')
  .option('--redo-from <export>', "the lost house's newest export or its archive, to keep its players protected")
  .withJson()
  .examples('restore fair.backup --data ~/booth-2 --redo-from last.jsonl', 'restore fair.backup --stack ReelLedger')
  .action(async (file: string, options: RestoreOptions, command: CliCommand) => {
    if (!options.data && !options.stack) command.error('error: say where to, with --data or --stack');
    await (await load()).restore(file, options);
  });
