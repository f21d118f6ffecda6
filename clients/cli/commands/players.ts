import { CliCommand } from '../command.ts';
import { type ConnectionOptions, connect } from '../connection.ts';
import { Failure } from '../failure.ts';
import { jsonToStdout, toStdout } from '../terminal.ts';
import { correctClockCommand } from './players-correct-clock.ts';
import { importPlayersCommand } from './players-import.ts';

const findCommand = new CliCommand('find')
  .summary("print the id and name of an account's player")
  .description(`\
Print the id and name of the player that an account enrolled, even a removed
one. Needs an attendant, an auditor or a service. Exits with 1 if there is none.`)
  .withConnection()
  .requiredOption(
    '--account <subject>',
    "the sub in the account's tokens; on a local house, the name that it signs in with",
  )
  .withJson()
  .examples('players find --account ann')
  .action(async ({ account, json, ...options }: ConnectionOptions & { account: string; json?: true }) => {
    const client = await connect(options);
    const [current] = (await client.listPlayers({ account })).items;
    const [player] = current ? [current] : (await client.listPlayers({ account, removed: true })).items;
    if (!player) throw new Failure(`The account "${account}" has no player.`);
    if (json) jsonToStdout({ ...player, removed: !current });
    else toStdout(`${player.id}  ${player.name}${current ? '' : ' (removed)'}`);
  });

export const playersCommand = new CliCommand('players')
  .description('import players, find one by account, or correct their clocks')
  .examples('players import names.txt', 'players find --account ann', 'players correct-clock')
  .addCommand(importPlayersCommand)
  .addCommand(findCommand)
  .addCommand(correctClockCommand);
