import { useState } from 'preact/hooks';
import type { Profile } from '../../../domain/profiles.ts';
import { useHouse } from '../house/house.ts';
import { type NamedPlayer, readProfile } from '../house/profile.ts';
import { Outcome, useAction } from '../parts/action.tsx';
import { Dialog, useConfirm } from '../parts/dialog.tsx';
import { ProfileForm } from './profile-form.tsx';

const SAVE_TIMEOUT_MS = 10_000;

/** A player's profile, and the ways to add, correct and erase it. */
export function ProfileCard({ player }: { player: NamedPlayer }) {
  const { client, may, holds, seenProfile } = useHouse();
  const { id, name, nameInHistory, profile } = player;
  /** While the dialog is open, the profile as it was when it opened. */
  const [editing, setEditing] = useState<{ before: Profile | null } | null>(null);
  const before = editing?.before;
  const mayWrite = holds(player) || may('attendant');
  const action = useAction();
  const { confirm, dialog } = useConfirm([name]);

  /** Fields that were left as in `before` take the house's present value, so that another desk's correction stays. */
  async function save(typed: Profile): Promise<void> {
    const call = { signal: AbortSignal.timeout(SAVE_TIMEOUT_MS) };
    const now = (await readProfile(client, id, call)) ?? typed;
    const { displayName } = typed.displayName === before?.displayName ? now : typed;
    const { ref } = typed.ref === before?.ref ? now : typed;
    seenProfile(id, await client.setProfile({ id, displayName, ref }, call));
    setEditing(null);
  }
  async function erase() {
    const details = (
      <>
        <p>
          The name and the reference are erased for good, and this player can never have a profile again. Their money,
          prizes and history stay, under the name <bdi>{nameInHistory}</bdi>.
        </p>
        <p class="warning">
          This cannot erase what is in the history: that name, an account's sign-in, and whatever staff typed into
          reasons and notes. Nor can it reach lists that were saved or printed, or backups until they expire.
        </p>
      </>
    );
    if (!(await confirm({ title: `Erase the profile of ${name}?`, yes: 'Erase for good', details }))) return undefined;
    await client.eraseProfile({ id });
    return `The profile is erased. This player is now known only as ${nameInHistory}.`;
  }

  const editButton = mayWrite && (
    <button type="button" onClick={() => setEditing({ before: profile })}>
      {profile ? 'Correct profile' : 'Add a profile'}
    </button>
  );
  const isErased = player.profileErased || (before && !profile);
  return (
    <>
      {profile && (
        <section class="profile-card" aria-label="Profile">
          <p>
            {profile.ref && (
              <>
                Reference: <bdi>{profile.ref}</bdi>.{' '}
              </>
            )}
            In the history and on leaderboards: <bdi>{nameInHistory}</bdi>.
          </p>
          <div class="row">
            {editButton}
            {(holds(player) || may('manager')) && <button {...action.button(erase)}>Erase profile</button>}
          </div>
        </section>
      )}
      {!profile && !player.profileErased && !player.removed && editButton && <div class="row">{editButton}</div>}
      {editing && !isErased && (
        <Dialog
          title={before ? 'Correct the profile' : 'Add a profile'}
          closeLabel="Cancel"
          onClose={() => setEditing(null)}
        >
          {!before && (
            <p>
              The history and leaderboards will still show <bdi>{nameInHistory}</bdi>.
            </p>
          )}
          <ProfileForm initial={before ?? { displayName: '' }} submitLabel="Save" takesFocus onSubmit={save} />
        </Dialog>
      )}
      <Outcome of={action} />
      {dialog}
    </>
  );
}
