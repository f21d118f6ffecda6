import type { Command } from 'commander';
import { createClient } from '../../../api/client/client.ts';
import { checkpointFault } from '../../../api/client/watch.ts';
import { counted } from '../../../domain/counted.ts';
import { parseCheckpoint } from '../../../domain/signatures/statements.ts';
import { checkpointsIn, keysIn, withKeys } from '../audit/evidence-files.ts';
import { NO_KEY_NOTICE } from '../audit/verdict-text.ts';
import { urlOption } from '../connection.ts';
import { Failure } from '../failure.ts';
import { withOut } from '../files/out-option.ts';
import { toStderr, toStdout } from '../terminal.ts';
import { examples, repeatable } from '../usage.ts';

interface CheckpointOptions {
  url: string;
  since?: string[];
  key?: string[];
}

const HELP = `\
Print a checkpoint: the house's signature on its whole journal so far. Keep it
where the house cannot reach. Needs no sign-in.

With --since, it first proves that the journal still starts with the one that an
earlier checkpoint signed. If not, it exits with 1, and --out changes nothing.`;

export function addCheckpoint(program: Command): void {
  withKeys(withOut(program.command('checkpoint')))
    .summary("print the house's signature on its history, or prove that it only grew")
    .description(HELP)
    .addOption(urlOption())
    .option('--since <file>', 'an earlier checkpoint, or a folder of them, which this one must extend', repeatable)
    .addHelpText(
      'after',
      examples('checkpoint --out kept.txt', 'checkpoint --since kept.txt --key keys.txt --out kept.txt'),
    )
    .action(printCheckpoint);
}

async function printCheckpoint({ url, since = [], key = [] }: CheckpointOptions): Promise<void> {
  const earlier = [...new Set((await Promise.all(since.map(checkpointsIn))).flat())];
  const keys = (await Promise.all(key.map(keysIn))).flat();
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
  if (keys.length === 0) toStderr(NO_KEY_NOTICE, 'yellow');
}
