/** Decides the commits of some streams again. Streams need nothing from each other, so each thread can have a judge. */
import type { Commit } from '../core/commit.ts';
import type { AnyEvent } from '../events.ts';
import { isSlotId } from '../games/names.ts';
import type { HouseDefinition } from '../house.ts';
import { once } from '../once.ts';
import { kindOf, PRIZES_STREAM, playerIdOf, RULES_STREAM, slotIdOf } from '../streams.ts';
import { unlessThrown } from '../unless-thrown.ts';
import type { Fault } from './faults.ts';
import type { FirstPass } from './first-pass.ts';
import { UnreadableExport } from './lines.ts';
import { refuseIfNewer } from './parse-commit.ts';
import { type DrawCounts, PlayerAudit } from './player-audit.ts';
import { namesMissingRevision } from './published.ts';
import type { UnverifiedCommit } from './read-history.ts';
import { bookReplay, type Replay, rulesReplay, slotReplay } from './replays.ts';
import { StreamCheck } from './stream-check.ts';

/** What a judge is told beforehand. It is plain data, which can go to another thread. */
export type Brief = Pick<FirstPass, 'revisions' | 'rulesPublishedAt' | 'slots' | 'seeds'>;

/** A commit without its spins. From one that names a `missing` revision on, only its stream's chain can be checked. */
export type Passed = Pick<Commit<AnyEvent>, 'stream' | 'version' | 'at' | 'hash' | 'events'> & { missing?: string };

/** The commit, or its stream's first fault, or null if its line cannot be read. */
export type Ruling = Passed | Omit<Fault, 'version'> | null;

/** `draws` counts all that this judge has passed so far. */
export type Judge = (lines: string[]) => Promise<{ rulings: Ruling[]; draws: DrawCounts }>;

export function judgeFor(brief: Brief, house: HouseDefinition): Judge {
  const known = { ...brief, house };
  const draws = { proved: 0, unrevealed: 0, steerable: 0, unchecked: {} };
  const [faults, undecidable] = [new Map<string, string>(), new Set<string>()];

  function replayFor(stream: string): Replay<unknown, { type: string }> | null {
    if (stream === RULES_STREAM) return rulesReplay;
    if (stream === PRIZES_STREAM) return bookReplay;
    if (isSlotId(slotIdOf(stream) ?? '')) return slotReplay;
    return kindOf(playerIdOf(stream) ?? '') && new PlayerAudit(known, known.seeds.get(stream), draws);
  }
  const checkOf = once((stream: string) => {
    const replay = replayFor(stream);
    return replay && new StreamCheck(replay, known);
  });

  function rule(commit: UnverifiedCommit): Ruling {
    const { stream, version, at, hash, events } = commit as UnverifiedCommit & Passed;
    const [check, chainOnly] = [checkOf(stream), undecidable.has(stream)];
    if (!check) refuseIfNewer(commit);
    const fault =
      faults.get(stream) ?? (check ? check.next(commit, { chainOnly }) : 'A house has no stream of this name.');
    if (!fault) return { stream, version, at, hash, events: events.filter(({ type }) => type !== 'Spun') };
    if (!chainOnly && namesMissingRevision(fault)) {
      undecidable.add(stream);
      return { ...(rule(commit) as Passed), missing: fault };
    }
    faults.set(stream, fault);
    return { stream, message: withDoubt(fault, commit, house) };
  }
  function ruleOn(line: string): Ruling {
    const commit = unlessThrown(SyntaxError, () => JSON.parse(line));
    return typeof commit?.stream === 'string' ? unlessThrown(UnreadableExport, () => rule(commit)) : null;
  }
  return async (lines) => ({ rulings: lines.map(ruleOn), draws });
}

/** The auditor's module may be the one at fault. */
function withDoubt(message: string, { events }: UnverifiedCommit, { studioGames }: HouseDefinition): string {
  const { game } = Object(Object(events)[0]);
  const isOfCode = /^Spun(\.(draws|outcome|winCents|choice)|: .*\((game_failed|invalid_request)\))/.test(message);
  if (!isOfCode || !studioGames.has(game)) return message;
  return `${message} Either the commit is false, or this is not the code that ${game} was played with.`;
}
