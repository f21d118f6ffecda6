import type { Command } from 'commander';
import { counted } from '../../../domain/counted.ts';
import { reveal } from '../audit/reveal-seeds.ts';
import { type ConnectionOptions, connect, withConnection } from '../connection.ts';
import { findPlayer } from '../roster/find-player.ts';
import { jsonToStdout, toStdout } from '../terminal.ts';
import { examples, notBlank, PLAYER_FORMS } from '../usage.ts';

const HELP = `\
Reveal each server seed that has draws, so that "verify" can prove them, and put
a new seed in its place. Needs a manager, except for your own player.

If the house secret no longer gives a player's seed, that player is named on
stderr and under "stranded" in the JSON, and the others are still revealed.`;

export function addReveal(program: Command): void {
  withConnection(program.command('reveal'))
    .summary('reveal the server seeds in use, so that their draws can be proved')
    .description(HELP)
    .option('--player <player>', `only this player: "me", ${PLAYER_FORMS}`, notBlank)
    .option(
      '--unused',
      'also the seeds that have no draws yet; run it twice after serving an old copy of a data folder',
    )
    .option('--json', 'print the result as JSON')
    .addHelpText('after', examples('reveal', 'reveal --player me', 'reveal --unused'))
    .action(async (options: ConnectionOptions & { player?: string; unused?: true; json?: true }) => {
      const client = await connect(options);
      const player = options.player && (await findPlayer(client, options.player));
      const result = await reveal(client, { player, unused: options.unused });
      if (options.json) jsonToStdout(result);
      else toStdout(`Revealed ${counted(result.revealed, 'seed')}.`);
    });
}
