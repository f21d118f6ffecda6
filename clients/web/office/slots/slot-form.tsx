import { useId } from 'preact/hooks';
import type { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { PICTURES } from '../../../../domain/games/slot/pictures.ts';
import { Checkbox, Field } from '../../parts/field.tsx';
import { SlotReels } from '../../slots/slot-reels.tsx';
import { SymbolFace } from '../../slots/symbol-face.tsx';
import {
  type FieldPath,
  LABELS,
  type Problems,
  REST_LABEL,
  type SlotDraft,
  SYMBOL_COLUMNS,
  SYMBOL_LABELS,
  type SymbolDraft,
} from './slot-draft.ts';

interface SlotFormProps {
  draft: SlotDraft;
  problems: Problems;
  /** The last definition that made sense, for its pictures. */
  shown: SlotDefinition;
  onDraft(draft: SlotDraft): void;
}

const NEW_SYMBOL: SymbolDraft = { id: '', name: '', picture: '', pays: '', scatterPays: '', freeSpins: '' };

export function SlotForm(props: SlotFormProps) {
  const { draft, problems, onDraft } = props;
  const type = (path: FieldPath, text: string) => onDraft({ ...draft, fields: { ...draft.fields, [path]: text } });
  const field = (path: FieldPath, more: { hint?: string; lines?: number; keys?: 'numeric' } = {}) => (
    <Field
      label={LABELS[path]}
      value={draft.fields[path]}
      problem={problems[path]}
      onInput={(text) => type(path, text)}
      {...more}
    />
  );
  return (
    <>
      <section class="panel">
        <h2>The game</h2>
        <div class="rule-fields">
          {field('name')}
          {field('rows', { keys: 'numeric' })}
          {field('costCoins', { keys: 'numeric' })}
          {field('coinCents', { hint: 'Such as 1 5 25' })}
        </div>
      </section>
      <Symbols {...props} />
      <section class="panel">
        <h2>Reels and lines</h2>
        <div class="glass" aria-hidden="true">
          <SlotReels definition={props.shown} />
        </div>
        {field('reels', { lines: 7, hint: 'A line of symbol ids for each reel. Repeat a symbol to make it likelier.' })}
        {field('lines', {
          lines: 6,
          hint: 'For each pay line, its row on each reel, with 0 at the top. Or type: ways, anywhere or clusters',
        })}
      </section>
      <section class="panel">
        <h2>Wild and free spins</h2>
        <div class="rule-fields">
          {field('wild.symbol', {
            hint: Array.isArray(props.shown.wild)
              ? 'The wilds are listed in the other rules'
              : 'Its id. Empty for no wild',
          })}
          {field('wild.multiplier', { keys: 'numeric', hint: 'Empty for 1' })}
          <Checkbox
            label={LABELS['wild.expands']}
            isChecked={draft.fields['wild.expands'] === 'yes'}
            onChange={(isChecked) => type('wild.expands', isChecked ? 'yes' : '')}
          />
          {field('freeSpins.multiplier', {
            keys: 'numeric',
            hint: `Empty for ${props.shown.multiplier ? 'that of the paid spin' : 1}`,
          })}
          {field('freeSpins.most', { keys: 'numeric', hint: 'In one round. Empty for 500' })}
        </div>
        {field('freeSpins.reels', { lines: 7, hint: 'Empty to use the same strips.' })}
      </section>
      <section class="panel">
        <h2>Other rules</h2>
        <Field
          label={REST_LABEL}
          lines={7}
          hint="All that has no field above, such as tumble, groups or buys."
          value={draft.rest ?? ''}
          problem={problems.rest}
          onInput={(text) => onDraft({ ...draft, rest: text || undefined })}
        />
      </section>
    </>
  );
}

function Symbols({ draft, problems, shown, onDraft }: SlotFormProps) {
  const pictures = useId();
  const change = (symbols: SymbolDraft[]) => onDraft({ ...draft, symbols });
  return (
    <section class="panel">
      <h2>Symbols</h2>
      <p class="hint">
        A table gives a count and its award: 3:10 4:50 is 10 coins for three, and 50 for four or more. Scatter pays or
        free spins make a symbol a scatter. A picture is one from the list, or an emoji.
      </p>
      <datalist id={pictures}>
        {PICTURES.map((picture) => (
          <option key={picture} value={picture} />
        ))}
      </datalist>
      {draft.symbols.map((symbol, index) => {
        const face = shown.symbols.findIndex(({ id }) => id === symbol.id.trim());
        return (
          <fieldset key={index} class="symbol-fields" aria-label={`Symbol ${index + 1}`}>
            <span class="tile" aria-hidden="true">
              {face >= 0 && <SymbolFace definition={shown} symbol={face} />}
            </span>
            {SYMBOL_COLUMNS.map((column) => (
              <Field
                key={column}
                label={SYMBOL_LABELS[column]}
                value={symbol[column]}
                problem={problems[`symbols.${index}.${column}`]}
                suggestions={column === 'picture' ? pictures : undefined}
                onInput={(text) => change(draft.symbols.with(index, { ...symbol, [column]: text }))}
              />
            ))}
            <button
              type="button"
              class="quiet"
              aria-label={`Remove symbol ${index + 1}`}
              onClick={() => change(draft.symbols.toSpliced(index, 1))}
            >
              ✕
            </button>
          </fieldset>
        );
      })}
      {problems.symbols && <p class="wrong">{problems.symbols}</p>}
      <button type="button" onClick={() => change([...draft.symbols, NEW_SYMBOL])}>
        Add a symbol
      </button>
    </section>
  );
}
