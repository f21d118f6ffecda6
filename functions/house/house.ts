import type { Position } from '../../domain/core/commit.ts';
import type { seededDraws } from '../../domain/core/draws.ts';
import { StreamStore } from '../core/stream-store.ts';
import { PLAYER } from '../store/codecs/player.ts';
import { ProfileTable } from '../store/profile-table.ts';
import { RosterTable } from '../store/roster-table.ts';
import type { Storage } from '../store/tables.ts';
import { Health } from './health.ts';
import { HouseClock } from './house-clock.ts';
import { Keyring, type SecretSource } from './keyring.ts';
import { PlayedGames } from './played-games.ts';
import { type PlayerStore, Players } from './players.ts';
import { Profiles } from './profiles.ts';
import { openProjections, type ProjectionSettings } from './projections.ts';
import { Roster } from './roster.ts';
import { RosterSearch } from './roster-search.ts';
import { Seeds } from './seeds.ts';
import { Signer } from './signer.ts';
import { SlotBook } from './slot-book.ts';
import { SlotOddsStore, type WorkOutOdds } from './slot-odds-store.ts';
import { Spins } from './spins.ts';
import { StudioOdds } from './studio-odds.ts';

export interface HouseSettings extends ProjectionSettings {
  storage: Storage;
  secret: SecretSource;
  /** The name that the house signs under, unless its secret has another. */
  origin: string;
  /** What `latestCommit` found. Without it, an instance judges its clock only by the commits that it meets. */
  latestCommit?: Position | null;
  workOutOdds?: WorkOutOdds;
  /** Whether the house serves this file, such as `assets/dragon.png`. By default it serves none. */
  hasAsset?: (name: string) => boolean;
  /** Only the test kit gives this, to force a draw. */
  drawsFrom?: typeof seededDraws;
}

export type House = ReturnType<typeof openHouse>;

/** One instance's parts of the house. All that they hold in memory is a cache. */
export function openHouse(settings: HouseSettings) {
  const { storage, secret, origin, runtime } = settings;
  const { definition, log, derived, rules, bookkeeper, projections } = openProjections(settings);
  const keyring = new Keyring(secret, runtime);
  const seeds = new Seeds(keyring, runtime);
  const slots = new SlotBook(log, derived, new SlotOddsStore(derived, settings.workOutOdds), runtime);
  const clock = new HouseClock(log, runtime, settings.latestCommit);
  const store: PlayerStore = new StreamStore(PLAYER, log, runtime, (commit) => clock.note(commit));
  const playedGames = new PlayedGames(definition, derived);
  const players = new Players(store, rules, seeds, clock, runtime, definition);
  const spins = new Spins(
    { definition, players, rules, slots, seeds, clock, playedGames, runtime },
    settings.drawsFrom,
  );
  const [names, profileTable] = [new RosterTable(storage.roster), new ProfileTable(storage.roster)];
  const roster = new Roster(names, profileTable, players);
  const rosterSearch = new RosterSearch(names, profileTable, players);
  const profiles = new Profiles(profileTable, players, roster);
  const health = new Health(rosterSearch, players, secret, runtime);
  const signer = new Signer(keyring, origin, rules, slots);
  return {
    definition,
    log,
    clock,
    rules,
    slots,
    hasAsset: settings.hasAsset ?? (() => false),
    keyring,
    seeds,
    signer,
    players,
    spins,
    playedGames,
    studioOdds: new StudioOdds(definition, playedGames, derived, runtime),
    roster,
    rosterSearch,
    profiles,
    health,
    bookkeeper,
    projections,
    runtime,
  };
}
