/** The house keeps nothing of an erased profile, so an import cannot know that person again, and would add them anew. */
import type { Client } from '../../../api/client/methods.ts';
import { isMadeUpName } from '../../../domain/profiles.ts';
import { everyPlayer } from './find-player.ts';

export const MAY_BE_ERASED =
  'This house has erased a profile, and cannot tell whose, so this list could bring their name back. Delete the lines of anyone who asked to be erased, then add --none-erased.';

export async function hasErasedAnyone(client: Client): Promise<boolean> {
  if ((await client.listErasures({ limit: 1 })).items.length > 0) return true;
  // That list trails, and the roster does not. A player with a made-up name was added with a profile.
  for (const removed of [false, true]) {
    for await (const player of everyPlayer(client, { removed }))
      if (!player.profile && isMadeUpName(player)) return true;
  }
  return false;
}
