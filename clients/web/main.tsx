import './jitless.ts';
import { render } from 'preact';
import { App } from './app.tsx';
import { keepFocus } from './parts/keep-focus.ts';
import { dropRepeatedPresses } from './parts/presses.ts';

dropRepeatedPresses();
keepFocus();
render(<App />, document.body);
