import { isInFuture } from '../core/clock.ts';
import type { SlotRevision } from '../games/slot/game.ts';
import type { HouseDefinition } from '../house.ts';
import type { MoneySpun, SlotSpun } from '../player/spun.ts';
import type { Revision } from '../rules/document.ts';

/** The house's games, and what it had published. That is all that deciding a commit again needs from outside its stream. */
export interface Published {
  /** A game that it lacks is taken as it was recorded. */
  house: HouseDefinition;
  revisions: Map<number, Revision>;
  /** By `slotKey`. */
  slots: Map<string, SlotRevision>;
}

/** Whether a fault is one of the two below that a later file of an archive could still put right. */
export function namesMissingRevision(fault: string): boolean {
  return /^[\w.]+: expected a published revision/.test(fault);
}

/** The revision of the rules that an event names, or what is wrong with that. */
export function revisionNamedBy(
  { type, rules: revision }: { type: string; rules: number },
  earliest: number,
  { revisions }: Published,
): Revision | string {
  if (revision < earliest) return `${type}.rules: expected revision ${earliest} or later, found ${revision}.`;
  return revisions.get(revision) ?? `${type}.rules: expected a published revision, found ${revision}.`;
}

/**
 * An event may name any revision that its player has not gone past, so a house could stay on an old one to get round its
 * own ceiling. This says so, if every revision that honest clocks could have had in force forbids the stake.
 */
export function ceilingFault(
  { rules: named, stakeCents }: MoneySpun,
  at: string,
  { revisions, rulesPublishedAt }: Published & { rulesPublishedAt: string[] },
): string | null {
  // Nearly always, the next revision came later than the spin.
  if (!isInFuture(at, rulesPublishedAt[named] ?? at)) return null;
  const first = rulesPublishedAt.findLastIndex((published) => isInFuture(at, published)) + 1;
  const last = rulesPublishedAt.findLastIndex((published) => !isInFuture(published, at)) + 1;
  for (let number = first; number <= last; number++) {
    if (stakeCents <= (revisions.get(number)?.rules.maxStakeCents ?? stakeCents)) return null;
  }
  return named < first
    ? `Spun.stakeCents: expected no more than the ceiling of revision ${first}, which was in force by then, found ${stakeCents}.`
    : null;
}

export function slotKey(game: string, revision: number): string {
  return `${game} ${revision}`;
}

/** The revision of the slot that a round names, or what is wrong with that. */
export function slotNamedBy(
  { game, revision }: SlotSpun,
  earliest: number,
  { slots }: Published,
): SlotRevision | string {
  if (revision < earliest) return `Spun.revision: expected revision ${earliest} or later, found ${revision}.`;
  return (
    slots.get(slotKey(game, revision)) ?? `Spun.revision: expected a published revision of ${game}, found ${revision}.`
  );
}
