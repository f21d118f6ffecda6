import { counted } from '../../../domain/counted.ts';
import { CliCommand } from '../command.ts';
import { type ConnectionOptions, connect } from '../connection.ts';
import { BadInput, EXIT_FAILED } from '../failure.ts';
import { readTableFile, type TableOptions } from '../files/table-file.ts';
import { isEncoding } from '../files/text-file.ts';
import { EXIT_INTERRUPTED, interruption } from '../interruption.ts';
import { hasErasedAnyone, MAY_BE_ERASED } from '../roster/erasures.ts';
import { type Imported, type ImportOptions, linesHandled } from '../roster/import-list.ts';
import { importNames } from '../roster/import-names.ts';
import { importProfiles } from '../roster/import-profiles.ts';
import { namesIn } from '../roster/name-list.ts';
import { jsonToStdout, showProgress, toStderr, toStdout, warn } from '../terminal.ts';
import { repeatable, textThat } from '../usage.ts';

interface Options extends ConnectionOptions, ImportOptions, TableOptions {
  column?: string[];
  refColumn?: string;
  noneErased?: true;
  json?: true;
}

export const importPlayersCommand = new CliCommand('import')
  .summary('add a walk-in player for each name in a file; safe to run twice')
  .description(`\
Add a walk-in player, whom staff play for, for each name in a file. Needs an
attendant.

Columns may be split by commas, semicolons, tabs or |, and a heading such as
Name is passed over. A name stays in the history for good unless the rules have
privateNames, so try --dry-run first. It is safe to run twice: correct the
refused lines, and run it again. Once the house has erased a profile, it adds
nobody without --none-erased.

Exits with 1 if a line was refused, and with 130 if it was interrupted.`)
  .withConnection()
  .argument('<file>', 'one name a line, as text, CSV or an .xlsx workbook, up to 2 MB; - reads standard input')
  .option(
    '--column <heading>',
    'in a file of several columns, the one with the names: a heading, or a number from 1; repeat it to join first and last names',
    repeatable,
  )
  .option(
    '--ref-column <heading>',
    'the column of references, such as badge numbers; needs --column, and privateNames in the rules',
  )
  .option('--exact-refs', 'take references such as 41 and 0041 for different people, not for the work of a spreadsheet')
  .option('--none-erased', 'say that the list holds nobody whose profile was erased')
  .option('--sheet <name>', 'in a workbook of several sheets, the one with the names')
  .option(
    '--encoding <name>',
    "of a text file that is not Unicode, such as windows-1252 (Excel's plain CSV in Western Europe and the Americas), macintosh or shift_jis",
    textThat(isEncoding, 'an encoding such as windows-1252 or shift_jis'),
  )
  .option('--dry-run', 'say what would become of each line, and change nothing')
  .withJson('print { added, alreadyThere, refused } as JSON, each a list with line numbers')
  .examples(
    'players import names.txt',
    'players import guests.csv --column Nickname --dry-run',
    'players import party.xlsx --sheet Saturday',
    'players import orders.csv --column "First Name" --column "Last Name"',
    'players import visitors.csv --column Name --ref-column Badge',
  )
  .action(importFile);

function asFlag(option: string, value: string): string {
  return `--${option} ${/^[\w-]+$/.test(value) ? value : `"${value}"`}`;
}

async function importFile(file: string, options: Options): Promise<void> {
  const { column: columns, refColumn } = options;
  if (refColumn && !columns) throw new BadInput('--ref-column needs --column, to say which column has the names.');
  if (options.exactRefs && !refColumn) throw new BadInput('--exact-refs needs --ref-column.');
  const table = await readTableFile(file, options, asFlag);
  const notes: string[] = [];
  const names = namesIn(table, { columns, refColumn, onNote: (note) => notes.push(note) });
  toStderr(notes);

  const client = await connect(options);
  const { privateNames } = (await client.getGames()).rules;
  if (refColumn && !privateNames) {
    throw new BadInput(
      'References are kept in profiles. Publish rules with "privateNames": true, or leave --ref-column out.',
    );
  }
  const importList = privateNames ? importProfiles : importNames;
  if (!options.noneErased && (await hasErasedAnyone(client))) {
    if (options.dryRun) warn(MAY_BE_ERASED);
    else if ((await importList(client, names, { ...options, dryRun: true })).added[0])
      throw new BadInput(MAY_BE_ERASED);
  }
  const imported = await importList(client, names, {
    ...options,
    signal: interruption(),
    onProgress: (done) => showProgress(`Importing: ${done} of ${counted(names.length, 'name')}`),
  });
  const { stoppedBy, ...result } = imported;
  if (options.json) jsonToStdout(result);
  else if (linesHandled(imported) > 0) printResult(result, options.dryRun);
  if (options.dryRun) toStderr('This was a dry run: nothing was changed.');

  const left = names.length - linesHandled(imported);
  if (left > 0) toStderr(`Stopped with ${counted(left, 'name')} to go. The same command carries on from here.`);
  else if (stoppedBy) toStderr('Stopped before every client seed was set. The same command finishes that.');
  if (stoppedBy) throw stoppedBy;
  if (left > 0) process.exitCode = EXIT_INTERRUPTED;
  else if (result.refused.length > 0) process.exitCode = EXIT_FAILED;
}

const MAX_SHOWN_CHARACTERS = 60;

function printResult({ added, alreadyThere, refused }: Imported, isDryRun = false): void {
  const whyNotAdded = ({ sameAsLine, seedSet }: Imported['alreadyThere'][number]) => {
    if (sameAsLine) return `is in the file twice, first on line ${sameAsLine}`;
    return `is already there${seedSet ? `, and ${isDryRun ? 'would get' : 'now has'} a client seed of their own` : ''}`;
  };
  const outcomes = [
    ...added.map(({ line, name }) => ({ line, outcome: `${isDryRun ? 'would add' : 'added'} ${name}` })),
    ...alreadyThere.map((entry) => ({ line: entry.line, outcome: `${entry.name} ${whyNotAdded(entry)}` })),
  ];
  toStdout(outcomes.sort((a, b) => a.line - b.line).map(({ line, outcome }) => `Line ${line}: ${outcome}`));
  // Last, where a long list does not scroll them out of sight.
  for (const { line, name, reason } of refused) {
    toStdout(`Line ${line}: refused${name && ` "${name.slice(0, MAX_SHOWN_CHARACTERS)}"`}. ${reason}`, 'red');
  }
  const repeats = alreadyThere.filter(({ sameAsLine }) => sameAsLine).length;
  const counts = [
    `${added.length} ${isDryRun ? 'to add' : 'added'}`,
    `${alreadyThere.length - repeats} already there`,
    ...(repeats > 0 ? [`${repeats} repeated`] : []),
    `${refused.length} refused`,
  ];
  toStdout(`${counts.join(', ')}.`, 'bold');
}
