/**
 * The state stored beside each commit. Writes bill by the kilobyte, and a player as JSON would take a
 * spin past the first one; so a snapshot is a MessagePack array whose positions are fixed here.
 * A change of layout takes a new SNAPSHOT_FORMAT and a pure upcast from the old one, never a replay.
 */
import { Decoder, Encoder } from '@msgpack/msgpack';
import { type Commit, fold, type Reducer } from '../../domain/commit.ts';
import type { PlayerEvent } from '../../domain/player/events.ts';
import { type MoneyTotals, type Player, playerReducer, type SealedSeed } from '../../domain/player/state.ts';
import { type BookEvent, bookingFor, bookReducer, type PrizeBook } from '../../domain/prize-book.ts';
import { type Revision, type RulesPublished, rulesReducer } from '../../domain/rules.ts';
import { HouseFault } from '../house-fault.ts';

const SNAPSHOT_FORMAT = 1;

/** How the store keeps one kind of stream. */
export interface StreamKind<State, Event> extends Reducer<State, Event> {
  pack(state: State): unknown;
  unpack(packed: unknown, commit: Commit<Event>): State;
  /** Whether the commit goes on the list that the projector hears of. */
  needsBooking?(commit: Commit<Event>): boolean;
}

export interface Snapshot<State> {
  state: State;
  fingerprint: string;
  /** The greatest UUIDv7 key in the stream so far, in hex, or empty. */
  greatestRisingKey: string;
}

const [encoder, decoder] = [new Encoder(), new Decoder()];
const fromHex = (hex: string): Uint8Array => Buffer.from(hex, 'hex');
const toHex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');

export function encodeSnapshot<State, Event>(kind: StreamKind<State, Event>, snapshot: Snapshot<State>): Uint8Array {
  const { state, fingerprint, greatestRisingKey } = snapshot;
  return encoder.encode([SNAPSHOT_FORMAT, fromHex(fingerprint), fromHex(greatestRisingKey), kind.pack(state)]);
}

export function decodeSnapshot<State, Event>(
  kind: StreamKind<State, Event>,
  bytes: Uint8Array,
  commit: Commit<Event>,
): Snapshot<State> {
  const [format, fingerprint, risingKey, packed] = decoder.decode(bytes) as [number, Uint8Array, Uint8Array, unknown];
  if (format !== SNAPSHOT_FORMAT) throw newerFormat('snapshot', format);
  return { state: kind.unpack(packed, commit), fingerprint: toHex(fingerprint), greatestRisingKey: toHex(risingKey) };
}

export function newerFormat(what: string, format: unknown): HouseFault {
  return new HouseFault(`The log holds a ${what} of format ${format}, which takes a newer release of Reel Ledger.`);
}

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

function packPlayer(player: Player) {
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

function unpackPlayer(packed: ReturnType<typeof packPlayer>, version: number): Player {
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

export const PLAYER: StreamKind<Player | null, PlayerEvent> = {
  ...playerReducer,
  pack: (player) => player && packPlayer(player),
  unpack: (packed, { version }) => unpackPlayer(packed as ReturnType<typeof packPlayer>, version),
  needsBooking: (commit) => bookingFor(commit) !== null,
};

const packBook = (book: PrizeBook) =>
  [book.resetAt, book.awarded, book.awardedEver, book.redeemed, book.restocked] as const;

export const BOOK: StreamKind<PrizeBook, BookEvent> = {
  ...bookReducer,
  pack: packBook,
  unpack(packed, { version }) {
    const [resetAt, awarded, awardedEver, redeemed, restocked] = packed as ReturnType<typeof packBook>;
    return { version, resetAt, awarded, awardedEver, redeemed, restocked };
  },
};

/** Each commit holds a whole document, so it is its own snapshot. */
export const RULES: StreamKind<Revision, RulesPublished> = {
  ...rulesReducer,
  pack: () => null,
  unpack: (_, commit) => fold(rulesReducer, [commit]),
};
