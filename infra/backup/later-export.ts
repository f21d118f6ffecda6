/** Reads how each player was protected in an export or an archive that is later than the backup. */

import { UnreadableExport } from '../../domain/audit/lines.ts';
import { parseCommit } from '../../domain/audit/parse-commit.ts';
import { type History, readCommits } from '../../domain/audit/read-history.ts';
import { playerReplay } from '../../domain/audit/replays.ts';
import { applyCommit } from '../../domain/core/aggregate.ts';
import { hashOf, type Receipt, receiptOf } from '../../domain/core/commit.ts';
import type { PlayerEvent } from '../../domain/player/events.ts';
import type { Player } from '../../domain/player/state.ts';
import { kindOf, playerIdOf } from '../../domain/streams.ts';
import type { Backup } from './read-backup.ts';

export interface LaterPlayer {
  /** Folded from the events below alone, so its money means nothing. */
  state: Player;
  addedBy: string;
  /** The newest commit that had one of those events. */
  newest: Receipt;
}

export interface LaterExport {
  players: Map<string, LaterPlayer>;
  /** The time of its newest commit that is not dated in the future. Null if it is one player's, and so says nothing of the others. */
  reachesTo: string | null;
}

const TYPES: unknown[] = [
  'PlayerAdded',
  'ProfileErased',
  'BreakStarted',
  'SuspensionChanged',
  'LimitsSet',
  'PlayerRemoved',
] satisfies PlayerEvent['type'][];

/** Throws `UnreadableExport`. It need not verify, since it may come from a house that is being restored for its damage. */
export async function readLaterExport(
  history: History,
  backup: Backup,
  warn: (message: string) => void,
): Promise<LaterExport> {
  const players = new Map<string, LaterPlayer>();
  const now = new Date().toISOString();
  let [newestAt, isSameHouse] = ['', backup.commits === 0];
  const { player } = await readCommits(history, (unverified) => {
    const { stream, version, at, hash, events } = unverified;
    isSameHouse ||= backup.firstHashes.has(String(hash));
    if (String(at) > newestAt && String(at) <= now) newestAt = String(at);
    const id = playerIdOf(stream);
    if (!id || !kindOf(id)) return;

    const isWhole = hashOf(unverified) === hash;
    if (isWhole && ![events].flat().some((event) => TYPES.includes(Object(event).type))) return;
    const [commit, known] = [isWhole && parseCommit(playerReplay.schema, unverified), players.get(id)];
    if (!commit || typeof commit === 'string' || (!known && commit.events[0]?.type !== 'PlayerAdded')) {
      return warn(`Version ${Number(version)} of ${stream} is damaged in the export, so it is not applied again.`);
    }
    const state = applyCommit(playerReplay.aggregate, known?.state ?? null, commit) as Player;
    players.set(id, { state, addedBy: known?.addedBy ?? commit.actor, newest: receiptOf(commit) });
  });
  if (!isSameHouse) throw new UnreadableExport("It shares no history with the backup, so it is another house's.");
  return { players, reachesTo: player === null ? newestAt : null };
}
