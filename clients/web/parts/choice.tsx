export interface ChoiceProps<Value> {
  label: string;
  options: readonly { value: Value; title: string }[];
  chosen: Value;
  onChoose(value: Value): void;
}

/** A row of buttons of which one is pressed. */
export function Choice<Value>({ label, options, chosen, onChoose }: ChoiceProps<Value>) {
  return (
    <fieldset class="choice" aria-label={label}>
      {options.map(({ value, title }) => (
        <button key={title} type="button" aria-pressed={value === chosen} onClick={() => onChoose(value)}>
          {title}
        </button>
      ))}
    </fieldset>
  );
}
