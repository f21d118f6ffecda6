/** The three commands that gather what `verify` checks a history against. None needs a sign-in. */
import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { createClient } from '../../../api/client/client.ts';
import { receiptFolder } from '../audit/receipt-folder.ts';
import { urlOption } from '../connection.ts';
import { Failure } from '../failure.ts';
import { toStdout } from '../terminal.ts';
import { examples } from '../usage.ts';

export function addSignatures(program: Command): void {
  program
    .command('keys')
    .description("print the keys that check the house's signatures, the one in use first")
    .addOption(urlOption())
    .addHelpText('after', examples('keys > keys.txt'))
    .action(async ({ url }: { url: string }) => toStdout((await createClient({ url }).getKeys()).keys));

  program
    .command('checkpoint')
    .description("print a signed note that pins the house's whole history so far")
    .addOption(urlOption())
    .addHelpText('after', examples('checkpoint > monday.txt'))
    .action(async ({ url }: { url: string }) =>
      toStdout((await createClient({ url }).getCheckpoint()).trimEnd().split('\n')),
    );

  program
    .command('receipts')
    .description('print the folder in which your signed receipts from a house are kept')
    .addOption(urlOption())
    .addHelpText('after', examples('receipts', 'verify mine.jsonl --key keys.txt --receipt "$(reel-ledger receipts)"'))
    .action(async ({ url }: { url: string }) => {
      const folder = receiptFolder((await createClient({ url }).getKeys()).origin);
      if (!existsSync(folder)) throw new Failure(`No receipt from this house is kept yet. They will be in ${folder}.`);
      toStdout(folder);
    });
}
