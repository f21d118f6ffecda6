import { newestFiles } from '../archive/files.ts';
import { adoptHouse, type HouseDefinition } from '../house.ts';
import { RULES_STREAM, slotIdOf } from '../streams.ts';
import { sum } from '../sum.ts';
import { Bookings, overdueFault } from './bookings.ts';
import { type DatedAhead, noteDatedAhead } from './dated-ahead.ts';
import type { LostCommits } from './earlier-export.ts';
import { type Coverage, type Evidence, EvidenceCheck } from './evidence-check.ts';
import { type Fault, mismatch } from './faults.ts';
import { type ClockCorrection, firstPass } from './first-pass.ts';
import { type Brief, type Judge, judgeFor, type Passed } from './judge.ts';
import type { History } from './read-history.ts';
import { secondPass } from './second-pass.ts';

export interface VerifyOptions extends Evidence {
  /** The present time, in UTC with milliseconds. With it, the verdict lists commits that are dated in the future. */
  now?: string | undefined;
  /** What `defineHouse` gave. Without it, the outcomes of a studio's games are left unchecked. */
  house?: HouseDefinition | undefined;
}

export interface Verdict {
  /** There is no fault, and nothing is `unchecked` or `waiting`. */
  ok: boolean;
  streams: number;
  commits: number;
  /** A draw is one nonce: a spin, or the coin flips that settle a turn. */
  draws: { proved: number; unrevealed: number };
  /**
   * Draws under a server seed that the house chose when it already knew the client seed: a player's first, or
   * one that a rotation without a new client seed put into use. They follow from it, but it could be picked to lose.
   */
  steerableDraws: number;
  /** By game: the plays that were taken as recorded, since `house` lacks it. Their stakes and balances were checked. */
  unchecked: Record<string, number>;
  /** The id, if this is one player's export, which is checked without the prize book. */
  player: string | null;
  /** Entries of the prize book that match a player's award or hand-over. */
  bookings: number;
  /** Recent awards and hand-overs that the book did not have yet. They are not faults. */
  pendingBookings: number;
  /** They are not faults: a clock was wrong, and it may be the auditor's. */
  datedAhead: DatedAhead[];
  /** Each dates a player's earlier commits anew in reports, which could hide them. So an auditor must see them all. */
  clockCorrections: ClockCorrection[];
  /** The journal's entries and the commits that they name, if the history has it. */
  journal: { entries: number; commits: number } | null;
  coverage: Coverage;
  /** Statements that the house signed with a known key, and that cannot both be true. Each comes with a fault. */
  contradictions: string[];
  /** Null unless `against` has commits that this file lacks. */
  lost: LostCommits | null;
  /**
   * A stream's first fault: after it the state is unknown, so the rest of that stream is not judged. A fault of the
   * journal or of a checkpoint has `journal` or `checkpoint` as its `stream`.
   */
  faults: Fault[];
  /** An archive may end between a commit and another that it names. From there on, only its stream's hashes are checked. */
  waiting: Fault[];
}

/** For a history of so many commits: what starts a judge on each of some other threads. With none, this thread judges. */
type Threads = (commits: number) => ((brief: Brief) => Judge)[];

/**
 * Proves an export or an archive with no server and no secret. Every commit is decided again from the state before it,
 * by the code that made it, and must come out the same. Throws `UnreadableExport` if the file is not whole,
 * or if a newer release wrote part of it, and `UnreadableNote` if a key or a note is malformed.
 */
export async function verify(history: History, options: VerifyOptions = {}, threads?: Threads): Promise<Verdict> {
  const { now, house, ...kept } = options;
  const evidence = new EvidenceCheck(history, kept);
  const { journal } = evidence;
  // An entry must be read before its commits. An archive has them in that order, so it need not be read beforehand.
  const [isArchive, addEntry] = [Array.isArray(history), (entry: unknown) => journal.addEntry(entry)];
  const known = await firstPass(history, adoptHouse(house), isArchive ? undefined : addEntry);
  const { revisions, rulesPublishedAt, slots, seeds, player, corrections } = known;
  await evidence.begin(player);
  for (const [stream, head] of known.heads) evidence.expected.expect({ stream, ...head, by: 'closing line' });

  const [heads, faults, waiting] = [new Map<string, Passed>(), new Map<string, Fault>(), new Map<string, Fault>()];
  const lengthOf = (stream: string) => heads.get(stream)?.version ?? 0;
  const hasFault = (stream: string) => faults.has(stream);
  function addFault(fault: Fault, isWaiting = false): void {
    const first = isWaiting ? waiting : faults;
    if (fault.version < (first.get(fault.stream)?.version ?? Number.POSITIVE_INFINITY)) first.set(fault.stream, fault);
  }
  const mayWait = newestFiles(Array.isArray(history) ? history : []);
  const [bookings, datedAhead] = [new Bookings(corrections), new Map<string, DatedAhead>()];
  const others = threads?.(known.commits) ?? [];
  const counts = await secondPass(history, {
    brief: { revisions, rulesPublishedAt, slots, seeds },
    startJudges: others.length > 0 ? others : [(brief) => judgeFor(brief, known.house)],
    onJournalEntry: isArchive ? addEntry : undefined,
    onRuling(ruling, { file }) {
      const [{ stream }, place] = [ruling, file ? ` It is in ${file}.` : ''];
      const version = lengthOf(stream) + 1;
      if ('message' in ruling) return addFault({ stream, version, message: ruling.message + place });
      if (ruling.missing) addFault({ stream, version, message: ruling.missing + place }, mayWait.has(file));
      evidence.addCommit(ruling);
      bookings.addCommit(ruling, heads.get(stream)?.at, mayWait.has(file));
      if (now !== undefined) noteDatedAhead(datedAhead, ruling, now);
      heads.set(stream, ruling);
    },
  });

  const { streamFaults, otherFaults, ...findings } = await evidence.finish(lengthOf, hasFault);
  for (const fault of streamFaults) addFault(fault);
  for (const { stream, version } of isArchive && journal.fault ? [] : heads.values()) {
    const listed = (isArchive ? journal.streams.get(stream)?.length : known.heads.get(stream)?.version) ?? 0;
    const message = mismatch(
      `The number of commits (by the ${isArchive ? 'journal' : 'closing line'})`,
      listed,
      version,
    );
    if (version > listed) addFault({ stream, version: listed + 1, message });
  }
  const pending = player ? [] : bookings.pending(hasFault);
  for (const [fault, isWaiting] of [...bookings.faults(lengthOf, hasFault)]) addFault(fault, isWaiting);
  for (const fault of overdueFault(pending, heads, now)) addFault(fault);

  // The rules and slots first, since a fault there is the cause of those in the streams that name them.
  const isPublished = ({ stream }: Fault) => Number(stream === RULES_STREAM || slotIdOf(stream) !== null);
  const found = [...faults.values(), ...otherFaults].sort((a, b) => isPublished(b) - isPublished(a));
  const total = (count: 'proved' | 'unrevealed' | 'steerable') => sum(counts.map((each) => each[count]));
  const games = [...new Set(counts.flatMap(({ unchecked }) => Object.keys(unchecked)))].sort();
  return {
    ok: found.length + waiting.size + games.length === 0,
    streams: new Set([...heads.keys(), ...faults.keys()]).size,
    commits: known.commits,
    draws: { proved: total('proved'), unrevealed: total('unrevealed') },
    steerableDraws: total('steerable'),
    unchecked: Object.fromEntries(
      games.map((game) => [game, sum(counts.map(({ unchecked }) => unchecked[game] ?? 0))]),
    ),
    player,
    bookings: bookings.matched,
    pendingBookings: pending.length,
    datedAhead: [...datedAhead.values()],
    clockCorrections: [...corrections.values()].flat(),
    journal: journal.entries > 0 ? { entries: journal.entries, commits: journal.commits } : null,
    ...findings,
    faults: found,
    waiting: [...waiting.values()],
  };
}
