import { useState } from 'preact/hooks';
import type { PlayerAnswer } from '../../../../api/answers/shapes.ts';
import { remark } from '../../../../domain/core/fields.ts';
import { dollars } from '../../../../domain/money.ts';
import { useHouse } from '../../house/house.ts';
import { Choice } from '../../parts/choice.tsx';
import { Field } from '../../parts/field.tsx';
import { Form, Submit } from '../../parts/form.tsx';
import { typedAs, typedCents } from '../../parts/typed.ts';

const GRANT = { command: 'grantCredit', title: 'Grant credit', submit: 'Grant', done: 'Granted' } as const;
const CHARGE = { command: 'chargeCredit', title: 'Charge the wallet', submit: 'Charge', done: 'Charged' } as const;
const DIRECTIONS = [GRANT, CHARGE].map((value) => ({ value, title: value.title }));

/** Puts money in a player's wallet, or takes it out. There is one submit button, so that Enter does what it says. */
export function Credit({ player }: { player: PlayerAnswer }) {
  const { client } = useHouse();
  const [direction, setDirection] = useState<typeof GRANT | typeof CHARGE>(GRANT);
  const [amount, setAmount] = useState('');
  const [why, setWhy] = useState('');
  async function send() {
    const [amountCents, reason] = [typedCents(amount), typedAs(remark, 'The reason', why.trim())];
    const now = (await client[direction.command]({ id: player.id, amountCents, reason })).player;
    setAmount('');
    setWhy('');
    return `${direction.done} ${dollars(amountCents)}. The wallet holds ${dollars(now.walletCents)}.`;
  }
  return (
    <Form about={[player.version]} onSubmit={send}>
      <div class="row spread">
        <h3>Credit</h3>
        <Choice label="Grant or charge" options={DIRECTIONS} chosen={direction} onChoose={setDirection} />
      </div>
      <div class="row">
        <Field label="Amount" keys="decimal" value={amount} onInput={setAmount} />
        <Field label="Reason" value={why} onInput={setWhy} />
        <Submit label={direction.submit} />
      </div>
      <p class="hint">The reason stays in the history for good, so leave names out.</p>
    </Form>
  );
}
