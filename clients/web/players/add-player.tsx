import { useState } from 'preact/hooks';
import { chooseOwnSeed } from '../../../api/client/client.ts';
import { ApiError } from '../../../api/client/errors.ts';
import { typedName } from '../../../domain/names.ts';
import type { Profile } from '../../../domain/profiles.ts';
import type { PlayerKind } from '../../../domain/streams.ts';
import { useHouse } from '../house/house.ts';
import { DialogButton } from '../parts/dialog.tsx';
import { Field } from '../parts/field.tsx';
import { Form, Submit } from '../parts/form.tsx';
import { typedAs } from '../parts/typed.ts';
import { useSession } from '../sign-in/session-context.ts';
import { ProfileForm } from './profile-form.tsx';

/** Adds the account's own player or a walk-in, by profile if the rules ask for it, and puts them on show. */
export function NameForm({ kind, onAdded }: { kind: PlayerKind; onAdded?(): void }) {
  const { client, games, choose } = useHouse();
  const { name: ownName } = useSession();
  const [typed, setTyped] = useState((kind === 'account' && ownName) || '');
  const submitLabel = kind === 'account' ? 'Start playing' : 'Add to the roster';

  async function add(who: { name?: string; profile?: Profile }): Promise<void> {
    try {
      const { player } = await (kind === 'account' ? client.enrol(who) : client.addWalkIn(who));
      // The player exists even if this fails, and can still set a seed of their own in the history.
      choose((await chooseOwnSeed(client, player.id).catch(() => ({ player }))).player, who.profile);
    } catch (error) {
      if (!(error instanceof ApiError && error.code === 'already_enrolled')) throw error;
      // Another tab was quicker.
      choose(await client.getPlayer({ id: 'me' }));
    }
    onAdded?.();
  }
  if (games.rules.privateNames) {
    return (
      <ProfileForm
        initial={{ displayName: typed }}
        submitLabel={submitLabel}
        takesFocus={kind === 'walk-in'}
        onSubmit={(profile) => add({ profile })}
      />
    );
  }
  return (
    <Form about={[typed]} onSubmit={() => add({ name: typedAs(typedName, 'A name', typed) })}>
      <Field
        label="First name or nickname"
        hint="It stays in the history for good."
        value={typed}
        onInput={setTyped}
        takesFocus={kind === 'walk-in'}
      />
      <Submit label={submitLabel} />
    </Form>
  );
}

export function AddPlayerButton({ onAdded }: { onAdded?(): void }) {
  return (
    <DialogButton label="Add Player" title="Add a player" closeLabel="Cancel">
      {(close) => (
        <NameForm
          kind="walk-in"
          onAdded={() => {
            close();
            onAdded?.();
          }}
        />
      )}
    </DialogButton>
  );
}
