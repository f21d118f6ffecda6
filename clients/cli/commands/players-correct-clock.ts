import { createClient } from '../../../api/client/client.ts';
import { ApiError } from '../../../api/client/errors.ts';
import { everyPlayerId } from '../../../api/client/export.ts';
import { correctionIn } from '../../../domain/core/clock.ts';
import { counted } from '../../../domain/counted.ts';
import { CliCommand } from '../command.ts';
import { type ConnectionOptions, connect } from '../connection.ts';
import { Failure } from '../failure.ts';
import { openPrompts } from '../prompts.ts';
import { findPlayer } from '../roster/find-player.ts';
import { jsonToStdout, showProgress, toStdout, warn } from '../terminal.ts';
import { notBlank, PLAYER_FORMS } from '../usage.ts';

export const correctClockCommand = new CliCommand('correct-clock')
  .summary('undo the effect of a clock that was ahead')
  .description(`\
Undo the effect of a clock that was ahead. The house takes no play, break or
limit while its clock is behind its history. Run this only if the clock is right
now: it appends a ClockCorrected commit, dated now, for each player whose history
is ahead. The wrong dates stay in the log, and no break is shortened. A player
whose looser limit came into force early must ask for it again. At a terminal, it
first asks whether the clock is right. Needs a manager.`)
  .withConnection()
  .argument('[player]', `${PLAYER_FORMS} (default: every player who needs it)`, notBlank)
  .option('--reason <text>', 'why, for the history', 'A clock was ahead')
  .withJson()
  .examples('players correct-clock', 'players correct-clock Amara')
  .action(correctClocks);

async function correctClocks(player: string | undefined, options: ConnectionOptions & { reason: string; json?: true }) {
  const client = await connect(options);
  if (process.stdin.isTTY && !options.json) await confirmClock(options.url);
  const corrected: { id: string; name: string; from: string; to: string }[] = [];
  let [checked, failed] = [0, 0];
  for await (const id of player ? [await findPlayer(client, player)] : everyPlayerId(client)) {
    try {
      const answer = await client.correctClock({ id, reason: options.reason });
      const { from = '', to = '' } = correctionIn(answer.events) ?? {};
      corrected.push({ id, name: answer.player.name, from, to });
    } catch (error) {
      if (player || !(error instanceof ApiError) || error.status === 401 || error.status === 403) throw error;
      // One damaged player must not keep the whole house waiting.
      if (error.code !== 'nothing_to_correct') {
        warn(`Could not check ${id}. ${error.message}`);
        failed++;
      }
    }
    showProgress(`Correcting: ${counted(++checked, 'player')} checked`);
  }
  if (options.json) jsonToStdout({ corrected });
  else {
    for (const { id, name, from, to } of corrected)
      toStdout(`Corrected the clock of ${name} (${id}) from ${from} to ${to}.`);
    toStdout(`${corrected.length} of ${counted(checked, 'player')} corrected.`);
  }
  if (failed > 0) throw new Failure(`${counted(failed, 'player')} could not be checked.`);
}

/** A clock that is behind looks just like one that was ahead, and a break that is taken under it is cut short. */
async function confirmClock(url: string): Promise<void> {
  // The health check is expected to fail, and then gives both dates. So it is not tried again.
  await createClient({ url, attempts: 1 })
    .getHealth()
    .catch((error: Error) => toStdout(error.message));
  const prompts = openPrompts();
  const answer = await prompts
    .ask("Does the house's clock show the true date and time? (yes/no)")
    .finally(prompts.close);
  if (!/^y(es)?$/i.test(answer ?? '')) throw new Failure('Nothing was changed. Set the clock right first.');
}
