import { useLayoutEffect, useRef } from 'preact/hooks';
import { counted } from '../../../../../domain/counted.ts';
import { textDecoder } from '../../../../../domain/text-decoder.ts';
import { Outcome, useAction } from '../../../parts/action.tsx';
import { useConfirm } from '../../../parts/dialog.tsx';
import { download } from '../../../parts/download.ts';
import { useTyping } from '../use-typing.ts';
import type { Mark } from './source.ts';
import type { JsonTools } from './use-tools.ts';

interface JsonPaneProps {
  tools: JsonTools;
  fileName: string;
  text: string;
  marks: Mark[];
  /** Whether a file would replace something that is not published. */
  hasDraft: boolean;
  /** Is given a function that puts the caret there. */
  goToFirstMark: { current: (() => void) | null };
  onText(text: string): void;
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

export function JsonPane({ tools, fileName, text, marks, hasDraft, goToFirstMark, onText }: JsonPaneProps) {
  const [host, picker] = [useRef<HTMLDivElement>(null), useRef<HTMLInputElement>(null)];
  const box = useRef<ReturnType<JsonTools['openCodeBox']> | null>(null);
  const { held, type } = useTyping(text, onText);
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
    if (!file || !picker.current) return undefined;
    // Otherwise the same file could not be chosen again.
    picker.current.value = '';
    const next = await textIn(file);
    const details = <p>It takes the place of your draft.</p>;
    if (!hasDraft || (await confirm({ title: `Open ${file.name}?`, yes: 'Open it', details }))) type(next);
    return undefined;
  });

  return (
    <section class="panel json-pane">
      <div class="row spread">
        <h2>JSON</h2>
        <div class="row">
          <input ref={picker} type="file" accept=".json,application/json" hidden onChange={open} />
          <button type="button" aria-label="Open a file" onClick={() => picker.current?.click()}>
            Open
          </button>
          <button
            type="button"
            aria-label="Save as a file"
            onClick={() => download(fileName, 'application/json', [text])}
          >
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
