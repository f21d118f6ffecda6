import './jitless.ts';
import { render } from 'preact';
import { App } from './app.tsx';

// The house can answer between the two halves of a double click, and the second half must not play again.
addEventListener(
  'click',
  (event) => {
    if (event.detail !== 2 || !(event.target instanceof Element) || !event.target.closest('button')) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

render(<App />, document.body);
