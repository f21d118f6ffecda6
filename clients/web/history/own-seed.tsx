import { useState } from 'preact/hooks';
import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import { clientSeed } from '../../../domain/fields.ts';
import { Terms } from '../cabinet/cabinet.tsx';
import { useHouse } from '../house/house.ts';
import { Outcome, useAction } from '../parts/action.tsx';
import { Field } from '../parts/field.tsx';
import { typedAs } from '../parts/typed.ts';

/** What the house has committed to, and the player's own part in the draws. */
export function OwnSeed({ player: { id, fairness } }: { player: PlayerAnswer }) {
  const { client } = useHouse();
  const [typed, setTyped] = useState('');
  const action = useAction();
  const rotate = action.on(async () => {
    await client.rotateSeed({ id, clientSeed: typedAs(clientSeed, 'A client seed', typed) });
    setTyped('');
    return 'Your seed is part of every draw from now on.';
  });
  const facts = {
    'Hash of the server seed in use': fairness.serverSeedHash,
    'Hash of the next one': fairness.nextServerSeedHash,
    'Client seed': fairness.clientSeed,
    'Next nonce': String(fairness.nonce),
  };
  return (
    <details class="panel">
      <summary>Seeds</summary>
      <form class="stack" onSubmit={rotate}>
        <Terms kind="seeds" terms={Object.entries(facts)} />
        <div class="row">
          <Field label="A client seed of your own" value={typed} onInput={setTyped} />
          <button type="submit" aria-disabled={action.isBusy}>
            Use it
          </button>
        </div>
        <Outcome of={action} />
      </form>
    </details>
  );
}
