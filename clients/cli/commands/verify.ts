import type { History } from '../../../domain/audit/read-history.ts';
import { checkpointsIn, keysIn, receiptsIn } from '../audit/evidence-files.ts';
import { withHistory } from '../audit/history-file.ts';
import { keyNotice, printCoverage, printFaults, printProof } from '../audit/verdict-text.ts';
import { verdictWarnings } from '../audit/verdict-warnings.ts';
import { type VerifyingOptions, verifyHistory } from '../audit/verify-history.ts';
import { CliCommand } from '../command.ts';
import { BadInput, EXIT_BAD_INPUT, EXIT_FAILED } from '../failure.ts';
import { isStandardInput } from '../files/text-file.ts';
import { jsonToStdout, toStderr, toStdout } from '../terminal.ts';
import { notBlank, repeatable } from '../usage.ts';

interface VerifyOptions extends VerifyingOptions {
  against?: string;
  receipt?: string[];
  checkpoint?: string[];
  key?: string[];
  json?: true;
}

export const verifyCommand = new CliCommand('verify')
  .summary('prove a history offline: the chain, every payout, every revealed draw')
  .description(`\
Prove an export or an archive, with no house and no secret. It decides every
commit again, and checks the chain, every payout and every revealed draw.

That alone does not show that the history was never rewritten. For that, give
evidence that you kept: --against, --receipt or --checkpoint. Signatures are
checked only with --key. All but --against may be repeated.

The outcomes of a studio's own games are checked only with --house.

Exits with 0 if the history is sound, 1 for a fault, and 2 if it cannot be read,
is not whole, or has commits that could not be checked.`)
  .withHistory()
  .withKeys()
  .option('--against <earlier>', 'an older export or archive, all of which must still be there', onlyOnce)
  .option(
    '--receipt <receipt>',
    'a receipt whose commits must be there: signed, plain, or a whole API answer; or a file or folder of them',
    repeatable,
  )
  .option(
    '--checkpoint <file>',
    'what "checkpoint" printed, or a folder of those; needs an archive, or an export made with --journal',
    repeatable,
  )
  .withJson()
  .examples(
    'verify house.jsonl',
    'verify archive --key keys.txt --checkpoint checkpoints',
    'verify friday.jsonl --against monday.jsonl --receipt kept.json',
  )
  .action(verifyFile);

/** Otherwise the last would win, and "sound" would seem to cover a file that was never read. */
function onlyOnce(typed: string, earlier?: string): string {
  if (earlier !== undefined) throw new BadInput('--against takes one earlier export. Verify once for each.');
  return notBlank(typed);
}

async function verifyFile(path: string, options: VerifyOptions): Promise<void> {
  const { against, receipt = [], checkpoint = [], key = [], json } = options;
  if ([path, against ?? '', ...receipt, ...checkpoint, ...key].filter(isStandardInput).length > 1) {
    throw new BadInput('Only one of the files can come from standard input.');
  }
  const kept = {
    receipts: await receiptsIn(...receipt),
    checkpoints: await checkpointsIn(...checkpoint),
    keys: await keysIn(...key),
  };
  const verdict = await withHistory(path, (history) => {
    const verifyAgainst = (earlier?: History) => verifyHistory(history, options, { ...kept, against: earlier });
    return against ? withHistory(against, verifyAgainst) : verifyAgainst();
  });
  if (verdict.ok && verdict.commits === 0) throw new BadInput('The export is empty: it holds no commits to prove.');

  const hasFaults = verdict.faults.length > 0;
  if (json) {
    jsonToStdout(verdict);
  } else {
    (hasFaults ? printFaults : printProof)(verdict);
    if (!hasFaults) printCoverage(verdict, against);
    toStdout(keyNotice(verdict, key.length > 0), 'yellow');
  }
  (json ? toStderr : toStdout)(verdictWarnings(verdict), 'yellow');
  if (!verdict.ok) process.exitCode = hasFaults ? EXIT_FAILED : EXIT_BAD_INPUT;
}
