/** Adds players by profile, and corrects and erases profiles. Nothing that comes from one may reach the log. */

import { NO_PROFILE, NO_SUCH_PLAYER } from '../../domain/player/decide.ts';
import { MAX_NAME_ATTEMPTS, madeUpName, type NewProfile, type Profile } from '../../domain/profiles.ts';
import { Refusal } from '../../domain/refusals.ts';
import { ExplainedFault } from '../core/faults.ts';
import type { CommandRequest } from '../core/request.ts';
import { fieldsOf, type ProfileTable } from '../store/profile-table.ts';
import type { PlayerResult, Players } from './players.ts';
import type { Roster } from './roster.ts';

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
  async addPlayer(id: string, profile: NewProfile, request: CommandRequest): Promise<PlayerResult> {
    for (let attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
      const result = await this.roster.add(id, madeUpName(id, attempt), request);
      if (result instanceof Refusal) {
        if (result.code === 'name_taken') continue;
        return result;
      }
      const player = result.replayed ? await this.players.read(id) : result.state;
      if (player && !player.profileErased) await this.table.add({ id, name: player.name }, profile, request.signal);
      return result;
    }
    throw new ExplainedFault('Every name that the house made up for this player is taken.');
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
  async erase(id: string, request: CommandRequest): Promise<PlayerResult> {
    const result = await this.players.send(id, request, { type: 'EraseProfile' });
    const player = result instanceof Refusal ? await this.players.read(id) : result.state;
    if (player?.profileErased) await this.table.erase({ id, name: player.name });
    return result;
  }
}
