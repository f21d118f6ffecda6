import { type Command, Option } from 'commander';
import { openPrompts } from '../bandit/prompts.ts';
import { type SeatOptions, takeSeat } from '../bandit/seat.ts';
import { Sitting } from '../bandit/sitting.ts';
import { type ConnectionOptions, connect, withConnection } from '../connection.ts';
import { examples, notBlank } from '../usage.ts';

export function addPlay(program: Command): void {
  withConnection(program.command('play'))
    .description('play the one-armed bandit in this terminal')
    .option('--name <name>', 'your name, if this is your first visit', notBlank)
    .addOption(
      new Option('--player <player>', 'as an attendant, play for this walk-in: an id or a name')
        .argParser(notBlank)
        .conflicts('name'),
    )
    .addHelpText('after', examples('play', 'play --as ann --name Ann', 'play < choices.txt'))
    .action(async (options: ConnectionOptions & SeatOptions) => {
      const client = await connect(options);
      const prompts = openPrompts();
      try {
        const player = await takeSeat(client, prompts, options);
        if (player) await new Sitting(client, prompts, player).run();
      } finally {
        prompts.close();
      }
    });
}
