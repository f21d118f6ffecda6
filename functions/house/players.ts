/** Brings the rules and seeds to a player's commands, and has the store run them. */

import { refuseOtherTurn } from '../../domain/booth/turns.ts';
import type { HouseDefinition } from '../../domain/house.ts';
import type { AddPlayer, PlayerCommand, Reveal } from '../../domain/player/commands.ts';
import { decide, NO_SUCH_PLAYER } from '../../domain/player/decide.ts';
import type { PlayerEvent } from '../../domain/player/events.ts';
import { type Limits, type PlayerLimits, tightenedTo } from '../../domain/player/limits.ts';
import type { Player } from '../../domain/player/state.ts';
import { InvalidField, Refusal } from '../../domain/refusals.ts';
import { kindOf, playerStream, RESTORE_ACTOR } from '../../domain/streams.ts';
import type { CommandRequest } from '../core/request.ts';
import type { Runtime } from '../core/runtime.ts';
import type { CommandResult, StreamStore } from '../core/stream-store.ts';
import type { HouseClock } from './house-clock.ts';
import type { RuleBook } from './rule-book.ts';
import type { Seeds } from './seeds.ts';

export type PlayerStore = StreamStore<Player | null, PlayerEvent, Refusal>;
export type PlayerResult = CommandResult<Player | null, PlayerEvent, Refusal>;

type CommandFor = (player: Player, at: string) => Promise<PlayerCommand | Refusal>;

export type TimedWish =
  | { type: 'AddMoney'; amountCents: number }
  | { type: 'StartBreak'; days: number }
  | { type: 'StartTurn'; games: number }
  | { type: 'ClaimBonus' }
  | ({ type: 'SetLimits' } & Partial<Limits>);

const TIGHT_ENOUGH = new Refusal('nothing_to_correct', 'The limits are tight enough already.');

export const leftOut = (game: string) => new Refusal('game_closed', `This house does not offer ${game}.`);

export class Players {
  constructor(
    readonly store: PlayerStore,
    private readonly rules: RuleBook,
    private readonly seeds: Seeds,
    private readonly clock: HouseClock,
    private readonly runtime: Runtime,
    private readonly definition: HouseDefinition,
  ) {}

  read(id: string): Promise<Player | null> {
    return this.store.read(playerStream(id));
  }

  /** For a command whose outcome turns on the time. It is given that, and the rules in force if it needs them. */
  sendByClock(id: string, request: CommandRequest, wish: TimedWish): Promise<PlayerResult> {
    const game = wish.type === 'StartTurn' ? 'prize' : wish.type === 'AddMoney' ? 'bandit' : null;
    return this.run(id, request, async (player, at) => {
      const wrongClock = await this.clock.refuse(at);
      if (wrongClock) return wrongClock;
      if (game && this.definition.without.includes(game)) return leftOut(game);
      if (wish.type === 'AddMoney' || wish.type === 'StartBreak') return { ...wish, at };
      return { ...wish, at, revision: await this.rules.inForce(player.rules) };
    });
  }

  voidTurn(id: string, request: CommandRequest, reason: string, version?: number): Promise<PlayerResult> {
    return this.run(
      id,
      request,
      async (player) => (await this.refuseUnseenTurn(id, player, version)) ?? { type: 'VoidTurn', reason },
    );
  }

  correctClock(id: string, request: CommandRequest, reason: string): Promise<PlayerResult> {
    return this.run(id, request, async (_, at) => ({ type: 'CorrectClock', at, now: this.clock.now(), reason }));
  }

  /** Tightens a player's limits to those of another state of theirs, where they are looser. True if that took a commit. */
  async holdToLimits(id: string, wanted: PlayerLimits | undefined, signal?: AbortSignal): Promise<boolean> {
    const outcome = await this.run(id, { ...this.ownRequest(), signal }, async (player) => {
      const tighter = tightenedTo(wanted, player.limits, this.clock.now());
      return tighter
        ? { type: 'SetLimits', ...tighter, revision: await this.rules.inForce(player.rules) }
        : TIGHT_ENOUGH;
    });
    return !(outcome instanceof Refusal);
  }

  /** For a command that the house sends by itself, having seen from the state that it is needed. */
  ownRequest(actor = RESTORE_ACTOR): CommandRequest {
    return { actor, origin: 'generated', key: this.runtime.randomHex(16), fingerprint: '' };
  }

  rotateSeed(id: string, request: CommandRequest, clientSeed: string | undefined): Promise<PlayerResult> {
    return this.run(id, request, async (player) => ({
      type: 'RotateSeed',
      clientSeed,
      ...(await this.reveal(id, player)),
    }));
  }

  remove(id: string, request: CommandRequest): Promise<PlayerResult> {
    return this.run(id, request, async (player) => ({ type: 'RemovePlayer', ...(await this.reveal(id, player)) }));
  }

  /** For a command that needs no rules, seeds or right clock, and so works even without the house secret. */
  send(id: string, request: CommandRequest, command: PlayerCommand): Promise<PlayerResult> {
    return this.run(id, request, async () => command);
  }

  /** The command that would add this player. The roster runs it, once the name is claimed. */
  async addition(id: string, name: string): Promise<AddPlayer> {
    return {
      type: 'AddPlayer',
      name,
      kind: kindOf(id) ?? 'walk-in',
      revision: await this.rules.inForce(),
      seed: await this.seeds.seal(id),
      nextSeed: await this.seeds.seal(id),
      clientSeed: this.runtime.randomHex(16),
    };
  }

  /** `version` is the player's as the caller saw them. It costs a read only if they have changed since. */
  async refuseUnseenTurn(id: string, player: Player, version = player.version): Promise<Refusal | null> {
    if (version === player.version || player.removed) return null;
    const seen = version < player.version && (await this.store.historyOf(playerStream(id))(version));
    if (!seen) return new InvalidField('version', `must not be above ${player.version}, the player's own`);
    return refuseOtherTurn(seen, player);
  }

  private run(id: string, request: CommandRequest, commandFor: CommandFor) {
    return this.store.execute(playerStream(id), request, async (player, at) => {
      const command = player ? await commandFor(player, at) : NO_SUCH_PLAYER;
      return command instanceof Refusal ? command : decide(command, player);
    });
  }

  private async reveal(id: string, player: Player): Promise<Reveal> {
    return { revealedServerSeed: await this.seeds.open(id, player.seed), freshSeed: await this.seeds.seal(id) };
  }
}
