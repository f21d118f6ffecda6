import { useState } from 'preact/hooks';
import type { SlotSummary } from '../../../../api/answers/slot-shapes.ts';
import { isLoss, returnText } from '../../../../domain/games/distribution.ts';
import { isSlotId, slotId } from '../../../../domain/games/names.ts';
import { draftsOf } from '../../house/drafts.ts';
import { useHouse } from '../../house/house.ts';
import { Field } from '../../parts/field.tsx';
import { Form, Submit } from '../../parts/form.tsx';
import { Loaded } from '../../parts/loading.tsx';
import { Table } from '../../parts/table.tsx';
import { typedAs } from '../../parts/typed.ts';
import { usePath } from '../../parts/use-path.ts';
import { useSlotList } from '../../slots/published.ts';
import { SlotEditor } from './slot-editor.tsx';
import { useSlotDraft } from './use-slot-edit.ts';

/** `#/office/slots` lists every slot, and `#/office/slots/<id>` edits one. */
export function OfficeSlots() {
  const [, , game = ''] = usePath();
  return isSlotId(game) ? <SlotEditor key={game} game={game} /> : <SlotList />;
}

const editorLink = (id: string, name: string) => (
  <a key={id} href={`#/office/slots/${id}`}>
    {name}
  </a>
);

function SlotList() {
  const drafts = Object.keys(draftsOf(useHouse().me.subject).read() ?? {});
  const drafted = drafts.flatMap((name) => /^slot (.+)/.exec(name)?.[1] ?? []);
  return (
    <Loaded from={useSlotList()}>
      {(slots) => (
        <div class="columns">
          <section class="panel slot-list">
            <h2>Slots</h2>
            {slots.length === 0 ? (
              <p class="hint">No slot is published yet.</p>
            ) : (
              <Table
                caption="Published slots"
                columns={['Slot', 'Id', 'Revision', 'Open', 'Return']}
                rows={slots.map(({ id, name, revision, open, ...odds }) => [
                  editorLink(id, name),
                  id,
                  revision,
                  open ? 'Yes' : 'No',
                  `${returnText(odds)}${isLoss(odds) ? ', a loss' : ''}`,
                ])}
              />
            )}
            {drafted.map((game) => (
              <DraftLink key={game} game={game} revision={slots.find(({ id }) => id === game)?.revision ?? 0} />
            ))}
          </section>
          <NewSlot slots={slots} />
        </div>
      )}
    </Loaded>
  );
}

/** It goes if the draft turns out to have been published. */
function DraftLink({ game, revision }: { game: string; revision: number }) {
  return useSlotDraft(game, revision).draft && <p class="row spread">Your draft: {editorLink(game, game)}</p>;
}

function NewSlot({ slots }: { slots: SlotSummary[] }) {
  const [typed, setTyped] = useState('');
  function start() {
    const game = typedAs(slotId, 'The id', typed.trim());
    if (slots.some(({ id }) => id === game)) throw new Error(`There is a slot with the id ${game} already.`);
    location.assign(`#/office/slots/${game}`);
  }
  return (
    <Form class="panel" about={[typed]} onSubmit={start}>
      <h2>A new slot</h2>
      <p>Give it an id, such as gold-rush, which never changes. It begins as a small game for you to alter.</p>
      <div class="row">
        <Field label="Id" value={typed} onInput={setTyped} />
        <Submit label="Start a draft" />
      </div>
    </Form>
  );
}
