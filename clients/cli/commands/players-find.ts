import type { Command } from 'commander';
import { type ConnectionOptions, connect, withConnection } from '../connection.ts';
import { Failure } from '../failure.ts';
import { jsonToStdout, toStdout } from '../terminal.ts';
import { examples, notBlank } from '../usage.ts';

const HELP = `\
Print the id and name of the player that an account enrolled, even a removed
one. Needs an attendant, an auditor or a service. Exits with 1 if there is none.`;

export function addFindPlayer(players: Command): void {
  withConnection(players.command('find'))
    .summary("print the id and name of an account's player")
    .description(HELP)
    .requiredOption(
      '--account <subject>',
      "the sub in the account's tokens; on a local house, the name that it signs in with",
      notBlank,
    )
    .option('--json', 'print the result as JSON')
    .addHelpText('after', examples('players find --account ann'))
    .action(async ({ account, json, ...options }: ConnectionOptions & { account: string; json?: true }) => {
      const client = await connect(options);
      const [current] = (await client.listPlayers({ account })).items;
      const [player] = current ? [current] : (await client.listPlayers({ account, removed: true })).items;
      if (!player) throw new Failure(`The account "${account}" has no player.`);
      if (json) jsonToStdout({ ...player, removed: !current });
      else toStdout(`${player.id}  ${player.name}${current ? '' : ' (removed)'}`);
    });
}
