import { useRef } from 'preact/hooks';
import * as z from 'zod';
import type { SlotAnswer } from '../../../../api/answers/slot-shapes.ts';
import { ApiError } from '../../../../api/client/errors.ts';
import { isLoss, returnText } from '../../../../domain/games/distribution.ts';
import type { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { useHouse } from '../../house/house.ts';
import { useAction } from '../../parts/action.tsx';
import { Choice } from '../../parts/choice.tsx';
import { useConfirm } from '../../parts/dialog.tsx';
import { Checkbox } from '../../parts/field.tsx';
import { useKept } from '../../parts/kept.ts';
import { Loaded } from '../../parts/loading.tsx';
import { useSlot } from '../../slots/published.ts';
import { ReturnLine } from '../../slots/return-line.tsx';
import { Trial } from '../../slots/trial.tsx';
import { Changes } from '../changes.tsx';
import { PublishBar } from '../publish-bar.tsx';
import { JsonPane, lineAt } from './json/pane.tsx';
import { type JsonTools, useJsonTools } from './json/use-tools.ts';
import { OddsPanel } from './odds-panel.tsx';
import { SlotForm } from './slot-form.tsx';
import { Tuning } from './tuning.tsx';
import { useSlotEdit } from './use-slot-edit.ts';

export function SlotEditor({ game }: { game: string }) {
  const [load, loadTools] = [useSlot(game), useJsonTools()];
  return (
    <Loaded from={load}>
      {(slot) => (
        <Loaded from={loadTools}>{(tools) => <Editor game={game} slot={slot} tools={tools} load={load} />}</Loaded>
      )}
    </Loaded>
  );
}

const VIEWS = ['Form', 'JSON', 'Both'] as const;
const View = z.enum(VIEWS);
const VIEW_OPTIONS = VIEWS.map((title) => ({ value: title, title }));

/** As in slot-editor.css. */
const ROOM_FOR_BOTH = '(min-width: 1200px)';

interface EditorProps {
  game: string;
  /** Null if it has never been published. */
  slot: SlotAnswer | null;
  tools: JsonTools;
  load: ReturnType<typeof useSlot>;
}

function Editor({ game, slot, tools, load }: EditorProps) {
  const { client } = useHouse();
  const editing = useSlotEdit(game, slot, tools);
  const { edit, draft, source, fields, open, marks, problems, definition, shown, isChanged, discard } = editing;
  // The form stays live while the house is asked.
  const latestEdit = useRef(edit);
  latestEdit.current = edit;
  const revision = slot?.revision ?? 0;
  const storedOdds = slot && definition === slot.definition ? slot.odds : null;
  const known = editing.odds.sheet ?? editing.odds.exact;
  const action = useAction([edit]);
  const { confirm, dialog } = useConfirm();
  const [chosenView, setView] = useKept('slot editor view', View);
  const view = chosenView ?? (matchMedia(ROOM_FOR_BOTH).matches ? 'Both' : 'Form');
  const goToFirstMark = useRef<(() => void) | null>(null);
  const replace = (next: SlotDefinition) => editing.changeDraft({ json: source.rewritten(next), typed: {} });

  const theirChanges = editing.theirChanges && (
    <>
      <Changes caption="Published by someone else since you began" changes={editing.theirChanges} />
      {edit?.form && <p class="warning">Your draft takes the place of their definition, and may undo these changes.</p>}
    </>
  );
  const wrongField = source.document && fields.find(({ key }) => problems.has(key));
  const firstProblem = wrongField
    ? `${wrongField.label}${wrongField.symbol ? ` of symbol ${wrongField.symbol.index + 1}` : ''}: ${problems.get(wrongField.key)}`
    : marks[0] && `Line ${lineAt(draft.json, marks[0].from)} of the JSON: ${marks[0].message}`;

  function goToProblem(): void {
    const inForm = wrongField && (view !== 'JSON' || marks.length === 0);
    if (view !== 'Both') setView(inForm ? 'Form' : 'JSON');
    // Once that view is drawn.
    setTimeout(() => {
      if (inForm) document.querySelector<HTMLElement>('.slot-form [aria-invalid="true"]')?.focus();
      else goToFirstMark.current?.();
    });
  }

  const publish = action.on(async () => {
    if (!definition) {
      goToProblem();
      throw new Error('Correct what is marked, then publish.');
    }
    if (!isChanged) return 'Nothing has changed, so there is nothing to publish.';
    action.say('Working out the odds…');
    const { odds, missingAssets } = storedOdds
      ? { odds: storedOdds, missingAssets: [] }
      : await client.previewSlot({ definition }, { signal: AbortSignal.timeout(30_000) });
    if (latestEdit.current !== edit)
      throw new Error('The draft has changed since you pressed Publish. Press it again.');
    const details = (
      <>
        <ReturnLine definition={definition} odds={odds} />
        {missingAssets.length > 0 && (
          <p class="warning">
            The house has no {missingAssets.join(', ')}. Players get a symbol’s name, a plain backdrop or a built-in
            sound in the place of each.
          </p>
        )}
        {slot ? (
          <Changes caption="What will change" changes={editing.changes(definition)} />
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
      load.reload();
      if (!(error instanceof ApiError && error.code === 'rules_changed')) throw error;
      throw new Error('Someone else has published this slot since you began. Your draft is kept: publish to compare.');
    });
    load.seen(published);
    return `Revision ${published.revision} is published, and in force everywhere within five seconds.`;
  });

  return (
    <div class="stack slot-editor">
      <div class="row spread">
        <h2>
          <a href="#/office/slots">Slots</a> / {game}
        </h2>
        <div class="row">
          <Checkbox label="Open to players" isChecked={open} onChange={editing.changeOpen} />
          <Choice label="Edit as" options={VIEW_OPTIONS} chosen={view} onChoose={setView} />
          {slot?.open && <a href={`#/slots/${game}`}>Play it</a>}
        </div>
      </div>
      {theirChanges && <section class="panel">{theirChanges}</section>}
      <div class="editor-columns" data-view={view}>
        <SlotForm editing={editing} onMend={goToProblem} />
        <JsonPane tools={tools} fileName={`${game}.json`} editing={editing} goToFirstMark={goToFirstMark} />
        <div class="stack side">
          <Trial definition={shown} />
          {!definition && <p class="warning">These odds are from before the draft had a problem.</p>}
          <OddsPanel definition={shown} odds={editing.odds} />
          <Tuning definition={definition} onTuned={replace} />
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
      {dialog}
    </div>
  );
}
