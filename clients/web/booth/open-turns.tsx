import { useState } from 'preact/hooks';
import type { OpenTurn } from '../../../api/answers/shapes.ts';
import { counted } from '../../../domain/counted.ts';
import { remark } from '../../../domain/fields.ts';
import { useHouse } from '../house/house.ts';
import { Outcome, useAction } from '../parts/action.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Field } from '../parts/field.tsx';
import { Time } from '../parts/time.tsx';
import { typedAs } from '../parts/typed.ts';
import { fullNameOf, PlayerName } from '../players/player-name.tsx';
import { DeskList } from './desk-list.tsx';

const keyOf = ({ playerId, startedAt }: OpenTurn) => `${playerId} ${startedAt}`;

/** The turns that were started and not finished, the oldest first. */
export function OpenTurns() {
  const { client, may } = useHouse();
  const [asked, setAsked] = useState<OpenTurn | null>(null);
  /** The house's list trails play, and would still show these for a moment. */
  const [voided, setVoided] = useState<OpenTurn[]>([]);
  const last = voided.at(-1);

  const rowsOf = (turns: OpenTurn[]) =>
    turns
      .filter((turn) => !voided.map(keyOf).includes(keyOf(turn)))
      .sort((a, b) => a.startedAt.localeCompare(b.startedAt))
      .map((turn) => (
        <li key={keyOf(turn)}>
          <PlayerName name={turn.name} profile={turn.profile} />
          <span class="hint">
            {counted(turn.games, 'game')}, started <Time at={turn.startedAt} /> by <bdi>{turn.startedBy}</bdi>
          </span>
          {may('attendant') && (
            <button type="button" aria-label={`Void the turn of ${fullNameOf(turn)}`} onClick={() => setAsked(turn)}>
              Void
            </button>
          )}
        </li>
      ));
  function finish(turn: OpenTurn): void {
    setVoided([...voided, turn]);
    setAsked(null);
  }
  return (
    <>
      <div class="outcome" role="status">
        {last && <p class="said">The turn of {fullNameOf(last)} is void.</p>}
      </div>
      <DeskList read={client.listOpenTurns} isCovered={asked !== null} rowsOf={rowsOf} whenEmpty="No turn is open." />
      {asked && (
        <Dialog title={`Void the turn of ${fullNameOf(asked)}?`} closeLabel="Cancel" onClose={() => setAsked(null)}>
          <VoidForm id={asked.playerId} onVoided={() => finish(asked)} />
        </Dialog>
      )}
    </>
  );
}

function VoidForm({ id, onVoided }: { id: string; onVoided(): void }) {
  const { client } = useHouse();
  const [typed, setTyped] = useState('');
  const action = useAction([typed]);
  const submit = action.on(async () => {
    await client.voidTurn({ id, reason: typedAs(remark, 'The reason', typed.trim()) });
    onVoided();
    return undefined;
  });
  return (
    <form class="stack" onSubmit={submit}>
      <p>It ends with no prize, and still counts among the day's turns.</p>
      <Field
        label="Reason"
        hint="It stays in the history for good, so leave names out."
        value={typed}
        onInput={setTyped}
        takesFocus
      />
      <button type="submit" class="danger" aria-disabled={action.isBusy}>
        Void the turn
      </button>
      <Outcome of={action} />
    </form>
  );
}
