import { useState } from 'preact/hooks';
import type { RosterEntry } from '../../../api/answers/shapes.ts';
import { foldName } from '../../../domain/names.ts';
import { NewProfile, type Profile } from '../../../domain/profiles.ts';
import { useHouse } from '../house/house.ts';
import { useConfirm } from '../parts/dialog.tsx';
import { Field } from '../parts/field.tsx';
import { Form, Submit } from '../parts/form.tsx';
import { typedAs } from '../parts/typed.ts';
import { ownersOf } from './find-players.ts';
import { fullNameOf } from './player-name.tsx';

interface ProfileFormProps {
  initial: Profile;
  submitLabel: string;
  takesFocus: boolean;
  onSubmit(profile: Profile): Promise<void>;
}

/** Staff are asked before they give out a reference that is in use. A player cannot read the roster, so is not. */
export function ProfileForm({ initial, submitLabel, takesFocus, onSubmit }: ProfileFormProps) {
  const { client, may } = useHouse();
  const [typedName, setTypedName] = useState(initial.displayName);
  const [typedRef, setTypedRef] = useState(initial.ref ?? '');
  const { confirm, dialog } = useConfirm();

  async function mayUse(ref: string): Promise<boolean> {
    const isNew = foldName(ref) !== foldName(initial.ref ?? '');
    const owners = isNew && may('attendant') ? await ownersOf(client, ref) : [];
    if (owners.length === 0) return true;
    const details = (
      <p>
        <bdi>{ref}</bdi> is already the reference of <Owners owners={owners} />. If this is the same person, cancel, and
        choose them from the list of players.
      </p>
    );
    return confirm({ title: 'That reference is in use', yes: 'Use it anyway', details });
  }
  async function submit() {
    const displayName = typedAs(NewProfile.shape.displayName, 'A name', typedName);
    const ref = typedRef.trim() && typedAs(NewProfile.shape.ref, 'A reference', typedRef);
    if (!ref || (await mayUse(ref))) await onSubmit({ displayName, ...(ref && { ref }) });
  }
  return (
    <Form about={[typedName, typedRef]} onSubmit={submit}>
      <Field
        label="Name"
        hint="It is kept out of the history, so it can be corrected and erased."
        value={typedName}
        onInput={setTypedName}
        takesFocus={takesFocus}
      />
      <Field label="Reference (optional)" hint="A badge number, say." value={typedRef} onInput={setTypedRef} />
      <Submit label={submitLabel} />
      {dialog}
    </Form>
  );
}

function Owners({ owners }: { owners: RosterEntry[] }) {
  return <bdi>{owners.map(useHouse().unlessErased).map(fullNameOf).join(' and ')}</bdi>;
}
