import type { Command } from 'commander';
import type { Client } from '../../../api/client/client.ts';
import { type RevealOptions, revealSeeds } from '../../../api/client/export.ts';
import { counted } from '../../../domain/counted.ts';
import { type ConnectionOptions, connect, withConnection } from '../connection.ts';
import { findPlayer } from '../roster/find-player.ts';
import { jsonToStdout, showProgress, toStderr, toStdout } from '../terminal.ts';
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

/** A stranded player is named on stderr, and passed over. The result lists them only if there are any. */
export async function reveal(client: Client, options: RevealOptions) {
  const stranded: { id: string; name: string }[] = [];
  const revealed = await revealSeeds(client, {
    ...options,
    onProgress: ({ players, revealed }) =>
      showProgress(`Revealing: ${counted(revealed, 'seed')} of ${counted(players, 'player')}`),
    onStranded({ id, name }) {
      stranded.push({ id, name });
      toStderr(`Passed over ${name} (${id}): the house secret does not give their seed, so it stays hidden.`, 'yellow');
    },
  });
  return { revealed, ...(stranded.length > 0 && { stranded }) };
}
