/** Folds every stream again and compares its stored snapshots with the result, a bounded step at a time. */
import type { Fault } from '../../domain/audit/faults.ts';
import { type Published, slotKey } from '../../domain/audit/published.ts';
import { bookReplay, playerReplay, type Replay, rulesReplay, slotReplay } from '../../domain/audit/replays.ts';
import type { Commit } from '../../domain/core/commit.ts';
import { isSlotId } from '../../domain/games/names.ts';
import { PRIZES_STREAM, playerIdOf, RULES_STREAM, slotIdOf, slotStream } from '../../domain/streams.ts';
import { BOOK } from '../booth/book-codec.ts';
import { nullIfDamaged } from '../core/faults.ts';
import type { StoredAggregate } from '../core/snapshot.ts';
import { PLAYER } from '../store/codecs/player.ts';
import { RULES, SLOT } from '../store/codecs/published.ts';
import { type FoldedSoFar, type Repairer, StreamRebuild, type WrongSnapshots } from '../store/stream-rebuild.ts';
import type { House } from './house.ts';

export interface RebuildProgress {
  stream: string;
  /** Null if the stream is done. */
  soFar: FoldedSoFar | null;
}

interface RebuildStep {
  streams: number;
  commits: number;
  wrongSnapshots: (WrongSnapshots & { stream: string; repaired: boolean })[];
  /** Streams whose events are damaged or break the rules. Nothing in them is repaired. */
  faults: Fault[];
  next: RebuildProgress | null;
}

/** A step ends at whichever it reaches first. Each takes a few seconds at most, of the gateway's thirty. */
const COMMITS_PER_STEP = 2000;
const READS_PER_STEP = 50;
const CHARACTERS_PER_STEP = 1_500_000;

type Typed = { type: string };

function aggregateOf(
  stream: string,
): { aggregate: StoredAggregate<unknown, Typed>; replay: Replay<unknown, Typed> } | null {
  if (stream === RULES_STREAM) return { aggregate: RULES, replay: rulesReplay };
  if (stream === PRIZES_STREAM) return { aggregate: BOOK, replay: bookReplay };
  if (slotIdOf(stream)) return { aggregate: SLOT, replay: slotReplay };
  return playerIdOf(stream) ? { aggregate: PLAYER, replay: playerReplay } : null;
}

/** Without a `repairer`, it only checks. */
export async function rebuildStep(
  house: House,
  progress: RebuildProgress | null,
  repairer: Repairer | null,
): Promise<RebuildStep> {
  const step: RebuildStep = { streams: 0, commits: 0, wrongSnapshots: [], faults: [], next: null };
  const published: Published = { house: house.definition, revisions: new Map(), slots: new Map() };
  const prepare = (commit: Commit<Typed>) => loadNamedIn(commit, house, published);

  const listed = await house.log.list('streams', progress && { stream: progress.stream, version: 1 }, READS_PER_STEP);
  const waiting: RebuildProgress[] = listed.items.map(({ stream }) => ({ stream, soFar: null }));
  let [reads, characters] = [0, 0];
  for (const { stream, soFar } of progress?.soFar ? [progress, ...waiting] : waiting) {
    const kind = aggregateOf(stream);
    if (!kind) {
      step.faults.push({ stream, version: 1, message: 'This kind of stream takes a newer release of Reel Ledger.' });
      continue;
    }
    const rebuild = new StreamRebuild(house, { stream, ...kind, published, prepare, repairer });
    if (soFar) await rebuild.resume(soFar);
    while (!rebuild.isDone) {
      if (step.commits >= COMMITS_PER_STEP || characters >= CHARACTERS_PER_STEP || reads++ >= READS_PER_STEP) {
        return { ...step, next: { stream, soFar: rebuild.soFar() } };
      }
      const items = await rebuild.foldNextPage();
      step.commits += items.length;
      for (const { commit } of items) characters += commit.length;
    }
    step.streams++;
    if (rebuild.fault) step.faults.push(rebuild.fault);
    if (rebuild.wrong) step.wrongSnapshots.push({ stream, ...rebuild.wrong, repaired: rebuild.isRepaired });
  }
  return { ...step, next: listed.next && { stream: listed.next.stream, soFar: null } };
}

/** A revision that is missing or damaged is left out, and the replay then names the commit that needs it. */
async function loadNamedIn({ events }: Commit<Typed>, house: House, { revisions, slots }: Published): Promise<void> {
  const { game, rules, revision } = Object(events?.[0]);
  if (Number.isSafeInteger(rules) && !revisions.has(rules)) {
    const found = await house.rules.find(rules).catch(nullIfDamaged);
    if (found) revisions.set(rules, found);
  }
  if (
    typeof game === 'string' &&
    isSlotId(game) &&
    Number.isSafeInteger(revision) &&
    !slots.has(slotKey(game, revision))
  ) {
    const found = await house.slots.find(slotStream(game), revision).catch(nullIfDamaged);
    if (found) slots.set(slotKey(game, revision), found);
  }
}
