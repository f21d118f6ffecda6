import { counted } from '../../../domain/counted.ts';
import { useHouse } from '../house/house.ts';
import { Outcome, useAction } from '../parts/action.tsx';

export function Reconcile() {
  const { client } = useHouse();
  const action = useAction();
  async function reconcile() {
    const conflicts: string[] = [];
    let repaired = 0;
    let cursor: string | null = null;
    do {
      action.say(`Checking… ${counted(repaired, 'repair')} so far.`);
      const step = await client.reconcile({ cursor });
      repaired += step.repaired;
      conflicts.push(...step.conflicts);
      cursor = step.nextCursor;
    } while (cursor);
    const done = `Checked everything, and made ${counted(repaired, 'repair')}.`;
    if (conflicts.length > 0) throw new Error(`${done} ${conflicts.join(' ')}`);
    return done;
  }
  return (
    <section class="panel">
      <h2>Do the totals look wrong?</h2>
      <p>
        Reconciling brings the prize totals and the roster in line with the players' histories. It is safe during play.
      </p>
      <button {...action.button(reconcile)}>Reconcile</button>
      <Outcome of={action} />
    </section>
  );
}
