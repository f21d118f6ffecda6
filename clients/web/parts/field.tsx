import type { InputHTMLAttributes } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { ChoiceProps } from './choice.tsx';

type Attribute = 'required' | 'min' | 'max' | 'maxLength' | 'placeholder' | 'autocapitalize';

interface FieldProps extends Pick<InputHTMLAttributes, Attribute> {
  label: string;
  value: string;
  onInput(value: string): void;
  type?: 'text' | 'date';
  /** Which keyboard a phone offers. A number is typed as text, since a number field would guess at `12,50`. */
  keys?: 'decimal' | 'numeric' | undefined;
  hint?: string | undefined;
  problem?: string | undefined;
  /** Makes it a box of this many lines. */
  lines?: number | undefined;
  wrap?: 'soft' | 'off';
  suggestions?: readonly string[] | undefined;
  takesFocus?: boolean;
  /** Not `disabled`, which would take the focus away from someone playing with the Enter key. */
  readOnly?: boolean;
}

export function Field(props: FieldProps) {
  const { label, onInput, type, keys, hint, problem, lines, wrap, suggestions, takesFocus, ...attributes } = props;
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (takesFocus) input.current?.focus();
  }, [takesFocus]);
  const note = problem ?? hint;
  const common = {
    ...attributes,
    id,
    'aria-invalid': problem !== undefined,
    'aria-describedby': note && `${id}-note`,
    onInput: (event: { currentTarget: { value: string } }) => onInput(event.currentTarget.value),
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {lines ? (
        <textarea {...common} rows={lines} wrap={wrap ?? 'off'} spellcheck={false} autocapitalize="off" />
      ) : (
        <input
          {...common}
          ref={input}
          type={type ?? 'text'}
          inputMode={keys}
          list={suggestions && `${id}-suggestions`}
          autocomplete="off"
          autofocus={takesFocus}
        />
      )}
      {suggestions && (
        <datalist id={`${id}-suggestions`}>
          {suggestions.map((text) => (
            <option key={text} value={text} />
          ))}
        </datalist>
      )}
      {note && (
        <small id={`${id}-note`} class={problem ? 'wrong' : 'hint'}>
          {note}
        </small>
      )}
    </div>
  );
}

export function Select<Value>({ label, options, chosen, onChoose }: ChoiceProps<Value>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={String(chosen)}
        onChange={(event) => onChoose(options[event.currentTarget.selectedIndex]?.value ?? chosen)}
      >
        {options.map(({ value, title }) => (
          <option key={String(value)} value={String(value)}>
            {title}
          </option>
        ))}
      </select>
    </div>
  );
}

interface CheckboxProps {
  label: string;
  isChecked: boolean;
  onChange(isChecked: boolean): void;
}

export function Checkbox({ label, isChecked, onChange }: CheckboxProps) {
  return (
    <label class="check">
      <input type="checkbox" checked={isChecked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
