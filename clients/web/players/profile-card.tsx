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
  /** The profile as it was when the dialog opened. */
  const [correcting, setCorrecting] = useState<Profile | null>(null);
  const [isAdding, setAdding] = useState(false);
  const mayWrite = holds(player) || may('attendant');
  const action = useAction();
  const { confirm, dialog } = useConfirm([name]);

  /** Fields that were left as in `before` take the house's present value, so that another desk's correction stays. */
  async function save(before: Profile | null, typed: Profile): Promise<void> {
    const call = { signal: AbortSignal.timeout(SAVE_TIMEOUT_MS) };
    const now = (await readProfile(client, id, call)) ?? typed;
    const { displayName } = typed.displayName === before?.displayName ? now : typed;
    const { ref } = typed.ref === before?.ref ? now : typed;
    seenProfile(id, await client.setProfile({ id, displayName, ref }, call));
    setCorrecting(null);
    setAdding(false);
  }
  const erase = action.on(async () => {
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
  });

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
            {mayWrite && (
              <button type="button" onClick={() => setCorrecting(profile)}>
                Correct profile
              </button>
            )}
            {(holds(player) || may('manager')) && (
              <button type="button" aria-disabled={action.isBusy} onClick={erase}>
                Erase profile
              </button>
            )}
          </div>
          {correcting && (
            <Dialog title="Correct the profile" closeLabel="Cancel" onClose={() => setCorrecting(null)}>
              <ProfileForm
                initial={correcting}
                submitLabel="Save"
                takesFocus
                onSubmit={(typed) => save(correcting, typed)}
              />
            </Dialog>
          )}
        </section>
      )}
      {!profile && !player.profileErased && mayWrite && !player.removed && (
        <div class="row">
          <button type="button" onClick={() => setAdding(true)}>
            Add a profile
          </button>
        </div>
      )}
      {isAdding && !player.profileErased && (
        <Dialog title="Add a profile" closeLabel="Cancel" onClose={() => setAdding(false)}>
          <p>
            The history and leaderboards will still show <bdi>{nameInHistory}</bdi>.
          </p>
          <ProfileForm
            initial={{ displayName: '' }}
            submitLabel="Save"
            takesFocus
            onSubmit={(typed) => save(null, typed)}
          />
        </Dialog>
      )}
      <Outcome of={action} />
      {dialog}
    </>
  );
}
