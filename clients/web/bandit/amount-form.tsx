import { useState } from 'preact/hooks';
import { Field } from '../parts/field.tsx';

const QUESTIONS = {
  money: { label: 'Amount to add', submit: 'Add', chips: ['$5', '$10', '$20', '$50'] },
  bet: { label: 'New bet', submit: 'Set bet', chips: ['$0.25', '$1', '$2', '$5'] },
};

interface AmountFormProps {
  asking: keyof typeof QUESTIONS;
  onAmount(typed: string): void;
  onCancel(): void;
}

export function AmountForm({ asking, onAmount, onCancel }: AmountFormProps) {
  const { label, submit, chips } = QUESTIONS[asking];
  const [typed, setTyped] = useState('');
  function onSubmit(event: Event): void {
    event.preventDefault();
    onAmount(typed);
  }
  return (
    <form class="amount-form" onSubmit={onSubmit} onKeyDown={(event) => event.key === 'Escape' && onCancel()}>
      <div class="row">
        <Field label={label} keys="decimal" value={typed} onInput={setTyped} takesFocus />
        <button type="submit" class="primary">
          {submit}
        </button>
        <button type="button" class="quiet" onClick={onCancel}>
          Cancel
        </button>
      </div>
      <div class="chips">
        {chips.map((chip) => (
          <button key={chip} type="button" onClick={() => onAmount(chip)}>
            {chip}
          </button>
        ))}
      </div>
    </form>
  );
}
