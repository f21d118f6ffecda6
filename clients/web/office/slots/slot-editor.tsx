import { useRef, useState } from 'preact/hooks';
import type { SlotAnswer } from '../../../../api/answers/slot-shapes.ts';
import { ApiError } from '../../../../api/client/errors.ts';
import { isLoss, returnText } from '../../../../domain/games/distribution.ts';
import type { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { useHouse } from '../../house/house.ts';
import { useAction } from '../../parts/action.tsx';
import { useConfirm } from '../../parts/dialog.tsx';
import { Checkbox } from '../../parts/field.tsx';
import { Loaded } from '../../parts/loading.tsx';
import { useSlot } from '../../slots/published.ts';
import { ReturnLine } from '../../slots/return-line.tsx';
import { Changes } from '../changes.tsx';
import { PublishBar } from '../publish-bar.tsx';
import { JsonDialog } from './json-dialog.tsx';
import { OddsPanel, useSheet } from './odds-panel.tsx';
import { draftOf, labelOf } from './slot-draft.ts';
import { SlotForm } from './slot-form.tsx';
import { Tuning } from './tuning.tsx';
import { useSlotEdit } from './use-slot-edit.ts';

export function SlotEditor({ game }: { game: string }) {
  const load = useSlot(game);
  return (
    <Loaded from={load}>
      {(slot) => <Editor game={game} slot={slot} onPublished={load.seen} reloadSlot={load.reload} />}
    </Loaded>
  );
}

interface EditorProps {
  game: string;
  /** Null if it has never been published. */
  slot: SlotAnswer | null;
  onPublished(slot: SlotAnswer): void;
  /** Asks for the slot to be read again. */
  reloadSlot(): void;
}

function Editor({ game, slot, onPublished, reloadSlot }: EditorProps) {
  const { client } = useHouse();
  const editing = useSlotEdit(game, slot);
  const { edit, draft, open, problems, definition, shown, changes, isChanged, change, discard } = editing;
  // The form stays live while the house is asked.
  const latestEdit = useRef(edit);
  latestEdit.current = edit;
  const revision = slot?.revision ?? 0;
  const storedOdds = slot && shown.definition === slot.definition ? slot.odds : null;
  const preview = useSheet(shown.definition, storedOdds);
  const known = storedOdds ?? preview.found?.value ?? shown.exact;
  const action = useAction([edit]);
  const { confirm, dialog } = useConfirm();
  const [isJsonOpen, setJsonOpen] = useState(false);
  const replace = (next: SlotDefinition) => change({ form: draftOf(next) });

  const theirChanges = editing.theirChanges && (
    <>
      <Changes caption="Published by someone else since you began" changes={editing.theirChanges} />
      {edit?.form && <p class="warning">Your draft takes the place of their definition, and may undo these changes.</p>}
    </>
  );
  const [firstProblem] = Object.entries(problems).map(([field, problem]) => `${labelOf(field)}: ${problem}`);

  const publish = action.on(async () => {
    if (!definition) {
      document.querySelector<HTMLElement>('.slot-editor [aria-invalid="true"]')?.focus();
      throw new Error('Correct the fields that are marked, then publish.');
    }
    if (!isChanged) return 'Nothing has changed, so there is nothing to publish.';
    action.say('Working out the odds…');
    const odds = storedOdds ?? (await client.previewSlot({ definition }, { signal: AbortSignal.timeout(30_000) })).odds;
    if (latestEdit.current !== edit)
      throw new Error('The draft has changed since you pressed Publish. Press it again.');
    const details = (
      <>
        <ReturnLine definition={definition} odds={odds} />
        {slot ? (
          <Changes caption="What will change" changes={changes} />
        ) : (
          <p>It will be {open ? 'open to players at once' : 'closed'}. A slot can be closed, but never removed.</p>
        )}
        {theirChanges}
      </>
    );
    const title = `Publish revision ${revision + 1} of ${definition.name}?`;
    if (!(await confirm({ title, yes: 'Publish this revision', details }))) return undefined;
    action.say('Publishing…');
    const published = await editing.publish(definition).catch((error: unknown) => {
      reloadSlot();
      if (!(error instanceof ApiError && error.code === 'rules_changed')) throw error;
      throw new Error('Someone else has published this slot since you began. Your draft is kept: publish to compare.');
    });
    onPublished(published);
    return `Revision ${published.revision} is published, and in force everywhere within five seconds.`;
  });

  return (
    <div class="stack slot-editor">
      <div class="row spread">
        <h2>
          <a href="#/office/slots">Slots</a> / {game}
        </h2>
        <div class="row">
          <Checkbox label="Open to players" isChecked={open} onChange={(isOpen) => change({ open: isOpen })} />
          <button type="button" onClick={() => setJsonOpen(true)}>
            JSON
          </button>
          {slot?.open && <a href={`#/slots/${game}`}>Play it</a>}
        </div>
      </div>
      {theirChanges && <section class="panel">{theirChanges}</section>}
      <div class="columns">
        <div class="stack">
          <SlotForm
            draft={draft}
            problems={problems}
            shown={shown.definition}
            onDraft={(next) => change({ form: next })}
          />
        </div>
        <div class="stack side">
          <Tuning definition={definition} onTuned={replace} />
          {!definition && <p class="warning">These odds are from before the marked fields were changed.</p>}
          <OddsPanel definition={shown.definition} odds={known} preview={preview} />
        </div>
      </div>
      <PublishBar action={action} hasDraft={edit !== undefined} onDiscard={discard} onPublish={publish}>
        {firstProblem ? (
          <span class="wrong">{firstProblem}</span>
        ) : (
          known && <strong class={isLoss(known) ? 'wrong' : undefined}>Returns {returnText(known)}.</strong>
        )}{' '}
        {slot ? `Revision ${revision} is ${slot.open ? 'in force' : 'closed'}.` : 'It is not published yet.'}{' '}
        {slot && isChanged && 'Your changes are not published.'}
      </PublishBar>
      {isJsonOpen && (
        <JsonDialog
          definition={definition ?? shown.definition}
          isCurrent={definition !== null}
          onDefinition={replace}
          onClose={() => setJsonOpen(false)}
        />
      )}
      {dialog}
    </div>
  );
}
