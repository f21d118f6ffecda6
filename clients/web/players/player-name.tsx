import type { Profile } from '../../../domain/profiles.ts';

interface Named {
  /** The name in the history. */
  name: string;
  profile: Profile | null;
}

export const displayNameOf = ({ name, profile }: Named) => profile?.displayName ?? name;

/** Display names and references may repeat. The name in the history never does, so it tells two Annas apart. */
export const refAndNameOf = ({ name, profile }: Named) => (profile?.ref ? `${profile.ref} · ${name}` : name);

export const fullNameOf = (who: Named) => (who.profile ? `${displayNameOf(who)} (${refAndNameOf(who)})` : who.name);

export function PlayerName(who: Named) {
  if (!who.profile) return <bdi>{who.name}</bdi>;
  return (
    <span class="player-name">
      <bdi>{who.profile.displayName}</bdi>{' '}
      <small>
        <bdi>{refAndNameOf(who)}</bdi>
      </small>
    </span>
  );
}
