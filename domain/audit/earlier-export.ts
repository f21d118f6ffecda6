/** A history that someone kept, which must be a prefix of the one being verified, stream by stream. */

import { type Commit, commitOf } from '../core/commit.ts';
import { AnyEvent } from '../events.ts';
import { isInExportOf } from './export-format.ts';
import { shown } from './faults.ts';
import { UnreadableExport } from './lines.ts';
import { parseCommit } from './parse-commit.ts';
import { type History, readCommits, type UnverifiedCommit } from './read-history.ts';
import { chainFault, type Head } from './stream-check.ts';

/** The commits of the earlier export that this one lacks. Only `count` has them all if they would not fit in memory. */
export interface LostCommits {
  count: number;
  commits: Commit<AnyEvent>[];
  /** By stream: the names of the players among them. */
  names: Record<string, string>;
}

const MAX_LOST_CHARACTERS = 50_000_000;

/** Each stream's last commit, once its chain is checked. `player` is set if the file being verified is one player's. */
export async function earlierHeads(earlier: History, player: string | null): Promise<Map<string, Head>> {
  const [schema, found] = [commitOf(AnyEvent), new Map<string, Head>()];
  const damaged = (stream: string, why: string) => new UnreadableExport(`It is damaged in ${shown(stream)}. ${why}`);
  try {
    const { heads } = await readCommits(earlier, (unverified) => {
      if (player && !isInExportOf(player, unverified.stream))
        throw new UnreadableExport("It holds more than this one player's history. Compare exports of the same scope.");
      const commit = parseCommit(schema, unverified);
      if (typeof commit === 'string') throw damaged(unverified.stream, commit);
      const fault = chainFault(commit, found.get(commit.stream) ?? null);
      if (fault) throw damaged(commit.stream, fault);
      found.set(commit.stream, { version: commit.version, at: commit.at, hash: commit.hash });
    });
    for (const stream of Array.isArray(earlier) ? [] : [...heads.keys(), ...found.keys()]) {
      if (heads.get(stream)?.hash !== found.get(stream)?.hash)
        throw damaged(stream, 'It does not end as its closing line says.');
    }
    return found;
  } catch (error) {
    throw error instanceof UnreadableExport
      ? new UnreadableExport(`The earlier export cannot be used. ${error.message}`)
      : error;
  }
}

/** Reads the earlier export once more. `isLost` is asked of each commit in turn, until it holds for one of a stream. */
export async function lostCommits(earlier: History, isLost: (commit: Commit<AnyEvent>) => boolean) {
  const lost: LostCommits = { count: 0, commits: [], names: {} };
  const [names, losers] = [new Map<string, string>(), new Set<string>()];
  let characters = 0;
  await readCommits(earlier, (unverified) => {
    // The first reading checked it.
    const commit = unverified as UnverifiedCommit & Commit<AnyEvent>;
    const { stream, events } = commit;
    if (events[0]?.type === 'PlayerAdded') names.set(stream, events[0].name);
    if (!losers.has(stream) && !isLost(commit)) return;
    losers.add(stream);
    lost.count++;
    characters += JSON.stringify(commit).length;
    if (characters <= MAX_LOST_CHARACTERS) lost.commits.push(commit);
  });
  lost.names = Object.fromEntries([...names].filter(([stream]) => losers.has(stream)));
  return lost.count > 0 ? lost : null;
}
