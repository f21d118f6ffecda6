import { useState } from 'preact/hooks';
import { fieldErrors } from '../../../../domain/field-errors.ts';
import { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { Outcome, useAction } from '../../parts/action.tsx';
import { Dialog } from '../../parts/dialog.tsx';
import { Field } from '../../parts/field.tsx';
import { jsonText } from './slot-draft.ts';

interface JsonDialogProps {
  definition: SlotDefinition;
  /** False while the draft has a problem, and `definition` is the last one that had none. */
  isCurrent: boolean;
  onDefinition(definition: SlotDefinition): void;
  onClose(): void;
}

function definitionIn(text: string): SlotDefinition {
  let document: unknown;
  try {
    document = JSON.parse(text.trim());
  } catch (error) {
    throw new Error(`This is not JSON: ${(error as Error).message}`);
  }
  // What `slots show --json` prints has the definition beside its odds.
  if ('definition' in Object(document)) document = Object(document).definition;
  const parsed = SlotDefinition.safeParse(document);
  if (parsed.success) return parsed.data;
  const errors = fieldErrors(parsed.error, document);
  throw new Error(errors.map(({ path, message }) => `${path || 'The definition'} ${message}.`).join(' '));
}

/** The definition as the API and the command line take it, to copy out or to paste in. */
export function JsonDialog({ definition, isCurrent, onDefinition, onClose }: JsonDialogProps) {
  const [text, setText] = useState(() => jsonText(definition));
  const action = useAction([text]);
  const use = action.on(() => {
    onDefinition(definitionIn(text));
    onClose();
    return undefined;
  });
  return (
    <Dialog title="The definition as JSON" onClose={onClose}>
      {!isCurrent && <p class="warning">This is from before the marked fields were changed.</p>}
      <Field label="JSON" lines={14} hint="Copy it, or paste another in its place." value={text} onInput={setText} />
      <Outcome of={action} />
      <button type="button" class="primary" onClick={use}>
        Use it as the draft
      </button>
    </Dialog>
  );
}
