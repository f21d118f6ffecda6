import { useState } from 'preact/hooks';
import type { OpenTurn } from '../../../api/answers/shapes.ts';
import { ApiError } from '../../../api/client/errors.ts';
import type { CallOptions } from '../../../api/client/methods.ts';
import { remark } from '../../../domain/core/fields.ts';
import { counted } from '../../../domain/counted.ts';
import { useHouse } from '../house/house.ts';
import { Dialog } from '../parts/dialog.tsx';
import { Field } from '../parts/field.tsx';
import { Form, Submit } from '../parts/form.tsx';
import { useLoad } from '../parts/loading.tsx';
import { Time } from '../parts/time.tsx';
import { typedAs } from '../parts/typed.ts';
import { fullNameOf, PlayerName } from '../players/player-name.tsx';
import { DeskList } from './desk-list.tsx';

const HAS_ENDED = ['turn_changed', 'no_turn_in_progress', 'player_removed'];

const keyOf = ({ playerId, startedAt }: OpenTurn) => `${playerId} ${startedAt}`;

/** The turns that were started and not finished, the oldest first. */
export function OpenTurns() {
  const { client, may, unlessErased } = useHouse();
  const [asked, setAsked] = useState<OpenTurn | null>(null);
  /** The house's list trails play, and would still show these for a moment. */
  const [ended, setEnded] = useState<(OpenTurn & { wasVoided: boolean })[]>([]);
  const last = ended.at(-1);
  const nameOf = (turn: OpenTurn) => fullNameOf(unlessErased(turn));

  const rowsOf = (turns: OpenTurn[]) =>
    turns
      .filter((turn) => !ended.map(keyOf).includes(keyOf(turn)))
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
  function finish(turn: OpenTurn, wasVoided: boolean): void {
    setEnded([...ended, { ...turn, wasVoided }]);
    setAsked(null);
  }
  return (
    <>
      <div class="outcome" role="status">
        {last?.wasVoided && <p class="said">The turn of {nameOf(last)} is void.</p>}
        {last?.wasVoided === false && (
          <p class="warning">That turn of {nameOf(last)} had ended elsewhere, so nothing was voided.</p>
        )}
      </div>
      <DeskList read={client.listOpenTurns} isCovered={asked !== null} rowsOf={rowsOf} whenEmpty="No turn is open." />
      {asked && (
        <Dialog title={`Void the turn of ${nameOf(asked)}?`} closeLabel="Cancel" onClose={() => setAsked(null)}>
          <VoidForm turn={asked} onEnded={(wasVoided) => finish(asked, wasVoided)} />
        </Dialog>
      )}
    </>
  );
}

function VoidForm({ turn, onEnded }: { turn: OpenTurn; onEnded(wasVoided: boolean): void }) {
  const { playerId: id, startedAt } = turn;
  const { client } = useHouse();
  const [typed, setTyped] = useState('');
  // The version that started this turn. With it, the house voids no later one.
  const readStart = (call?: CallOptions) => client.getPlayer({ id, at: startedAt }, call);
  const start = useLoad(readStart, []).found?.value;
  async function submit() {
    const reason = typedAs(remark, 'The reason', typed.trim());
    const { version } = start ?? (await readStart());
    const voided = await client.voidTurn({ id, version, reason }).catch((error: unknown) => {
      if (!(error instanceof ApiError && HAS_ENDED.includes(error.code))) throw error;
    });
    onEnded(voided !== undefined);
  }
  return (
    <Form about={[typed]} onSubmit={submit}>
      <p>It ends with no prize, and still counts among the day's turns.</p>
      <Field
        label="Reason"
        hint="It stays in the history for good, so leave names out."
        value={typed}
        onInput={setTyped}
        takesFocus
      />
      <Submit label="Void the turn" look="danger" />
    </Form>
  );
}
