import { desk } from '../../../domain/booth/desk.ts';
import { counted } from '../../../domain/counted.ts';
import { dollars } from '../../../domain/money.ts';
import { sum } from '../../../domain/sum.ts';
import { exactCents } from '../../../domain/views/daily-totals.ts';
import { CliCommand } from '../command.ts';
import { type ConnectionOptions, connect } from '../connection.ts';
import { EXIT_FAILED } from '../failure.ts';
import { type HouseStatus, readHouseStatus, subscriptionsIn } from '../feed/house-status.ts';
import { grouped } from '../figures.ts';
import { table } from '../table.ts';
import { jsonToStdout, toStdout } from '../terminal.ts';

export const statusCommand = new CliCommand('status')
  .summary("show the house's health, lag and today's figures")
  .description(`\
Show the house's health, how far its totals trail play, today's figures, and
whether anyone still holds a seed from an earlier key of the house secret.
Needs an attendant or an auditor.

It names the problem and exits with 1 if:
- the health check fails, or a figure cannot be read;
- the prize book or a view is behind the journal, and still is 3 seconds later;
- the newest entry, if under 15 minutes old, reached the journal over a minute
  late;
- the house has players and an empty journal;
- a studio's game lacks its module, or its code has changed since it was played.`)
  .withConnection()
  .withJson('print { ok, problems, healthy, progress, today, onEarlierKeys } as JSON')
  .examples('status', 'status --json')
  .action(status);

async function status(options: ConnectionOptions & { json?: true }): Promise<void> {
  const client = await connect(options);
  const found = await readHouseStatus(client);
  if (!found.ok) process.exitCode = EXIT_FAILED;
  if (options.json) return jsonToStdout(found);

  if (found.ok) toStdout(`${options.url} is healthy, and its totals are up to date with the journal.`, 'green');
  else toStdout([`${options.url} needs attention:`, ...found.problems.map((problem) => `  ${problem}`)], 'red');
  if (found.onEarlierKeys)
    toStdout(keysLine(found.onEarlierKeys), found.onEarlierKeys.players > 0 ? 'yellow' : undefined);
  const { without = [] } = found.today ? await client.getGames() : {};
  if (found.progress) toStdout(['', ...progressLines(found.progress, without)]);
  if (found.today) toStdout(['', ...todayLines(found.today, without)]);
}

function keysLine({ players, isComplete }: NonNullable<HouseStatus['onEarlierKeys']>): string {
  const seed = 'a seed from an earlier key of the house secret';
  if (players > 0) {
    return `${isComplete ? '' : 'At least '}${counted(players, 'player still holds', 'players still hold')} ${seed}. "reel-ledger reveal --unused" replaces those.`;
  }
  return isComplete
    ? `Nobody holds ${seed}.`
    : `None of the first players on the roster holds ${seed}. "reel-ledger reveal --unused" checks them all.`;
}

const OF_THE_BOOTH = ['prize book', desk.name];

function progressLines(progress: NonNullable<HouseStatus['progress']>, without: string[]): string[] {
  const { entries, at, lagMs } = progress.journal;
  const lag = lagMs === null ? '' : `, ${(lagMs / 1000).toFixed(1)} s after its oldest commit`;
  const rows = subscriptionsIn(progress)
    .filter(({ name }) => !(without.includes('prize') && OF_THE_BOOTH.includes(name)))
    .map(({ name, behind }) => [name, grouped(behind)]);
  return [
    `Journal: ${counted(entries, 'entry', 'entries')}.${at ? ` The newest was written at ${at}${lag}.` : ''}`,
    ...table(['Subscription', 'Entries behind'], rows),
  ];
}

function todayLines(today: NonNullable<HouseStatus['today']>, without: string[]): string[] {
  const ofBooth = [
    `${counted(today.turns, 'turn')} finished`,
    `${counted(sum(today.awarded), 'prize')} won`,
    `${grouped(sum(today.redeemed))} handed over`,
  ];
  const figures = [`${counted(today.playersAdded, 'player')} added`, ...(without.includes('prize') ? [] : ofBooth)];
  const rows = Object.entries(today.games)
    .filter(([game]) => !without.includes(game))
    .map(([game, totals]) => {
      const { stakedCents, wonCents } = exactCents(totals);
      return [game, grouped(totals.spins), dollars(stakedCents), dollars(wonCents)];
    });
  return [
    `Today, ${today.day} in ${today.timeZone}: ${figures.join(', ')}.`,
    ...(rows.length > 0 ? table(['Game', 'Spins', 'Staked', 'Won'], rows) : ['No spins.']),
  ];
}
