import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface FieldProps {
  label: string;
  value: string;
  onInput(value: string): void;
  /** Which keyboard a phone offers. It is all text, since a number field would guess at `12,50`. */
  keys?: 'decimal' | 'numeric' | undefined;
  hint?: string | undefined;
  problem?: string | undefined;
  /** Makes it a box of this many lines. */
  lines?: number;
  /** The id of a `datalist`. */
  suggestions?: string | undefined;
  takesFocus?: boolean;
  /** Not `disabled`, which would take the focus away from someone playing with the Enter key. */
  readOnly?: boolean;
}

export function Field(props: FieldProps) {
  const { label, value, onInput, keys, hint, problem, lines, suggestions, takesFocus, readOnly } = props;
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (takesFocus) input.current?.focus();
  }, [takesFocus]);
  const note = problem ?? hint;
  const common = {
    id,
    readOnly,
    value,
    'aria-invalid': problem !== undefined,
    'aria-describedby': note && `${id}-note`,
    onInput: (event: { currentTarget: { value: string } }) => onInput(event.currentTarget.value),
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {lines ? (
        <textarea {...common} rows={lines} wrap="off" spellcheck={false} autocapitalize="off" />
      ) : (
        <input
          {...common}
          ref={input}
          type="text"
          inputMode={keys}
          list={suggestions}
          autocomplete="off"
          autofocus={takesFocus}
        />
      )}
      {note && (
        <small id={`${id}-note`} class={problem ? 'wrong' : 'hint'}>
          {note}
        </small>
      )}
    </div>
  );
}

interface SelectProps<Value> {
  label: string;
  options: readonly { value: Value; title: string }[];
  chosen: Value;
  onChoose(value: Value): void;
}

export function Select<Value>({ label, options, chosen, onChoose }: SelectProps<Value>) {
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
