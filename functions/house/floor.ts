/** The part of the house where people play. It needs no roster, journal, view or odds. */
import type { Position } from '../../domain/core/commit.ts';
import type { seededDraws } from '../../domain/core/draws.ts';
import { DEFAULT_HOUSE } from '../../domain/house.ts';
import { DerivedTable } from '../core/derived-table.ts';
import { StreamStore } from '../core/stream-store.ts';
import { PLAYER } from '../store/codecs/player.ts';
import { SLOT } from '../store/codecs/published.ts';
import { LogQueries } from '../store/log-queries.ts';
import { HouseClock } from './house-clock.ts';
import { Keyring, type SecretSource } from './keyring.ts';
import { PlayedGames } from './played-games.ts';
import { type PlayerStore, Players } from './players.ts';
import type { ProjectionSettings } from './projections.ts';
import { Revisions } from './revisions.ts';
import { RuleBook } from './rule-book.ts';
import { Seeds } from './seeds.ts';
import { Signer } from './signer.ts';
import { Spins } from './spins.ts';

export interface FloorSettings extends ProjectionSettings {
  secret: SecretSource;
  /** The name that the house signs under, unless its secret has another. */
  origin: string;
  /** What `latestCommit` found. Without it, an instance judges its clock only by the commits that it meets. */
  latestCommit?: Position | null;
  /** Only the test kit gives this, to force a draw. */
  drawsFrom?: typeof seededDraws;
}

export type Floor = ReturnType<typeof openFloor>;

export function openFloor(settings: FloorSettings) {
  const { storage, secret, origin, runtime, definition = DEFAULT_HOUSE } = settings;
  const [log, derived] = [new LogQueries(storage.log), new DerivedTable(storage.derived)];
  const [rules, slots] = [new RuleBook(log, runtime), new Revisions(SLOT, log, runtime)];
  const keyring = new Keyring(secret, runtime);
  const seeds = new Seeds(keyring, runtime);
  const clock = new HouseClock(log, runtime, settings.latestCommit);
  const store: PlayerStore = new StreamStore(PLAYER, log, runtime, (commit) => clock.note(commit));
  const players = new Players(store, rules, seeds, clock, runtime, definition);
  const playedGames = new PlayedGames(definition, derived);
  const parts = { definition, log, derived, rules, slots, keyring, seeds, clock, players, playedGames, runtime };
  return { ...parts, spins: new Spins(parts, settings.drawsFrom), signer: new Signer(keyring, origin, rules, slots) };
}
