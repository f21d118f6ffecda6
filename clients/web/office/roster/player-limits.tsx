import { useState } from 'preact/hooks';
import type { LimitsAnswer, PlayerAnswer } from '../../../../api/answers/shapes.ts';
import { remark } from '../../../../domain/core/fields.ts';
import { LIMIT_NAMES } from '../../../../domain/player/limits.ts';
import { useHouse } from '../../house/house.ts';
import { Field } from '../../parts/field.tsx';
import { Form, Submit } from '../../parts/form.tsx';
import { Loaded } from '../../parts/loading.tsx';
import { Table } from '../../parts/table.tsx';
import { typedAs } from '../../parts/typed.ts';
import { hasLimits, LIMIT_LABELS, limitWords, pendingWords, todayWords } from '../../protection/limit-words.ts';
import { PlayStopped } from '../../protection/play-stopped.tsx';
import { useLimits } from '../../protection/use-limits.ts';

/** What a player has set for themselves, which staff can only read here, and the suspension, which a manager sets. */
export function PlayerLimits({ player }: { player: PlayerAnswer }) {
  const { may } = useHouse();
  return (
    <div class="stack player-limits">
      <h3>Limits and suspension</h3>
      <Loaded from={useLimits(player)}>
        {(limits) => (
          <>
            <PlayStopped limits={limits} />
            {hasLimits(limits) ? <LimitTable limits={limits} /> : <p class="hint">This player has set no limits.</p>}
            {may('manager') && <Suspension player={player} isSuspended={limits.suspended} />}
          </>
        )}
      </Loaded>
    </div>
  );
}

function LimitTable({ limits }: { limits: LimitsAnswer }) {
  const rows = LIMIT_NAMES.map((name) => [
    LIMIT_LABELS[name],
    limitWords(limits.inForce[name]),
    pendingWords(limits, name) ?? 'The same',
  ]);
  return (
    <>
      <Table caption="The player's limits" columns={['Limit', 'Now', 'Next']} rows={rows} />
      <p class="hint">{todayWords(limits)}</p>
    </>
  );
}

function Suspension({ player: { id, version }, isSuspended }: { player: PlayerAnswer; isSuspended: boolean }) {
  const { client } = useHouse();
  const [why, setWhy] = useState('');
  async function change() {
    await client.changeSuspension({ id, suspended: !isSuspended, reason: typedAs(remark, 'The reason', why.trim()) });
    setWhy('');
    return isSuspended ? 'The suspension is lifted.' : 'The player is suspended.';
  }
  return (
    <Form about={[version]} onSubmit={change}>
      <div class="row">
        <Field label={isSuspended ? 'Reason to lift it' : 'Reason to suspend'} value={why} onInput={setWhy} />
        <Submit label={isSuspended ? 'Lift the suspension' : 'Suspend'} look="plain" />
      </div>
      <p class="hint">The reason goes into the player's history, where they can read it.</p>
    </Form>
  );
}
