import { type Command, InvalidArgumentError } from 'commander';
import { counted } from '../../../domain/counted.ts';
import { lossWarning } from '../../../domain/games/distribution.ts';
import { TUNING_TOLERANCE, tune } from '../../../domain/games/slot/tune.ts';
import { Failure } from '../failure.ts';
import { withOut } from '../files/out-option.ts';
import { readSlotFile } from '../slots/slot-file.ts';
import { table } from '../table.ts';
import { jsonToStdout, toStderr } from '../terminal.ts';
import { examples } from '../usage.ts';

const HELP = `\
Change the symbols at as few stops as it can, until the slot's return is within
${TUNING_TOLERANCE} points of the target. Pays and the lengths of strips stay as they are.
Needs no house.

The new definition goes to stdout or --out, and the list of changes to stderr.
Exits with 1 if it finds no way to the target.`;

export function addTune(slots: Command): void {
  withOut(slots.command('tune'))
    .summary('change a few stops to reach a return, offline')
    .description(HELP)
    .argument('<file>', 'a definition, or what "slots show --json" prints; - reads standard input')
    .requiredOption(
      '--rtp <percent>',
      'the return to player that you want, as a percentage of stakes, such as 96',
      percentage,
    )
    .option('--json', 'accepted for scripts; the output is always JSON')
    .addHelpText('after', examples('slots tune game.json --rtp 96 --out tuned.json'))
    .action(tuneFile);
}

function percentage(typed: string): number {
  const [, digits] = /^(\d{1,6}(?:\.\d+)?)%?$/.exec(typed.trim()) ?? [];
  // 0.96 is far more likely to mean 96% than under 1%.
  if (Number(digits) > 1) return Number(digits);
  throw new InvalidArgumentError('It must be a percentage above 1, such as 96 or 94.5.');
}

async function tuneFile(path: string, { rtp }: { rtp: number }): Promise<void> {
  const { reached, isFewest, definition, rtpPercent, changes } = tune((await readSlotFile(path)).definition, rtp);
  const result = `${rtpPercent.toFixed(4)}%, with ${counted(changes.length, 'stop')} changed`;
  if (!reached) {
    throw new Failure(
      `Cannot come within ${TUNING_TOLERANCE} points of ${rtp}%. The nearest found was ${result}. Change the pays or the cost, or lengthen the strips for finer steps.`,
    );
  }
  jsonToStdout(definition);
  if (changes.length > 0) {
    const rows = changes.map(({ free, reel, stop, from, to }) => [
      free ? 'free' : 'paid',
      String(reel + 1),
      String(stop + 1),
      from,
      to,
    ]);
    toStderr(table(['Strips', 'Reel', 'Stop', 'Was', 'Now'], rows));
  }
  toStderr(`It returns ${result}.${isFewest ? '' : ' The search found no way with fewer, but did not try them all.'}`);
  if (rtpPercent > 100) toStderr(`Warning: ${lossWarning(definition.name, rtpPercent)}`, 'yellow');
}
