/** Reads each commit back into the command that must have made it, for `decide` to run again. */
import { type Commit, commitOf } from '../commit.ts';
import type { Decision } from '../decision.ts';
import { type Draw, seededDraw } from '../draws.ts';
import { sha256Hex } from '../hash.ts';
import { nameFault, tidyName } from '../names.ts';
import type { PlayerCommand } from '../player/commands.ts';
import { decide } from '../player/decide.ts';
import { type EventOf, PlayerEvent } from '../player/events.ts';
import { type Player, playerReducer } from '../player/state.ts';
import { boundRevision } from '../player/turns.ts';
import { bookingFor } from '../prize-book.ts';
import type { Revision } from '../rules.ts';
import { accountPlayerId, playerStream, walkInPlayerId } from '../streams.ts';
import type { Bookings } from './bookings.ts';
import { mismatch, shown } from './faults.ts';
import type { Replay } from './stream-check.ts';
import type { Survey } from './survey.ts';

export const PlayerCommit = commitOf(PlayerEvent);

/** As `Verdict` explains them. */
interface DrawCounts {
  proved: number;
  unrevealed: number;
  steerable: number;
}

const STAFF_COMMANDS: PlayerCommand['type'][] = ['GrantCredit', 'RedeemPrize', 'RemovePlayer'];

export class PlayerReplay implements Replay<Player | null, PlayerEvent> {
  readonly schema = PlayerCommit;
  readonly reducer = playerReducer;
  private enrolledBy = '';
  private lastKey: string | null = null;
  private rotations = 0;
  private clientSeed = '';
  private isSteerable = true;
  /** The draw under the seed in use: undefined until it is needed, null if the file does not reveal it. */
  private provenDraw: Draw | null | undefined;

  constructor(
    private readonly survey: Survey,
    private readonly draws: DrawCounts,
    private readonly bookings: Bookings,
  ) {}

  decideAgain(commit: Commit<PlayerEvent>, player: Player | null): Decision<PlayerEvent> | string {
    const command = player ? this.commandOf(commit, player) : this.firstCommandOf(commit);
    if (typeof command === 'string') return command;
    if (player?.kind === 'account' && commit.actor !== this.enrolledBy && !isOpenToStaff(command, player)) {
      return mismatch('actor (only its own account plays for a player)', this.enrolledBy, commit.actor);
    }
    // Any repeat would take memory for every key. A command applied twice most often follows itself.
    if (commit.key !== null && commit.key === this.lastKey) {
      return `key: expected each to be used once, found ${shown(commit.key)} twice in a row.`;
    }
    return decide(command, player);
  }

  accept(commit: Commit<PlayerEvent>): void {
    this.lastKey = commit.key;
    for (const event of commit.events) {
      if (event.type === 'PlayerAdded') this.enrolledBy = commit.actor;
      if (event.type === 'Spun' || event.type === 'TurnFinished') {
        this.draws[this.provenDraw ? 'proved' : 'unrevealed']++;
        if (this.isSteerable) this.draws.steerable++;
      }
      if (event.type === 'SeedRotated') {
        this.rotations++;
        this.provenDraw = undefined;
        this.isSteerable = event.clientSeed === this.clientSeed;
      }
      if ('clientSeed' in event) this.clientSeed = event.clientSeed;
    }
    const booking = bookingFor(commit);
    if (booking) this.bookings.addDue(booking);
  }

  private firstCommandOf({ stream, actor, key, events: [added] }: Commit<PlayerEvent>): PlayerCommand | string {
    if (added?.type !== 'PlayerAdded') return mismatch('The first event', 'PlayerAdded', added?.type);
    const { name, kind, clientSeed } = added;
    const fault = name === tidyName(name) ? nameFault(name) : 'must be tidied';
    if (fault) return `PlayerAdded.name ${fault}: found ${shown(name)}.`;

    // A walk-in added without a key has an id that nothing in the file derives, so only its kind is known.
    const id = kind === 'account' ? accountPlayerId(actor) : key === null ? 'w' : walkInPlayerId(actor, key);
    if (!stream.startsWith(playerStream(id)))
      return mismatch('stream (from kind, actor and key)', playerStream(id), stream);

    const revision = this.revision(added, 0);
    if (typeof revision === 'string') return revision;
    const seed = { hash: added.serverSeedHash, source: added.serverSeedSource };
    const nextSeed = { hash: added.nextServerSeedHash, source: added.nextServerSeedSource };
    return { type: 'AddPlayer', name, kind, revision, seed, nextSeed, clientSeed };
  }

  private commandOf(commit: Commit<PlayerEvent>, player: Player): PlayerCommand | string {
    const rotated = commit.events.find((event) => event.type === 'SeedRotated');
    if (rotated) return rotationOf(rotated, commit, player);

    const event = commit.events[0];
    switch (event?.type) {
      case 'MoneyAdded':
        return { type: 'AddMoney', amountCents: event.amountCents };
      case 'BetChanged':
        return { type: 'ChangeBet', amountCents: event.amountCents };
      case 'CashedOut':
        return { type: 'CashOut' };
      case 'CreditGranted':
        return { ...event, type: 'GrantCredit' };
      case 'PrizeRedeemed':
        return { ...event, type: 'RedeemPrize' };
      case 'TurnStarted': {
        const revision = this.revision(event, player.rules);
        return typeof revision === 'string'
          ? revision
          : { type: 'StartTurn', games: event.games, revision, at: commit.at };
      }
      case 'Spun': {
        const revision = this.revision(event, boundRevision(event.game, player) ?? player.rules);
        if (typeof revision === 'string') return revision;
        const draw = this.drawUnderSeed(commit.stream, player) ?? recordedDraw(commit.events);
        return { type: 'Spin', game: event.game, revision, draw };
      }
      default:
        return `${event?.type}: no command starts a commit with this event here.`;
    }
  }

  private revision({ type, rules }: { type: string; rules: number }, earliest: number): Revision | string {
    if (rules < earliest) return `${type}.rules: expected revision ${earliest} or later, found ${rules}.`;
    return this.survey.revisions.get(rules) ?? `${type}.rules: expected a published revision, found ${rules}.`;
  }

  /** A seed that does not match its commitment proves nothing, and is reported where it is revealed. */
  private drawUnderSeed(stream: string, player: Player): Draw | null {
    if (this.provenDraw === undefined) {
      const seed = this.survey.seeds.get(stream)?.at(this.rotations);
      this.provenDraw = seed && sha256Hex(seed) === player.seed.hash ? seededDraw(seed, player.clientSeed) : null;
    }
    return this.provenDraw;
  }
}

function rotationOf(
  rotated: EventOf<'SeedRotated'>,
  commit: Commit<PlayerEvent>,
  player: Player,
): PlayerCommand | string {
  const { revealedServerSeed, clientSeed } = rotated;
  const hash = sha256Hex(revealedServerSeed);
  if (hash !== player.seed.hash) return mismatch('The hash of SeedRotated.revealedServerSeed', player.seed.hash, hash);
  const freshSeed = { hash: rotated.nextServerSeedHash, source: rotated.nextServerSeedSource };
  return commit.events.some((event) => event.type === 'PlayerRemoved')
    ? { type: 'RemovePlayer', revealedServerSeed, freshSeed }
    : { type: 'RotateSeed', revealedServerSeed, freshSeed, clientSeed };
}

function isOpenToStaff(command: PlayerCommand, player: Player): boolean {
  return command.type === 'RotateSeed'
    ? command.clientSeed === player.clientSeed
    : STAFF_COMMANDS.includes(command.type);
}

/** Until a seed is revealed its draws are taken as recorded, and all that follows from them is still checked. */
function recordedDraw([spun, finished]: PlayerEvent[]): Draw {
  return (_nonce, n, count) => {
    const reels = spun?.type === 'Spun' ? spun.reels.flat() : [];
    const flips = finished?.type === 'TurnFinished' ? finished.flips.map(Number) : [];
    const recorded = n === 2 ? flips : reels;
    return recorded.length === count ? recorded : Array.from({ length: count }, (_, index) => recorded[index] ?? 0);
  };
}
