/** What a house must do before anyone plays, once it has been wound back to an earlier state. It is safe to repeat. */
import pMap from 'p-map';
import { counted } from '../../domain/counted.ts';
import { playerIdOf, playerStream, RESTORE_ACTOR } from '../../domain/streams.ts';
import { DamagedLog, ExplainedFault } from '../../functions/core/faults.ts';
import { fingerprintOf } from '../../functions/core/request.ts';
import type { House } from '../../functions/house/house.ts';
import { StrandedPlayer } from '../../functions/house/seeds.ts';
import type { DataFolder } from './folder/data-folder.ts';
import { StartError } from './start-error.ts';

export interface Reporter {
  progress(line: string): void;
  /** Something that a manager must see to. The work goes on. */
  warn(message: string): void;
}

export const PLAYERS_AT_ONCE = 16;

/** What no house can know about the commits that it has lost. */
export const UNKNOWN_SINCE =
  'a profile that was erased since then is served again, and a player who since took a break, was suspended or removed, or tightened a limit can play as before';

/**
 * Players are back at draws that they may have seen, and the lost commits may have revealed both the seed in use and
 * the next. Only the third is new, so each player's seed is rotated twice. `lossId` tells this loss from any other.
 */
export async function recoverFromLoss(
  { players, projections, clock }: House,
  lossId: string,
  playerIds: string[],
  reporter: Reporter,
): Promise<void> {
  await projections.journal.noteRestore(lossId, clock.now());
  const request = (rotation: number) =>
    ({
      actor: RESTORE_ACTOR,
      origin: 'caller',
      key: `restore-${lossId.slice(0, 16)}-${rotation}`,
      fingerprint: fingerprintOf(['rotateSeed', {}]),
    }) as const;

  async function replaceSeeds(id: string, index: number): Promise<void> {
    try {
      // A removed player is refused, and needs nothing.
      for (const rotation of [1, 2]) await players.rotateSeed(id, request(rotation), undefined);
    } catch (error) {
      if (!(error instanceof StrandedPlayer || error instanceof DamagedLog)) throw error;
      reporter.warn(
        `The seeds of ${playerStream(id)} were not replaced. ${error.message} Once that is put right, run "reel-ledger reveal --unused --player ${id}" twice.`,
      );
    }
    reporter.progress(`Restoring: the seeds of ${counted(index + 1, 'player')} replaced`);
  }
  await pMap(playerIds, replaceSeeds, { concurrency: PLAYERS_AT_ONCE });
}

/** A house that has accepted a loss does not listen until it has recovered from it, however many starts that takes. */
export async function finishRecovery(folder: DataFolder, house: House, reporter: Reporter): Promise<void> {
  if (!folder.recovery.isUnderWay()) return;
  const playerIds: string[] = [];
  for await (const streams of house.log.everyStream())
    playerIds.push(...streams.flatMap((stream) => playerIdOf(stream) ?? []));
  await recoverFromLoss(house, await folder.recovery.id(), playerIds, reporter).catch((error: unknown) => {
    if (!(error instanceof ExplainedFault)) throw error;
    throw new StartError(
      `This house has lost commits, so it cannot start until it has replaced its players' seeds. That needs the house secret: put ${folder.secretPath} back, and start again.`,
      { cause: error },
    );
  });
  await folder.recovery.finish();
  reporter.warn(
    `Replaced the seeds of ${counted(playerIds.length, 'player')}, so that no draw comes up again. This house cannot know what happened after its last whole commit: ${UNKNOWN_SINCE}.`,
  );
}
