/** The three commands that gather what `verify` checks a history against. None needs a sign-in. */
import { existsSync } from 'node:fs';
import { createClient } from '../../../api/client/client.ts';
import { checkpointFault } from '../../../api/client/watch.ts';
import { counted } from '../../../domain/counted.ts';
import { parseCheckpoint } from '../../../domain/signatures/statements.ts';
import { checkpointsIn, keysIn } from '../audit/evidence-files.ts';
import { receiptFolder } from '../audit/receipt-folder.ts';
import { NO_KEY_NOTICE } from '../audit/verdict-text.ts';
import { CliCommand } from '../command.ts';
import { Failure } from '../failure.ts';
import { toStderr, toStdout, warn } from '../terminal.ts';
import { repeatable } from '../usage.ts';

export const keysCommand = new CliCommand('keys')
  .summary("print the keys that check the house's signatures, the one in use first")
  .description(`\
Print the public keys that check the house's signatures, one on a line, with the
one in use first. Save them early, for "verify --key". Needs no sign-in.`)
  .withOut()
  .withUrl()
  .examples('keys --out keys.txt')
  .action(async ({ url }: { url: string }) => toStdout((await createClient({ url }).getKeys()).keys));

export const receiptsCommand = new CliCommand('receipts')
  .summary('print the folder in which your signed receipts from a house are kept')
  .description(`\
Print the folder that holds the signed receipts of all that you have done in a
house from this command line, for "verify --receipt". Needs no sign-in. Exits
with 1 if there are none yet.`)
  .withUrl()
  .examples('receipts', 'verify mine.jsonl --key keys.txt --receipt "$(reel-ledger receipts)"')
  .action(async ({ url }: { url: string }) => {
    const folder = receiptFolder((await createClient({ url }).getKeys()).origin);
    if (!existsSync(folder)) throw new Failure(`No receipt from this house is kept yet. They will be in ${folder}.`);
    toStdout(folder);
  });

export const checkpointCommand = new CliCommand('checkpoint')
  .summary("print the house's signature on its history, or prove that it only grew")
  .description(`\
Print a checkpoint: the house's signature on its whole journal so far. Keep it
where the house cannot reach. Needs no sign-in.

With --since, it first proves that the journal still starts with the one that an
earlier checkpoint signed. If not, it exits with 1, and --out changes nothing.`)
  .withOut()
  .withKeys()
  .withUrl()
  .option('--since <file>', 'an earlier checkpoint, or a folder of them, which this one must extend', repeatable)
  .examples('checkpoint --out kept.txt', 'checkpoint --since kept.txt --key keys.txt --out kept.txt')
  .action(printCheckpoint);

async function printCheckpoint({ url, since = [], key = [] }: { url: string; since?: string[]; key?: string[] }) {
  const earlier = [...new Set(await checkpointsIn(...since))];
  const keys = await keysIn(...key);
  const client = createClient({ url });
  const present = await client.getCheckpoint();
  const lines = present.trimEnd().split('\n');

  for (const kept of earlier.length > 0 ? earlier : [null]) {
    const fault = await checkpointFault(client, { kept, present, keys });
    if (!fault) continue;
    toStderr(['The house gave this checkpoint. Keep it as evidence.', '', ...lines, '']);
    throw new Failure(fault);
  }
  toStdout(lines);
  if (earlier.length === 0) return;
  const then = earlier.reduce((most, note) => Math.max(most, parseCheckpoint(note).entries), 0);
  const now = parseCheckpoint(present).entries;
  toStderr(
    `Proved: the journal still starts with its ${counted(then, 'entry', 'entries')}, and has ${counted(now - then, 'new one')}.`,
  );
  if (keys.length === 0) warn(NO_KEY_NOTICE);
}
