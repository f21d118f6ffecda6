/** What restoring into a folder and into a stack have in common. Each step is safe to repeat. */
import pMap from 'p-map';
import { counted } from '../../domain/counted.ts';
import { playerStream } from '../../domain/streams.ts';
import { type House, openHouse } from '../../functions/house/house.ts';
import { type ReconcileProgress, reconcileStep } from '../../functions/house/reconcile.ts';
import { DamagedLog, StrandedPlayer } from '../../functions/house-fault.ts';
import { systemRuntime } from '../../functions/runtime.ts';
import { fingerprintOf } from '../../functions/store/request.ts';
import type { Storage } from '../../functions/store/storage.ts';
import type { Backup } from './read-backup.ts';

export interface Reporter {
  progress(line: string): void;
  /** Something that a manager must see to. The restore goes on. */
  warn(message: string): void;
}

const PLAYERS_AT_ONCE = 16;

export function openRestoredHouse({ secret, origin }: Backup, storage: Storage): House {
  // Nothing is logged, since each fault is also thrown. The origin may be blank, since a restore signs nothing.
  const runtime = { ...systemRuntime, log: () => {} };
  return openHouse({ storage, secret: async () => secret, origin: origin ?? '', runtime });
}

/**
 * A restore winds players back to draws that they may have seen, and the commits that are lost may have revealed both
 * the seed in use and the next. Only the third is new, so each player's seed is rotated twice.
 */
export async function replaceSeeds({ players }: House, backup: Backup, reporter: Reporter): Promise<void> {
  const request = (rotation: number) =>
    ({
      actor: 'restore',
      origin: 'caller',
      key: `restore-${backup.id.slice(0, 16)}-${rotation}`,
      fingerprint: fingerprintOf(['rotateSeed', {}]),
    }) as const;

  async function replace(id: string, index: number): Promise<void> {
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
  await pMap(backup.playerIds, replace, { concurrency: PLAYERS_AT_ONCE });
}

/** Finishes what was under way when the backup was taken: claims on names, the journal, the totals. */
export async function catchUp(house: House, reporter: Reporter): Promise<void> {
  for (let next: ReconcileProgress | null | undefined; next !== null; ) {
    reporter.progress(`Restoring: checking the ${next?.phase ?? 'names'}`);
    const step = await reconcileStep(house, next);
    for (const conflict of step.conflicts) reporter.warn(conflict);
    next = step.next;
  }
}
