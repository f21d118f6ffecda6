/** Replays one player's stream, and adds the checks that need all of it: who acted, and what the seeds drew. */

import type { Commit } from '../core/commit.ts';
import { type Draws, seededDraws } from '../core/draws.ts';
import { sha256Hex } from '../core/hash.ts';
import type { PlayerCommand } from '../player/commands.ts';
import { decide } from '../player/decide.ts';
import type { PlayerEvent } from '../player/events.ts';
import { askedFor, LIMIT_NAMES } from '../player/limits.ts';
import { isForMoney, isStudioSpun } from '../player/spun.ts';
import type { Player } from '../player/state.ts';
import type { Decision } from '../refusals.ts';
import { RESTORE_ACTOR } from '../streams.ts';
import { mismatch, shown } from './faults.ts';
import { playerCommandOf } from './player-commands.ts';
import { ceilingFault, type Published } from './published.ts';
import { playerReplay, type Replay } from './replays.ts';

/** As `Verdict` explains them. */
export interface DrawCounts {
  proved: number;
  unrevealed: number;
  steerable: number;
  unchecked: Record<string, number>;
}

const STAFF_COMMANDS: PlayerCommand['type'][] = [
  'GrantCredit',
  'ChargeCredit',
  'RedeemPrize',
  'VoidTurn',
  'ChangeSuspension',
  'EraseProfile',
  'RemovePlayer',
  'CorrectClock',
  'RedoBreak',
];

export class PlayerAudit implements Replay<Player | null, PlayerEvent> {
  readonly schema = playerReplay.schema;
  readonly aggregate = playerReplay.aggregate;
  private enrolledBy = '';
  private lastKey: string | null = null;
  private lastAt = '';
  private rotations = 0;
  private clientSeed = '';
  private isSteerable = true;
  /** The draws of the seed in use: undefined until they are needed, null if the file does not reveal it. */
  private provenDraws: Draws | null | undefined;

  constructor(
    private readonly known: Published & { rulesPublishedAt: string[] },
    private readonly seeds: string[] | undefined,
    private readonly counts: DrawCounts,
  ) {}

  decideAgain(
    commit: Commit<PlayerEvent>,
    player: Player | null,
    published: Published,
  ): Decision<PlayerEvent> | string {
    const command = playerCommandOf(commit, player, published);
    if (typeof command === 'string') return command;
    if (player?.kind === 'account' && commit.actor !== this.enrolledBy && !isOpenTo(commit.actor, command, player)) {
      return mismatch('actor (only its own account plays for a player)', this.enrolledBy, commit.actor);
    }
    // Remembering every key would take too much memory. A command that is applied twice usually follows itself.
    if (commit.key !== null && commit.key === this.lastKey) {
      return `key: expected each to be used once, found ${shown(commit.key)} twice in a row.`;
    }
    const [first] = commit.events;
    // A commit that has the time of the one before may be dated ahead by a wrong clock, so its time proves nothing.
    const fault =
      first?.type === 'Spun' &&
      isForMoney(first) &&
      commit.at !== this.lastAt &&
      ceilingFault(first, commit.at, this.known);
    if (fault) return fault;
    if (player && command.type === 'Spin') command.draws = this.drawsOfSeed(player) ?? command.draws;
    return decide(command, player);
  }

  accept(commit: Commit<PlayerEvent>): void {
    this.lastKey = commit.key;
    for (const event of commit.events) {
      if (event.type === 'PlayerAdded') this.enrolledBy = commit.actor;
      if (event.type === 'Spun' || event.type === 'TurnFinished') {
        const { unchecked } = this.counts;
        if (isStudioSpun(event) && !this.known.house.games.has(event.game))
          unchecked[event.game] = (unchecked[event.game] ?? 0) + 1;
        else this.counts[this.provenDraws ? 'proved' : 'unrevealed']++;
        if (this.isSteerable) this.counts.steerable++;
      }
      if (event.type === 'SeedRotated') {
        this.rotations++;
        this.provenDraws = undefined;
        this.isSteerable = event.clientSeed === this.clientSeed;
      }
      if ('clientSeed' in event) this.clientSeed = event.clientSeed;
    }
    this.lastAt = commit.at;
  }

  /** A seed that does not match its commitment proves nothing. That fault is reported where it is revealed. */
  private drawsOfSeed(player: Player): Draws | null {
    if (this.provenDraws === undefined) {
      const seed = this.seeds?.[this.rotations];
      this.provenDraws = seed && sha256Hex(seed) === player.seed.hash ? seededDraws(seed, player.clientSeed) : null;
    }
    return this.provenDraws;
  }
}

/** Whether someone other than an account's holder may send this. */
function isOpenTo(actor: string, command: PlayerCommand, player: Player): boolean {
  if (command.type === 'RotateSeed') return command.clientSeed === player.clientSeed;
  if (command.type !== 'SetLimits') return STAFF_COMMANDS.includes(command.type);
  const [none, { limits }] = [Number.POSITIVE_INFINITY, player];
  return (
    actor === RESTORE_ACTOR &&
    LIMIT_NAMES.every((name) => (command[name] ?? none) <= (askedFor(limits?.[name]) ?? none))
  );
}
