import { useLayoutEffect, useRef } from 'preact/hooks';
import { counted } from '../../../../../domain/counted.ts';
import { textDecoder } from '../../../../../domain/text-decoder.ts';
import { Outcome, useAction } from '../../../parts/action.tsx';
import { useConfirm } from '../../../parts/dialog.tsx';
import { download } from '../../../parts/download.ts';
import type { SlotEdit } from '../use-slot-edit.ts';
import { useTyping } from '../use-typing.ts';
import type { JsonTools } from './use-tools.ts';

interface JsonPaneProps {
  tools: JsonTools;
  fileName: string;
  editing: SlotEdit;
  /** Is given a function that puts the caret there. */
  goToFirstMark: { current: (() => void) | null };
}

/** Far above the largest definition, even with a line for each stop. */
const MAX_FILE_BYTES = 4_000_000;

export const lineAt = (text: string, offset: number) => text.slice(0, offset).split('\n').length;

async function textIn(file: File): Promise<string> {
  if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is too large to be a slot.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return textDecoder(bytes).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    throw new Error(`${file.name} is not text in UTF-8.`);
  }
}

export function JsonPane({ tools, fileName, editing, goToFirstMark }: JsonPaneProps) {
  const { draft, edit, marks, changeJson } = editing;
  const text = draft.json;
  const [host, picker] = [useRef<HTMLDivElement>(null), useRef<HTMLInputElement>(null)];
  const box = useRef<ReturnType<JsonTools['openCodeBox']> | null>(null);
  const { held, type } = useTyping(text, changeJson);
  useLayoutEffect(() => {
    box.current = host.current && tools.openCodeBox(host.current, 'JSON', text, type);
    return () => box.current?.close();
  }, []);
  useLayoutEffect(() => {
    if (held.current === null) box.current?.show(text, marks);
  });
  goToFirstMark.current = () => marks[0] && box.current?.goTo(marks[0]);

  const action = useAction([text]);
  const { confirm, dialog } = useConfirm();
  const open = action.on(async () => {
    const [file] = picker.current?.files ?? [];
    if (!file || !picker.current) return;
    // Otherwise the same file could not be chosen again.
    picker.current.value = '';
    const next = await textIn(file);
    const details = <p>It takes the place of your draft.</p>;
    if (!edit?.form || (await confirm({ title: `Open ${file.name}?`, yes: 'Open it', details }))) type(next);
  });
  const save = () => download(fileName, 'application/json', [text]);

  return (
    <section class="panel json-pane">
      <div class="row spread">
        <h2>JSON</h2>
        <div class="row">
          <input ref={picker} type="file" accept=".json,application/json" hidden onChange={open} />
          <button type="button" aria-label="Open a file" onClick={() => picker.current?.click()}>
            Open
          </button>
          <button type="button" aria-label="Save as a file" onClick={save}>
            Save
          </button>
          <a href="/slot.schema.json" target="_blank" rel="noopener">
            Schema
          </a>
        </div>
      </div>
      <Outcome of={action} />
      <div class="code-box" ref={host} />
      <p role="status" class={marks.length > 0 ? 'wrong' : 'hint'}>
        {marks.length > 0 ? `The JSON has ${counted(marks.length, 'problem')}.` : 'The JSON has no problems.'}
      </p>
      <ul class="json-problems" aria-label="Problems in the JSON">
        {marks.map((mark, index) => (
          <li key={index}>
            <button type="button" class="quiet" onClick={() => box.current?.goTo(mark)}>
              <strong>Line {lineAt(text, mark.from)}:</strong> {mark.message}
            </button>
          </li>
        ))}
      </ul>
      {dialog}
    </section>
  );
}
