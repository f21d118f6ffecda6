import { useRef, useState } from 'preact/hooks';
import { restockQuantity } from '../../../domain/booth/prize-book/events.ts';
import { PRIZES } from '../../../domain/booth/scoring.ts';
import { prizeName } from '../../../domain/rules/document.ts';
import { useHouse } from '../house/house.ts';
import { Field, Select } from '../parts/field.tsx';
import { Form, Submit } from '../parts/form.tsx';
import { typedAs, wholeNumberIn } from '../parts/typed.ts';
import { useShelfWarning } from '../players/shelf-warning.tsx';

export function Restock({ onRestocked }: { onRestocked(): void }) {
  const { client, games, freshness } = useHouse();
  const [prize, setPrize] = useState(1);
  const [typed, setTyped] = useState('');
  const shelf = useShelfWarning();
  /** What the prize was called when the form was filled in. */
  const meant = useRef('');
  function fillIn(chosen: number, quantity: string): void {
    setPrize(chosen);
    setTyped(quantity);
    if (chosen !== prize || typed === '') meant.current = prizeName(chosen, games.rules);
  }
  async function restock() {
    const quantity = typedAs(restockQuantity, 'The quantity', wholeNumberIn(typed));
    const [was, name] = [meant.current, prizeName(prize, (await client.getGames()).rules)];
    if (name !== was) {
      meant.current = name;
      freshness.reload();
      throw new Error(`New rules have renamed ${was} to ${name}, so nothing was restocked. Check the prize.`);
    }
    if (quantity < 0 && !(await shelf.mayTake(prize, -quantity, 'Write off anyway'))) return undefined;
    await client.restock({ prize, quantity });
    setTyped('');
    onRestocked();
    return `${name}: ${Math.abs(quantity)} ${quantity > 0 ? 'put on the shelf' : 'written off'}.`;
  }
  return (
    <Form onSubmit={restock}>
      <h3>Restock</h3>
      <div class="row">
        <Select
          label="Prize"
          options={PRIZES.map((value) => ({ value, title: prizeName(value, games.rules) }))}
          chosen={prize}
          onChoose={(chosen) => fillIn(chosen, typed)}
        />
        <Field label="Quantity" value={typed} onInput={(quantity) => fillIn(prize, quantity)} />
        <Submit label="Restock" />
      </div>
      <p class="hint">A quantity below zero writes stock off.</p>
      {shelf.dialog}
    </Form>
  );
}
