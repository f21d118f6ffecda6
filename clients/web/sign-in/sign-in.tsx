import { useState } from 'preact/hooks';
import { typedName } from '../../../domain/names.ts';
import { Outcome, useAction } from '../parts/action.tsx';
import { Field } from '../parts/field.tsx';
import { typedAs } from '../parts/typed.ts';
import { Entrance } from './entrance.tsx';
import { LocalSession, type Visitor } from './local.ts';
import type { OidcSession } from './oidc.ts';

const STAFF: { role: Visitor['role']; name: string; does: string }[] = [
  { role: 'attendant', name: 'Attendant', does: 'Runs the booth for walk-ins and hands prizes over' },
  { role: 'manager', name: 'Manager', does: 'Sets the rules, keeps the stock, and does all the rest' },
  { role: 'auditor', name: 'Auditor', does: 'Reads, exports and verifies, but cannot reveal seeds or run the house' },
];

interface SignInProps {
  session: LocalSession | OidcSession;
  problem: string | null;
  onSignedIn(): void;
}

export function SignIn({ session, problem, onSignedIn }: SignInProps) {
  const isLocal = session instanceof LocalSession;
  const [typed, setTyped] = useState('');
  const action = useAction([typed]);
  const enter = (role: Visitor['role']) =>
    action.on(async () => {
      if (!isLocal) return session.signIn();
      session.visitor.write({ role, name: typed.trim() === '' ? null : typedAs(typedName, 'A name', typed) });
      onSignedIn();
    });

  return (
    <div class="sign-in">
      <Entrance
        message="Slot games for play money, with every spin on a record that you can check."
        onSubmit={enter('player')}
      >
        {isLocal && (
          <Field
            label="Your name"
            hint="Give the same name to come back. All who give none share one account."
            value={typed}
            onInput={setTyped}
          />
        )}
        <Outcome of={action} />
        <button type="submit" class="play">
          {isLocal ? 'Come in and play' : 'Sign in'}
        </button>
      </Entrance>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {isLocal && (
        <section class="roles">
          <h2>Or come in as staff</h2>
          {STAFF.map(({ role, name, does }) => (
            <button type="button" key={role} onClick={enter(role)}>
              <strong>{name}</strong> <span>{does}</span>
            </button>
          ))}
          <p class="hint">
            This house runs on your own machine, so it asks for no password. The history records what staff do under the
            name above.
          </p>
        </section>
      )}
    </div>
  );
}
