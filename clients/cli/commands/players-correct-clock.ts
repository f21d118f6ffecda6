import type { Command } from 'commander';
import { ApiError } from '../../../api/client/errors.ts';
import { everyPlayerId } from '../../../api/client/export.ts';
import { counted } from '../../../domain/counted.ts';
import { type ConnectionOptions, connect, withConnection } from '../connection.ts';
import { findPlayer } from '../roster/find-player.ts';
import { jsonToStdout, showProgress, toStdout } from '../terminal.ts';
import { examples, notBlank, PLAYER_FORMS } from '../usage.ts';

const HELP = `\
Undo the effect of a clock that was ahead. The house takes no play, break or
limit while its clock is behind its history. Run this only if the clock is right
now: it appends a ClockCorrected commit, dated now, for each player whose history
is ahead. The wrong dates stay in the log, and no break or wait is shortened.
Needs a manager.`;

export function addCorrectClock(players: Command): void {
  withConnection(players.command('correct-clock'))
    .summary('undo the effect of a clock that was ahead')
    .description(HELP)
    .argument('[player]', `${PLAYER_FORMS} (default: every player who needs it)`, notBlank)
    .option('--reason <text>', 'why, for the history', notBlank, 'A clock was ahead')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', examples('players correct-clock', 'players correct-clock Amara'))
    .action(correctClocks);
}

async function correctClocks(player: string | undefined, options: ConnectionOptions & { reason: string; json?: true }) {
  const client = await connect(options);
  const corrected: { id: string; name: string }[] = [];
  let checked = 0;
  for await (const id of player ? [await findPlayer(client, player)] : everyPlayerId(client)) {
    try {
      const { name } = (await client.correctClock({ id, reason: options.reason })).player;
      corrected.push({ id, name });
    } catch (error) {
      if (player || !(error instanceof ApiError && error.code === 'nothing_to_correct')) throw error;
    }
    showProgress(`Correcting: ${counted(++checked, 'player')} checked`);
  }
  if (options.json) return jsonToStdout({ corrected });
  toStdout(corrected.map(({ id, name }) => `Corrected the clock of ${name} (${id}).`));
  toStdout(`${corrected.length} of ${counted(checked, 'player')} corrected.`);
}
