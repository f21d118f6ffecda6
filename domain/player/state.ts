import { NO_PRIZES, type PrizeCounts, plus } from '../booth/counts.ts';
import type { Aggregate } from '../core/aggregate.ts';
import type { Position } from '../core/commit.ts';
import { isStandardGame } from '../games/names.ts';
import { bytesOf } from '../json.ts';
import type { PlayerKind } from '../streams.ts';
import type { EventOf, PlayerEvent } from './events.ts';
import { afterLimitsSet, afterStake, type PlayerLimits } from './limits.ts';
import { isForMoney, isSlotSpun, type Spun } from './spun.ts';
import { type GameTotals, NO_GAMES, totalsAfter } from './totals.ts';

/** A server seed as the log may know it before it is revealed. */
export interface SealedSeed {
  hash: string;
  source: string;
}

export interface Turn {
  games: number;
  played: number;
  points: number;
  /** The revision it began with, and ends under. */
  rules: number;
}

/** Nothing here grows with play: a copy is stored with every commit. */
export interface Player extends GameTotals {
  version: number;
  name: string;
  kind: PlayerKind;
  removed: boolean;
  /** The newest revision that the player has met. They never go back to an earlier one. */
  rules: number;

  walletCents: number;
  machineCents: number;
  betCents: number;
  /** Moved into the machine since the last cash-out. */
  addedCents: number;

  seed: SealedSeed;
  nextSeed: SealedSeed;
  clientSeed: string;
  nonce: number;

  turn: Turn | null;
  lastTurnStarted: { at: string; turnOfDay: number } | null;
  /** The version that finished the newest turn. */
  lastTurnFinished: number | null;
  /** The version of the newest `ClockCorrected`, if there is one. */
  lastClockCorrection?: number;
  /** The slot played last. While they stay with it, they never go back to an earlier revision. */
  lastSlot?: { game: string; revision: number };
  /** What slots, a studio's games and several spins in one commit have added to the stream, beyond the size of ordinary commits. */
  extraBytes?: number;

  lastBonusAt?: string;
  /** All that was ever charged to the wallet. */
  chargedCents?: number;
  limits?: PlayerLimits;
  /** The end of the newest break, which may be over. */
  breakUntil?: string;
  suspended?: boolean;
  profileErased?: boolean;

  awarded: PrizeCounts;
  redeemed: PrizeCounts;
}

/** The state is null until the player is added. */
export const playerAggregate: Aggregate<Player | null, PlayerEvent> = {
  initialState: null,
  evolve,
  repair: () => [{ type: 'SnapshotRepaired' }],
};

function evolve(player: Player | null, event: PlayerEvent, position: Position): Player {
  if (event.type === 'PlayerAdded') return newPlayer(event);
  if (!player) throw new Error(`${position.stream} has ${event.type} before PlayerAdded.`);
  return { ...player, version: position.version, ...changes(player, event, position) };
}

function changes(
  player: Player,
  event: Exclude<PlayerEvent, { type: 'PlayerAdded' }>,
  { version, at }: Position,
): Partial<Player> {
  switch (event.type) {
    case 'MoneyAdded':
      return {
        walletCents: player.walletCents - event.amountCents,
        machineCents: player.machineCents + event.amountCents,
        addedCents: player.addedCents + event.amountCents,
      };
    case 'BetChanged':
      return { betCents: event.amountCents };
    case 'Spun':
      // After the first event of a commit, the player is at the commit's version already.
      return !isStandardGame(event.game) || player.version === version
        ? { extraBytes: (player.extraBytes ?? 0) + bytesOf(event), ...afterSpin(player, event, at) }
        : afterSpin(player, event, at);
    case 'CashedOut':
      return {
        walletCents: player.walletCents + event.amountCents,
        machineCents: player.machineCents - event.amountCents,
        addedCents: 0,
      };
    case 'TurnStarted':
      return {
        rules: event.rules,
        turn: { games: event.games, played: 0, points: 0, rules: event.rules },
        lastTurnStarted: { at, turnOfDay: event.turnOfDay },
      };
    case 'TurnFinished':
      return {
        nonce: event.nonce + 1,
        turn: null,
        lastTurnFinished: version,
        prize: { ...player.prize, turns: player.prize.turns + 1 },
      };
    case 'TurnVoided':
      return { turn: null };
    case 'PrizeAwarded':
      return { awarded: plus(player.awarded, event.prize, 1) };
    case 'PrizeRedeemed':
      return { redeemed: plus(player.redeemed, event.prize, 1) };
    case 'CreditGranted':
      return { walletCents: player.walletCents + event.amountCents };
    case 'CreditCharged':
      return {
        walletCents: player.walletCents - event.amountCents,
        chargedCents: (player.chargedCents ?? 0) + event.amountCents,
      };
    case 'BonusClaimed':
      return { walletCents: player.walletCents + event.amountCents, rules: event.rules, lastBonusAt: at };
    case 'LimitsSet':
      return { rules: event.rules, limits: afterLimitsSet(player.limits, event, at) };
    case 'LimitsZoneChanged': {
      const { type: _, ...counts } = event;
      return player.limits ? { limits: { ...player.limits, day: { ...counts, at } } } : {};
    }
    case 'BreakStarted':
      return { breakUntil: event.until };
    case 'SuspensionChanged':
      return { suspended: event.suspended };
    case 'ProfileErased':
      return { profileErased: true };
    case 'SeedRotated':
      return {
        seed: player.nextSeed,
        nextSeed: { hash: event.nextServerSeedHash, source: event.nextServerSeedSource },
        clientSeed: event.clientSeed,
        nonce: 0,
      };
    case 'PlayerRemoved':
      return { removed: true, turn: null };
    case 'ClockCorrected':
      // It moves no break and no limit, or a manager could end one by setting the clock back.
      return { lastClockCorrection: version };
    case 'SnapshotRepaired':
      return {};
  }
}

export function afterSpin(player: Player, spun: Spun, at: string): Partial<Player> {
  const nonce = spun.nonce + 1;
  if (!isForMoney(spun)) {
    const { turn, prize } = player;
    return {
      nonce,
      turn: turn && { ...turn, played: turn.played + 1, points: turn.points + spun.points },
      prize: { ...prize, spins: prize.spins + 1, points: prize.points + spun.points },
    };
  }
  const purse = spun.game === 'bandit' ? 'machineCents' : 'walletCents';
  const balanceCents = player[purse] - spun.stakeCents + spun.winCents;
  const slot = isSlotSpun(spun) && { lastSlot: { game: spun.game, revision: spun.revision } };
  const limits = player.limits && { limits: afterStake(player.limits, spun, at) };
  return { nonce, rules: spun.rules, [purse]: balanceCents, ...slot, ...limits, ...totalsAfter(player, spun) };
}

function newPlayer(added: EventOf<'PlayerAdded'>): Player {
  return {
    version: 1,
    name: added.name,
    kind: added.kind,
    removed: false,
    rules: added.rules,
    walletCents: added.walletCents,
    machineCents: 0,
    betCents: added.betCents,
    addedCents: 0,
    seed: { hash: added.serverSeedHash, source: added.serverSeedSource },
    nextSeed: { hash: added.nextServerSeedHash, source: added.nextServerSeedSource },
    clientSeed: added.clientSeed,
    nonce: 0,
    turn: null,
    lastTurnStarted: null,
    lastTurnFinished: null,
    ...NO_GAMES,
    awarded: NO_PRIZES,
    redeemed: NO_PRIZES,
  };
}

/** The earliest revision of a slot that the player may be dealt. */
export function earliestSlotRevision(game: string, { lastSlot }: Player): number {
  return lastSlot?.game === game ? lastSlot.revision : 1;
}
