import { InvalidArgumentError } from 'commander';
import { counted } from '../../../domain/counted.ts';
import { isLoss, lossWarning, returnText } from '../../../domain/games/distribution.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { SIMULATED_TOLERANCE } from '../../../domain/games/slot/tuning/by-simulation.ts';
import type { Locks } from '../../../domain/games/slot/tuning/guard.ts';
import { EXACT_TOLERANCE } from '../../../domain/games/slot/tuning/search.ts';
import { tuningWork } from '../../../domain/games/slot/tuning/tune.ts';
import { CliCommand } from '../command.ts';
import { BadInput, EXIT_FAILED } from '../failure.ts';
import { workOut } from '../slots/on-threads.ts';
import { readSlotFile, refuseUnfit } from '../slots/slot-file.ts';
import { table } from '../table.ts';
import { jsonToStdout, toStderr, warn } from '../terminal.ts';

export const tuneCommand = new CliCommand('tune')
  .summary('change a few stops to reach a return, offline')
  .description(`\
Change the symbols at as few stops as it can, until the slot's return is within
${EXACT_TOLERANCE} points of the target, or ${SIMULATED_TOLERANCE} if it is simulated. Needs no house.

Pays and the lengths of strips stay as they are. So do scatters, boosters and
held coins. No reel gains or loses a kind of symbol, and no prize is lost.

The new definition goes to stdout or --out, and the list of changes to stderr.
If it misses the target, it gives the nearest that it found, and exits with 1.`)
  .withOut()
  .withThreads()
  .argument('<file>', 'a definition, or what "slots show --json" prints; - reads standard input')
  .requiredOption(
    '--rtp <percent>',
    'the return to player that you want, as a percentage of stakes, such as 96',
    percentage,
  )
  .option(
    '--lock <parts>',
    'leave these alone too, with commas: the id of a symbol or a group, reel:1 and so on, strips:paid or strips:free',
    (typed, before: string[] = []) => [...before, ...typed.split(',').map((part) => part.trim())],
  )
  .withJson('accepted for scripts; the output is always JSON')
  .examples('slots tune game.json --rtp 96 --out tuned.json', 'slots tune game.json --rtp 94 --lock WILD,reel:1')
  .action(tuneFile);

function percentage(typed: string): number {
  const [, digits] = /^(\d{1,6}(?:\.\d+)?)%?$/.exec(typed.trim()) ?? [];
  // 0.96 is far more likely to mean 96% than under 1%.
  if (Number(digits) > 1) return Number(digits);
  throw new InvalidArgumentError('It must be a percentage above 1, such as 96 or 94.5.');
}

function locksIn(parts: string[], { symbols, groups = {}, reels, freeSpins }: SlotDefinition): Locks {
  const locks: Required<Locks> = { symbols: [], reels: [], strips: [] };
  for (const part of parts) {
    const reel = Number(/^reel:(\d)$/.exec(part)?.[1]);
    if (symbols.some(({ id }) => id === part) || Object.hasOwn(groups, part)) locks.symbols.push(part);
    else if (reel >= 1 && reel <= reels.length) locks.reels.push(reel - 1);
    else if (part === 'strips:paid') locks.strips.push('paid');
    // Without their own, the free spins turn the paid spin's strips.
    else if (part === 'strips:free') locks.strips.push(freeSpins?.reels ? 'free' : 'paid');
    else {
      const allowed = `a symbol or a group of this slot, reel:1 to reel:${reels.length}, strips:paid or strips:free`;
      throw new BadInput(`--lock has "${part}". Each part must be ${allowed}.`);
    }
  }
  return locks;
}

async function tuneFile(path: string, options: { threads?: number; rtp: number; lock?: string[] }): Promise<void> {
  const { rtp, lock = [] } = options;
  const given = (await readSlotFile(path)).definition;
  const tuned = await workOut(tuningWork(given, rtp, locksIn(lock, given)), options.threads).catch(refuseUnfit(path));
  const { reached, isFewest, definition, changes } = tuned;
  jsonToStdout(definition);
  const rows = changes.map(({ free, reel, stop, from, to }) => [free ? 'free' : 'paid', reel + 1, stop + 1, from, to]);
  if (rows.length > 0) toStderr(table(['Strips', 'Reel', 'Stop', 'Was', 'Now'], rows));

  const result = `${returnText(tuned, 4)}, with ${counted(changes.length, 'stop')} changed`;
  if (reached) {
    const doubt = isFewest ? '' : ' The search found no way with fewer, but did not try them all.';
    toStderr(`It returns ${result}.${doubt}`);
  } else {
    toStderr(
      `Cannot come within ${tuned.tolerance} points of ${rtp}%. The nearest found was ${result}, and that is the definition given. ${lock.length > 0 ? 'Lock less, change' : 'Change'} the pays or the cost, or lengthen the strips for finer steps.`,
    );
    process.exitCode = EXIT_FAILED;
  }
  if (definition.buys && changes.length > 0)
    toStderr('The returns of its buys may have changed too. "odds" shows them.');
  if (isLoss(tuned)) warn(`Warning: ${lossWarning(definition.name, tuned)}`);
}
