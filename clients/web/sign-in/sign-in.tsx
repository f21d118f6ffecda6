import { Cabinet } from '../parts/cabinet.tsx';
import { Reels } from '../parts/reels.tsx';
import { type LocalRole, LocalSession } from './local.ts';
import type { Opened } from './open-session.ts';

const STAFF: { role: LocalRole; name: string; does: string }[] = [
  { role: 'attendant', name: 'Attendant', does: 'Runs the booth for walk-ins and hands prizes over' },
  { role: 'manager', name: 'Manager', does: 'Sets the rules, keeps the stock, and does all the rest' },
  { role: 'auditor', name: 'Auditor', does: 'Reads and verifies everything, changes nothing' },
];

export function SignIn({ session, problem, onSignedIn }: Opened & { onSignedIn(): void }) {
  const isLocal = session instanceof LocalSession;
  function enter(role: LocalRole): void {
    if (!isLocal) return void session.signIn();
    session.signIn(role);
    onSignedIn();
  }

  return (
    <div class="sign-in">
      <Cabinet title="Reel Ledger" tone="red">
        <div class="glass" aria-hidden="true">
          <Reels rows={[[0, 0, 0]]} />
        </div>
        <p class="display">Three slot games for play money, and every spin is on a record that you can check.</p>
        <button type="button" class="play" onClick={() => enter('player')}>
          {isLocal ? 'Come in and play' : 'Sign in'}
        </button>
      </Cabinet>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {isLocal && (
        <section class="roles">
          <h2>Or come in as staff</h2>
          {STAFF.map(({ role, name, does }) => (
            <button type="button" key={role} onClick={() => enter(role)}>
              <strong>{name}</strong> <span>{does}</span>
            </button>
          ))}
          <p class="hint">This house runs on your own machine, so it asks for no password.</p>
        </section>
      )}
    </div>
  );
}
