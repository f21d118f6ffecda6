/** The three commands that gather what `verify` checks a history against. None needs a sign-in. */
import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { createClient } from '../../../api/client/client.ts';
import { receiptFolder } from '../audit/receipt-folder.ts';
import { urlOption } from '../connection.ts';
import { Failure } from '../failure.ts';
import { withOut } from '../files/out-option.ts';
import { toStdout } from '../terminal.ts';
import { examples } from '../usage.ts';
import { addCheckpoint } from './checkpoint.ts';

const KEYS_HELP = `\
Print the public keys that check the house's signatures, one on a line, with the
one in use first. Save them early, for "verify --key". Needs no sign-in.`;

const RECEIPTS_HELP = `\
Print the folder that holds the signed receipts of all that you have done in a
house from this command line, for "verify --receipt". Needs no sign-in. Exits
with 1 if there are none yet.`;

export function addSignatures(program: Command): void {
  withOut(program.command('keys'))
    .summary("print the keys that check the house's signatures, the one in use first")
    .description(KEYS_HELP)
    .addOption(urlOption())
    .addHelpText('after', examples('keys --out keys.txt'))
    .action(async ({ url }: { url: string }) => toStdout((await createClient({ url }).getKeys()).keys));

  addCheckpoint(program);

  program
    .command('receipts')
    .summary('print the folder in which your signed receipts from a house are kept')
    .description(RECEIPTS_HELP)
    .addOption(urlOption())
    .addHelpText('after', examples('receipts', 'verify mine.jsonl --key keys.txt --receipt "$(reel-ledger receipts)"'))
    .action(async ({ url }: { url: string }) => {
      const folder = receiptFolder((await createClient({ url }).getKeys()).origin);
      if (!existsSync(folder)) throw new Failure(`No receipt from this house is kept yet. They will be in ${folder}.`);
      toStdout(folder);
    });
}
