import { Checkbox, Field } from '../../parts/field.tsx';
import { SymbolFace } from '../../slots/symbol-face.tsx';
import type { FormField, GameField } from './form-fields.ts';
import { typedIn, withoutSymbol, withTyped } from './slot-draft.ts';
import { withSymbolAdded } from './symbol-edits.ts';
import type { SlotEdit } from './use-slot-edit.ts';
import { useTyping } from './use-typing.ts';

/** Gives the props of a `Field`. */
function useBinding({ draft, source, problems, changeDraft }: SlotEdit) {
  const put = ({ key, text }: { key: string; text: string }) => changeDraft(withTyped(draft, source, key, text));
  const { held, type } = useTyping(draft.json, put);
  return (field: FormField) => ({
    label: field.label,
    ...field.format.entry,
    value: ((held.current?.key === field.key ? held.current : typedIn(draft, field)) ?? field).text,
    problem: problems.get(field.key),
    // Enter settles an id, and a checkbox may never have the focus to lose. So neither is held.
    onInput: (text: string) => (/\.(id|expands)$/.test(field.key) ? put : type)({ key: field.key, text }),
  });
}

/** `onMend` goes to what keeps the JSON from being read. */
export function SlotForm({ editing, onMend }: { editing: SlotEdit; onMend(): void }) {
  const { source, fields, shown } = editing;
  const bound = useBinding(editing);
  function boundTo(key: GameField) {
    const field = fields.find((each) => each.key === key);
    return field && bound(field);
  }
  function field(key: GameField, hint?: string) {
    const its = boundTo(key);
    return its && <Field {...its} hint={hint} />;
  }
  const expands = boundTo('wild.expands');
  return (
    <div class="slot-form">
      {!source.document && (
        <div class="form-waits">
          <button type="button" onClick={onMend}>
            Correct the JSON to use the form
          </button>
        </div>
      )}
      <fieldset class="stack" disabled={!source.document}>
        <section class="panel">
          <h2>The game</h2>
          <div class="rule-fields">
            {field('name')}
            {field('rows')}
            {field('costCoins')}
            {field('coinCents', 'Such as 1 5 25')}
          </div>
          <p class="hint">Rules that have no field here, such as tumble, buys or theme, are in the JSON.</p>
        </section>
        <Symbols editing={editing} bound={bound} />
        <section class="panel">
          <h2>Reels and lines</h2>
          {field('reels', 'A line of symbol ids for each reel. Repeat a symbol to make it likelier.')}
          {field(
            'lines',
            'For each pay line, its row on each reel, with 0 at the top. Or type: ways, anywhere or clusters',
          )}
        </section>
        <section class="panel">
          <h2>Wild and free spins</h2>
          {!expands && <p class="hint">The wilds are a list, so edit them in the JSON.</p>}
          <div class="rule-fields">
            {field('wild.symbol', 'Its id. All empty for no wild')}
            {field('wild.multiplier', 'Empty for 1')}
            {expands && (
              <Checkbox
                label={expands.label}
                isChecked={expands.value === 'yes'}
                onChange={(isChecked) => expands.onInput(isChecked ? 'yes' : '')}
              />
            )}
            {field('freeSpins.multiplier', `Empty for ${shown.multiplier ? 'that of the paid spin' : 1}`)}
            {field('freeSpins.most', 'In one round. Empty for 500')}
          </div>
          {expands?.problem && (
            <p class="wrong">
              {expands.label}: {expands.problem}
            </p>
          )}
          {field('freeSpins.reels', 'Empty to use the same strips.')}
        </section>
      </fieldset>
    </div>
  );
}

function Symbols({ editing, bound }: { editing: SlotEdit; bound: ReturnType<typeof useBinding> }) {
  const { draft, source, fields, shown, changeDraft } = editing;
  const add = () =>
    source.document && changeDraft({ ...draft, json: source.rewritten(withSymbolAdded(source.document)) });
  function row(idField: FormField, index: number) {
    const face = shown.symbols.findIndex(({ id }) => id === idField.text);
    const waiting = typedIn(draft, idField);
    const settleId = () => waiting && changeDraft(withTyped(draft, source, idField.key, waiting.text, true));
    return (
      <fieldset
        key={index}
        class="symbol-fields"
        aria-label={`Symbol ${index + 1}`}
        onFocusOut={settleId}
        onKeyDown={({ key }) => key === 'Enter' && settleId()}
      >
        <span class="tile" aria-hidden="true">
          {face >= 0 && <SymbolFace definition={shown} symbol={face} />}
        </span>
        {fields
          .filter(({ symbol }) => symbol?.index === index)
          .map((field) => (
            <Field key={field.key} {...bound(field)} />
          ))}
        <button
          type="button"
          class="quiet"
          aria-label={`Remove symbol ${index + 1}`}
          onClick={() => changeDraft(withoutSymbol(draft, source, index))}
        >
          ✕
        </button>
      </fieldset>
    );
  }
  return (
    <section class="panel">
      <h2>Symbols</h2>
      <p class="hint">
        A table gives a count and its award: 3:10 4:50 is 10 coins for three, and 50 for four or more. Scatter pays or
        free spins make a symbol a scatter. A picture is one from the list, or an emoji. A changed id changes
        everywhere.
      </p>
      {fields.filter(({ key }) => key.endsWith('.id')).map(row)}
      <button type="button" onClick={add}>
        Add a symbol
      </button>
    </section>
  );
}
