/** A sitting is a player's run of spins for money, in any game and any tab of this browser, with no long pause in it. */
import * as z from 'zod';
import type { Played } from '../../../api/answers/shapes.ts';
import { isForMoney } from '../../../domain/player/spun.ts';
import { kept } from '../parts/kept.ts';

export const MINUTE_MS = 60_000;

/** This long without a spin ends a sitting. */
const PAUSE_MS = 30 * MINUTE_MS;

/** A copied tab fetches the answer that the original was waiting for, so the last few commits are remembered. */
const VERSIONS_REMEMBERED = 20;

const Sitting = z.object({
  startedAtMs: z.number(),
  lastSpinAtMs: z.number(),
  /** The next reminder is timed from here. */
  remindedAtMs: z.number(),
  /** Wins minus stakes. Bonuses, grants and charges are no part of it. */
  netCents: z.number(),
  versionsCounted: z.array(z.number()),
});
export type Sitting = z.infer<typeof Sitting>;

const byPlayer = kept('browser', 'sittings', z.record(z.string(), Sitting));

function sittingsAt(nowMs: number): Record<string, Sitting> {
  const all = Object.entries(byPlayer.read() ?? {});
  return Object.fromEntries(all.filter(([, { lastSpinAtMs }]) => nowMs - lastSpinAtMs < PAUSE_MS));
}

export const sittingOf = (id: string, nowMs: number): Sitting | null => sittingsAt(nowMs)[id] ?? null;

/** Adds an answer's spins for money, if it has any, to its player's sitting. */
export function countSpins({ player: { id, version }, events }: Played, nowMs: number): void {
  const spins = events.filter((event) => event.type === 'Spun').filter(isForMoney);
  const sittings = sittingsAt(nowMs);
  const before = sittings[id] ?? { startedAtMs: nowMs, remindedAtMs: nowMs, netCents: 0, versionsCounted: [] };
  if (spins.length === 0 || before.versionsCounted.some((counted) => counted === version)) return;
  const netCents = spins.reduce((sum, { winCents, stakeCents }) => sum + winCents - stakeCents, before.netCents);
  const versionsCounted = [...before.versionsCounted, version].slice(-VERSIONS_REMEMBERED);
  byPlayer.write({ ...sittings, [id]: { ...before, lastSpinAtMs: nowMs, netCents, versionsCounted } });
}

export function markReminded(id: string, nowMs: number): void {
  const sittings = sittingsAt(nowMs);
  if (sittings[id]) byPlayer.write({ ...sittings, [id]: { ...sittings[id], remindedAtMs: nowMs } });
}
