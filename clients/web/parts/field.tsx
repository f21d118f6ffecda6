import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface FieldProps {
  label: string;
  value: string;
  onInput(value: string): void;
  /** Which keyboard a phone offers. It is all text, since a number field would guess at `12,50`. */
  keys?: 'decimal' | 'numeric' | undefined;
  hint?: string | undefined;
  problem?: string | undefined;
  takesFocus?: boolean;
  /** Not `disabled`, which would take the focus away from someone playing with the Enter key. */
  readOnly?: boolean;
}

export function Field({ label, value, onInput, keys, hint, problem, takesFocus, readOnly }: FieldProps) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (takesFocus) input.current?.focus();
  }, [takesFocus]);
  const note = problem ?? hint;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        ref={input}
        type="text"
        inputMode={keys}
        autocomplete="off"
        autofocus={takesFocus}
        readOnly={readOnly}
        value={value}
        aria-invalid={problem !== undefined}
        aria-describedby={note && `${id}-note`}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      {note && (
        <small id={`${id}-note`} class={problem ? 'wrong' : 'hint'}>
          {note}
        </small>
      )}
    </div>
  );
}
