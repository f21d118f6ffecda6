import { type SeatOptions, takeSeat } from '../bandit/seat.ts';
import { Sitting } from '../bandit/sitting.ts';
import { CliCommand } from '../command.ts';
import { type ConnectionOptions, connect } from '../connection.ts';
import { Failure } from '../failure.ts';
import { openPrompts } from '../prompts.ts';
import { PLAYER_FORMS } from '../usage.ts';

export const playCommand = new CliCommand('play')
  .summary('play the one-armed bandit in this terminal')
  .description(`\
Play the one-armed bandit in this terminal. The other games are in the web
pages. Any account can play.

An account's first visit asks for a name. Through a pipe it takes --name, or
makes up a guest's name, and then reads one answer from each line. Ctrl-C and
the end of input leave the money in the machine for next time.`)
  .withConnection()
  .option('--name <name>', 'your name, if this is your first visit')
  .option('--player <player>', `as an attendant, play for this walk-in: ${PLAYER_FORMS}`)
  .notWith('name')
  .examples('play', 'play --as ann --name Ann', 'play < choices.txt')
  .action(async (options: ConnectionOptions & SeatOptions) => {
    const client = await connect(options);
    if ((await client.getGames()).without?.includes('bandit')) throw new Failure('This house does not offer bandit.');
    const prompts = openPrompts();
    try {
      const player = await takeSeat(client, prompts, options);
      if (player) await new Sitting(client, prompts, player).run();
    } finally {
      prompts.close();
    }
  });
