/** Adds players by profile, and corrects and erases profiles. Nothing that comes from one may reach the log. */
import { Refusal } from '../../domain/ledger/decision.ts';
import { NO_PROFILE, NO_SUCH_PLAYER } from '../../domain/player/decide.ts';
import { madeUpName, type NewProfile, type Profile } from '../../domain/profiles.ts';
import { HouseFault } from '../house-fault.ts';
import { fieldsOf, type ProfileTable } from '../store/profile-table.ts';
import type { CommandRequest } from '../store/request.ts';
import type { PlayerOutcome, Players } from './players.ts';
import type { Roster } from './roster.ts';

/** In a house of a million players, one made-up name in 46 is taken. */
const MAX_NAME_ATTEMPTS = 8;

const ERASED = new Refusal(
  'profile_erased',
  "This player's profile was erased. That is final, so that no late request can bring it back.",
);

export class Profiles {
  constructor(
    readonly table: ProfileTable,
    private readonly players: Players,
    private readonly roster: Roster,
  ) {}

  /** The player first, so that no profile is ever stored for nobody. A replay stores it too, in case the first try died. */
  async addPlayer(id: string, profile: NewProfile, request: CommandRequest): Promise<PlayerOutcome> {
    for (let attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
      const outcome = await this.roster.add(id, madeUpName(id, attempt), request);
      if (outcome instanceof Refusal) {
        if (outcome.code === 'name_taken') continue;
        return outcome;
      }
      const player = outcome.replayed ? await this.players.read(id) : outcome.entry.state;
      if (player && !player.profileErased) await this.table.add({ id, name: player.name }, profile, request.signal);
      return outcome;
    }
    throw new HouseFault('Every name that the house made up for this player is taken.');
  }

  async read(id: string): Promise<Profile | Refusal> {
    const player = await this.players.read(id);
    if (!player) return NO_SUCH_PLAYER;
    return (!player.profileErased && (await this.table.get({ id, name: player.name }))) || NO_PROFILE;
  }

  async replace(id: string, profile: NewProfile, signal: AbortSignal): Promise<Profile | Refusal> {
    const player = await this.players.read(id);
    if (!player) return NO_SUCH_PLAYER;
    const isStored = !player.profileErased && (await this.table.replace({ id, name: player.name }, profile, signal));
    return isStored ? fieldsOf(profile) : ERASED;
  }

  /** The event first, so that a retry or reconciling finishes what a crash leaves undone. */
  async erase(id: string, request: CommandRequest): Promise<PlayerOutcome> {
    const outcome = await this.players.send(id, request, { type: 'EraseProfile' });
    const player = outcome instanceof Refusal ? await this.players.read(id) : outcome.entry.state;
    if (player?.profileErased) await this.table.erase({ id, name: player.name });
    return outcome;
  }
}
