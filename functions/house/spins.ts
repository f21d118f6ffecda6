/** A spin, from the wish to the stored commit: gather what it needs, decide it once, and hand on what was played. */
import { boundRevision } from '../../domain/booth/turns.ts';
import type { Commit } from '../../domain/core/commit.ts';
import { seededDraws } from '../../domain/core/draws.ts';
import { isSlotId, isStudioGameName } from '../../domain/games/names.ts';
import type { HouseDefinition } from '../../domain/house.ts';
import type { Spin } from '../../domain/player/commands.ts';
import { decideSpin, NO_SUCH_PLAYER } from '../../domain/player/decide.ts';
import type { PlayerEvent } from '../../domain/player/events.ts';
import { GameFailed, playAgain, type SpinsPlayed } from '../../domain/player/spins.ts';
import { isSlotSpun } from '../../domain/player/spun.ts';
import { earliestSlotRevision, type Player } from '../../domain/player/state.ts';
import { InvalidField, Refusal } from '../../domain/refusals.ts';
import { settingsOf } from '../../domain/rules/document.ts';
import { playerStream, slotStream } from '../../domain/streams.ts';
import type { CommandRequest } from '../core/request.ts';
import { describeError, type Runtime } from '../core/runtime.ts';
import type { CommandResult } from '../core/stream-store.ts';
import type { HouseClock } from './house-clock.ts';
import { KeptSeeds } from './kept-seeds.ts';
import { missingModule, type PlayedGames } from './played-games.ts';
import { leftOut, type Players } from './players.ts';
import type { SlotRevisions } from './revisions.ts';
import type { RuleBook } from './rule-book.ts';
import type { Seeds } from './seeds.ts';

interface Parts {
  definition: HouseDefinition;
  players: Players;
  rules: RuleBook;
  slots: SlotRevisions;
  seeds: Seeds;
  clock: HouseClock;
  playedGames: PlayedGames;
  runtime: Runtime;
}

interface SpinWish extends Omit<Spin, 'type' | 'at' | 'revision' | 'slot' | 'house' | 'draws'> {
  /** The player's, as the caller saw them. */
  version?: number | undefined;
  /** The request's `Accepted-Seed`. */
  acceptedSeed?: string | undefined;
}

export class Spins {
  private readonly keptSeeds: KeptSeeds;

  constructor(
    private readonly house: Parts,
    private readonly drawsFrom = seededDraws,
  ) {
    this.keptSeeds = new KeptSeeds(house.players.store);
  }

  async play(
    id: string,
    request: CommandRequest,
    wish: SpinWish,
  ): Promise<CommandResult<Player | null, PlayerEvent, Refusal, SpinsPlayed>> {
    const result = await this.house.players.store.execute(playerStream(id), request, async (player, at) => {
      if (!player) return NO_SUCH_PLAYER;
      const command = await this.commandFor(id, player, at, wish);
      if (command instanceof Refusal) return command;
      const spins = decideSpin(command, player);
      if (spins instanceof Refusal) return spins;
      if (spins.stoppedBy) this.logged(spins.stoppedBy, wish.game);
      const byProduct = { rules: command.revision.rules, results: spins.results };
      return (await this.refuseChangedCode(command)) ?? { events: spins.events, byProduct };
    });
    if (result instanceof Refusal) return this.logged(result, wish.game);
    return { ...result, byProduct: result.byProduct ?? (await this.playedIn(result.commit)) };
  }

  private async commandFor(
    id: string,
    player: Player,
    at: string,
    { version, acceptedSeed, ...wish }: SpinWish,
  ): Promise<Spin | Refusal> {
    const { definition, players, rules, slots, seeds, clock } = this.house;
    const { game } = wish;
    if (definition.without.includes(game)) return leftOut(game);
    const wrongClock = await clock.refuse(at);
    if (wrongClock) return wrongClock;

    const bound = boundRevision(game, player);
    // All are in memory on most spins. On a cold start each is a round trip, so they go side by side.
    const [revision, slot, serverSeed] = await Promise.all([
      bound === null ? rules.inForce(player.rules) : rules.named(bound),
      isSlotId(game) ? slots.inForce(slotStream(game), earliestSlotRevision(game, player)) : null,
      seeds.open(id, player.seed),
    ]);
    if (!slot && !definition.games.has(game)) {
      if (isStudioGameName(game) && revision.rules[game]) return new Refusal('game_closed', missingModule(game));
      const offered = [...definition.games.keys()].filter((name) => !definition.without.includes(name));
      return new InvalidField(
        'game',
        `must be ${offered.join(', ')}${offered.length > 0 ? ' or ' : ''}the id of a published slot`,
      );
    }

    const refusal =
      (await players.refuseUnseenTurn(id, player, version)) ??
      (await this.keptSeeds.refuseSpin(id, player, acceptedSeed));
    const draws = this.drawsFrom(serverSeed, player.clientSeed);
    return refusal ?? { type: 'Spin', ...wish, at, revision, slot: slot ?? undefined, house: definition, draws };
  }

  private async refuseChangedCode({ game: name, revision }: Spin): Promise<Refusal | null> {
    const [game, settings] = [this.house.definition.studioGames.get(name), settingsOf(name, revision.rules)];
    const why = game && settings && (await this.house.playedGames.admit(name, game, settings));
    return why ? new Refusal('game_failed', why) : null;
  }

  /** The caller of a game that is broken or missing gets no 5xx, so an alarm counts these lines. */
  private logged(refusal: Refusal, name: string): Refusal {
    const { code, detail } = refusal;
    if (code !== 'game_failed' && detail !== missingModule(name)) return refusal;
    const error = refusal instanceof GameFailed ? describeError(refusal.cause.cause ?? refusal.cause) : undefined;
    this.house.runtime.log({ level: 'error', event: 'game_failed', name, detail, error });
    return refusal;
  }

  /** A retry's answer is worked out again from its commit. */
  private async playedIn({ events }: Commit<PlayerEvent>): Promise<SpinsPlayed | undefined> {
    const spins = events.filter((event) => event.type === 'Spun');
    const [first] = spins;
    if (!first) return undefined;
    const { rules } = await this.house.rules.named(first.rules);
    const slot = isSlotSpun(first) ? await this.house.slots.find(slotStream(first.game), first.revision) : null;
    return { rules, results: spins.map((spun) => playAgain(spun, rules, slot)) };
  }
}
