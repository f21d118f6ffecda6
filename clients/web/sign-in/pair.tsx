import { useState } from 'preact/hooks';
import { Outcome, useAction } from '../parts/action.tsx';
import { Field } from '../parts/field.tsx';
import { Entrance } from './entrance.tsx';
import type { PairedSession } from './paired.ts';

interface PairProps {
  session: PairedSession;
  /** From the link in a QR picture. It waits for a press, so that a scanner's preview does not use it up. */
  code: string;
  wasRevoked: boolean;
  onPaired(): void;
}

export function Pair({ session, code, wasRevoked, onPaired }: PairProps) {
  const [typed, setTyped] = useState(code);
  const port = location.port || (location.protocol === 'https:' ? 443 : 80);
  const action = useAction([typed]);
  const pair = action.on(async () => {
    if (typed.trim() === '') throw new Error('Type the code that the manager gave you.');
    await session.pair(typed.trim());
    onPaired();
    if (code) location.replace('#/');
  });

  return (
    <div class="sign-in">
      <Entrance
        message={wasRevoked && !code ? 'This device is no longer paired.' : 'Only paired devices can use this house.'}
        onSubmit={pair}
      >
        <Field
          label="Pairing code"
          hint={session.name ? `This signs ${session.name} out.` : 'The manager makes one for you.'}
          value={typed}
          onInput={setTyped}
        />
        <Outcome of={action} />
        <button type="submit" class="play" aria-disabled={action.isBusy}>
          Pair this device
        </button>
      </Entrance>
      {!code && (
        <p class="hint">
          Are you the manager? On the machine that runs the house, run{' '}
          <code>npx reel-ledger devices pair "Your name" --role manager --url http://127.0.0.1:{port}</code>
        </p>
      )}
    </div>
  );
}
