import { useState } from 'preact/hooks';
import { text } from '../../../../domain/core/fields.ts';
import { useHouse } from '../../house/house.ts';
import { Field } from '../../parts/field.tsx';
import { Form, Submit } from '../../parts/form.tsx';
import { typedAs } from '../../parts/typed.ts';

/** Opens the player of an account, even one who was removed. */
export function FindByAccount({ onChosen }: { onChosen(): void }) {
  const { client, choose } = useHouse();
  const [typed, setTyped] = useState('');
  async function find() {
    const account = typedAs(text(256), 'The account', typed.trim());
    const lists = await Promise.all([false, true].map((removed) => client.listPlayers({ account, removed })));
    const [found] = lists.flatMap(({ items }) => items);
    if (!found) throw new Error('That account has no player. Give its whole id, as its sign-in provider spells it.');
    choose(await client.getPlayer({ id: found.id }), found.profile);
    onChosen();
  }
  return (
    <details>
      <summary>Find by account</summary>
      <Form about={[typed]} onSubmit={find}>
        <div class="row">
          <Field label="Account id" value={typed} onInput={setTyped} />
          <Submit label="Find" look="plain" />
        </div>
      </Form>
    </details>
  );
}
