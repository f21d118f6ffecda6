import { bookingFor } from '../../../domain/booth/prize-book/decide.ts';
import type { Position } from '../../../domain/core/commit.ts';
import type { PlayerEvent } from '../../../domain/player/events.ts';
import { byLimit, LIMIT_NAMES, type PlayerLimits } from '../../../domain/player/limits.ts';
import { type Player, playerAggregate, type SealedSeed } from '../../../domain/player/state.ts';
import type { MoneyTotals } from '../../../domain/player/totals.ts';
import { fromHex, type StoredAggregate, toHex } from '../../core/snapshot.ts';

const packSeed = ({ hash, source }: SealedSeed) => fromHex(hash + source);
const unpackSeed = (bytes: Uint8Array): SealedSeed => ({
  hash: toHex(bytes.subarray(0, 32)),
  source: toHex(bytes.subarray(32)),
});

const packTotals = ({ spins, stakedCents, wonCents }: MoneyTotals) => [spins, stakedCents, wonCents] as const;
const unpackTotals = ([spins, stakedCents, wonCents]: ReturnType<typeof packTotals>) => ({
  spins,
  stakedCents,
  wonCents,
});

function packFormat1(player: Player) {
  const { turn, lastTurnStarted: started, prize } = player;
  return [
    [player.name, player.kind === 'account', player.removed, player.rules],
    [player.walletCents, player.machineCents, player.betCents, player.addedCents],
    // The client seed goes as bytes: a text decoder would drop a byte-order mark at its start.
    [packSeed(player.seed), packSeed(player.nextSeed), Buffer.from(player.clientSeed), player.nonce],
    turn && ([turn.games, turn.played, turn.points, turn.rules] as const),
    started && ([Date.parse(started.at), started.turnOfDay] as const),
    player.lastTurnFinished,
    [packTotals(player.bandit), packTotals(player.classic), [prize.spins, prize.turns, prize.points]],
    [player.awarded, player.redeemed],
  ] as const;
}

function unpackFormat1(packed: ReturnType<typeof packFormat1>, { version }: Position): Player {
  const [
    [name, isAccount, removed, rules],
    [walletCents, machineCents, betCents, addedCents],
    [seed, nextSeed, clientSeed, nonce],
    turn,
    started,
    lastTurnFinished,
    [bandit, classic, [spins, turns, points]],
    [awarded, redeemed],
  ] = packed;
  return {
    version,
    name,
    kind: isAccount ? 'account' : 'walk-in',
    removed,
    rules,
    walletCents,
    machineCents,
    betCents,
    addedCents,
    seed: unpackSeed(seed),
    nextSeed: unpackSeed(nextSeed),
    clientSeed: Buffer.from(clientSeed).toString(),
    nonce,
    turn: turn && { games: turn[0], played: turn[1], points: turn[2], rules: turn[3] },
    lastTurnStarted: started && { at: new Date(started[0]).toISOString(), turnOfDay: started[1] },
    lastTurnFinished,
    bandit: unpackTotals(bandit),
    classic: unpackTotals(classic),
    prize: { spins, turns, points },
    awarded,
    redeemed,
  };
}

const packTime = (at: string | null | undefined) => (at ? Date.parse(at) : null);
const unpackTime = (ms: number) => new Date(ms).toISOString();

function packLimits(limits: PlayerLimits) {
  const { stakedCents, lostCents, at, timeZone, heldUntil } = limits.day;
  const each = LIMIT_NAMES.map((name) => {
    const { cents, looser } = limits[name];
    return [cents, looser && ([looser.cents, Date.parse(looser.from)] as const)] as const;
  });
  return [each, stakedCents, lostCents, Date.parse(at), timeZone, packTime(heldUntil)] as const;
}

function unpackLimits(packed: ReturnType<typeof packLimits>): PlayerLimits {
  const [each, stakedCents, lostCents, atMs, timeZone, heldMs] = packed;
  return {
    ...byLimit((name) => {
      const [cents = null, looser = null] = each[LIMIT_NAMES.indexOf(name)] ?? [];
      return { cents, looser: looser && { cents: looser[0], from: unpackTime(looser[1]) } };
    }),
    day: {
      stakedCents,
      lostCents,
      at: unpackTime(atMs),
      timeZone,
      heldUntil: heldMs === null ? null : unpackTime(heldMs),
    },
  };
}

/** Each is null for a player who lacks it. */
function packOptionalFields(player: Player) {
  const { otherGames, lastSlot, limits } = player;
  return [
    otherGames ? Object.entries(otherGames).map(([game, totals]) => [game, packTotals(totals)] as const) : null,
    player.lastClockCorrection ?? null,
    lastSlot ? ([lastSlot.game, lastSlot.revision] as const) : null,
    player.extraBytes ?? null,
    packTime(player.lastBonusAt),
    player.chargedCents ?? null,
    limits ? packLimits(limits) : null,
    packTime(player.breakUntil),
    player.suspended ?? null,
    player.profileErased ?? null,
  ] as const;
}

/** Format 2 is format 1, followed by the optional fields. */
type Format2 = [ReturnType<typeof packFormat1>, ...ReturnType<typeof packOptionalFields>];

function unpackFormat2([format1, ...optional]: Format2, position: Position): Player {
  const [
    games,
    lastClockCorrection,
    slot,
    extraBytes,
    bonusMs,
    chargedCents,
    limits,
    breakMs,
    suspended,
    profileErased,
  ] = optional;
  return {
    ...unpackFormat1(format1, position),
    ...(games && { otherGames: Object.fromEntries(games.map(([game, totals]) => [game, unpackTotals(totals)])) }),
    ...(lastClockCorrection && { lastClockCorrection }),
    ...(slot && { lastSlot: { game: slot[0], revision: slot[1] } }),
    ...(extraBytes && { extraBytes }),
    ...(bonusMs !== null && { lastBonusAt: unpackTime(bonusMs) }),
    ...(chargedCents && { chargedCents }),
    ...(limits && { limits: unpackLimits(limits) }),
    ...(breakMs !== null && { breakUntil: unpackTime(breakMs) }),
    ...(suspended !== null && { suspended }),
    ...(profileErased && { profileErased }),
  };
}

export const PLAYER: StoredAggregate<Player | null, PlayerEvent> = {
  ...playerAggregate,
  codec: {
    format: 2,
    pack: (player) => player && [packFormat1(player), ...packOptionalFields(player)],
    readers: { 1: unpackFormat1, 2: unpackFormat2 },
  },
  listOf: (commit) => (bookingFor(commit) ? 'bookings' : null),
};
