import { counted } from '../../../domain/counted.ts';
import { leaveEarlierKeys, reveal } from '../audit/reveal-seeds.ts';
import { CliCommand } from '../command.ts';
import { type ConnectionOptions, connect } from '../connection.ts';
import { Failure } from '../failure.ts';
import { findPlayer } from '../roster/find-player.ts';
import { jsonToStdout, toStdout } from '../terminal.ts';
import { PLAYER_FORMS } from '../usage.ts';

export const revealCommand = new CliCommand('reveal')
  .summary('reveal the server seeds in use, so that their draws can be proved')
  .description(`\
Reveal each server seed that has draws, so that "verify" can prove them, and put
a new seed in its place. Needs a manager, except for your own player.

If the house secret no longer gives a player's seed, that player is named on
stderr and under "stranded" in the JSON, and the others are still revealed.

With --unused, every player also ends up on the current key of the house secret.
It exits with 1 if anyone is left on an earlier one.`)
  .withConnection()
  .option('--player <player>', `only this player: "me", ${PLAYER_FORMS}`)
  .option('--unused', 'also the seeds that have no draws yet; run it twice after serving an old copy of a data folder')
  .withJson()
  .examples('reveal', 'reveal --player me', 'reveal --unused')
  .action(async (options: ConnectionOptions & { player?: string; unused?: true; json?: true }) => {
    const client = await connect(options);
    const player = options.player && (await findPlayer(client, options.player));
    const result = await reveal(client, { player, unused: options.unused });
    const { revealed = 0, left = 0 } = options.unused ? await leaveEarlierKeys(client, player) : {};
    result.revealed += revealed;
    if (options.json) jsonToStdout(result);
    else toStdout(`Revealed ${counted(result.revealed, 'seed')}.`);
    if (left > 0) {
      throw new Failure(
        `${counted(left, 'player still holds', 'players still hold')} a seed from an earlier key of the house secret. An instance that had not read the new key yet may have added them just now. Run this again in six minutes.`,
      );
    }
  });
