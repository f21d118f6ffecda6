/** CodeMirror, within the pages' policy. */
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { lintKeymap, setDiagnostics } from '@codemirror/lint';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Mark } from './source.ts';

const THEME = {
  '&': { height: '100%', fontSize: '0.8rem' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--figure-font)' },
  '.cm-gutters': { background: 'var(--well)', color: 'var(--faint)' },
  // Its own underline is a data: picture, which the policy forbids.
  '.cm-lintRange.cm-lintRange-error': {
    background: '#c22a3144',
    textDecoration: 'underline wavy var(--bad)',
    textDecorationSkipInk: 'none',
  },
  '.cm-tooltip': { maxWidth: 'min(26rem, 90vw)' },
};

const COLORS = HighlightStyle.define([
  { tag: tags.string, color: 'var(--good)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--gold)' },
]);

/** One change that spares the common start and end, and so the caret and the scrolling. */
function changeBetween(before: string, after: string) {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before[before.length - 1 - end] === after[after.length - 1 - end]) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

export function openCodeBox(host: HTMLElement, label: string, first: string, onInput: (text: string) => void) {
  let text = first;
  const view = new EditorView({
    doc: text,
    // In a shadow root it styles itself by script. In the page it would add a <style>, which the policy forbids.
    parent: host.attachShadow({ mode: 'open' }),
    extensions: [
      [json(), syntaxHighlighting(COLORS), lineNumbers(), bracketMatching(), indentOnInput(), history()],
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap.filter(({ key }) => key === 'F8')]),
      EditorView.theme(THEME, { dark: true }),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        const now = docChanged ? state.doc.toString() : text;
        if (now === text) return;
        text = now;
        onInput(now);
      }),
    ],
  });
  let marked: Mark[] = [];
  return {
    /** `next` has only \n between its lines. */
    show(next: string, marks: Mark[]): void {
      if (next !== text) {
        const changes = changeBetween(text, next);
        text = next;
        view.dispatch({ changes, annotations: isolateHistory.of('full') });
      }
      if (marks === marked) return;
      marked = marks;
      const diagnostics = marks.map(({ from, to, message }) => ({ from, to, message, severity: 'error' as const }));
      view.dispatch(setDiagnostics(view.state, diagnostics));
    },
    /** It selects nothing, so that the next key deletes nothing. */
    goTo({ from }: Mark): void {
      // The publish bar may cover a box that is only partly in the window.
      host.scrollIntoView({ block: 'nearest' });
      view.focus();
      view.dispatch({
        selection: { anchor: from },
        effects: EditorView.scrollIntoView(from, { y: 'center', xMargin: 120 }),
      });
    },
    close: () => view.destroy(),
  };
}
