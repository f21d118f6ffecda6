import { useState } from 'preact/hooks';
import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import { clientSeed } from '../../../domain/fields.ts';
import { Terms } from '../cabinet/cabinet.tsx';
import { useHouse } from '../house/house.ts';
import { Field } from '../parts/field.tsx';
import { Form, Submit } from '../parts/form.tsx';
import { typedAs } from '../parts/typed.ts';

/** What the house has committed to, and the player's own part in the draws. */
export function OwnSeed({ player: { id, fairness } }: { player: PlayerAnswer }) {
  const { client } = useHouse();
  const [typed, setTyped] = useState('');
  const rotate = async () => {
    await client.rotateSeed({ id, clientSeed: typedAs(clientSeed, 'A client seed', typed) });
    setTyped('');
    return 'Your seed is part of every draw from now on.';
  };
  const facts = {
    'Hash of the server seed in use': fairness.serverSeedHash,
    'Hash of the next one': fairness.nextServerSeedHash,
    'Client seed': fairness.clientSeed,
    'Next nonce': String(fairness.nonce),
  };
  return (
    <details class="panel">
      <summary>Seeds</summary>
      <Form onSubmit={rotate}>
        <Terms kind="seeds" terms={Object.entries(facts)} />
        <div class="row">
          <Field label="A client seed of your own" value={typed} onInput={setTyped} />
          <Submit label="Use it" look="plain" />
        </div>
      </Form>
    </details>
  );
}
