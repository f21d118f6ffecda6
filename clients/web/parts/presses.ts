/**
 * Turns a double click, a double tap, Enter pressed twice and Enter held down into one press, for every button.
 * The house can answer between two presses, and the second may land on another button: one that has taken the
 * focus, or moved under the pointer. So being busy is not enough, and this looks at the gesture instead.
 */

/** The same gesture again within this time counts as an accidental repeat. */
export const REPEAT_MS = 600;

/** How far a finger strays between two taps. */
const SAME_SPOT_PIXELS = 24;

/** Enter and Space reach a button, or a form's submit button, as a click with a `detail` of 0. */
const isByKey = (click: MouseEvent) => click.detail === 0;

function isSameGesture(first: MouseEvent, second: MouseEvent): boolean {
  if (isByKey(first) || isByKey(second)) return isByKey(first) && isByKey(second);
  return Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY) <= SAME_SPOT_PIXELS;
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

export function dropRepeatedPresses(): void {
  let last: { click: MouseEvent; atMs: number; isPlay: boolean } | null = null;
  let lastKey = '';

  function onClick(click: MouseEvent): void {
    const button = click.target instanceof Element && click.target.closest('button');
    if (!button) return;
    const isRepeat = last && click.timeStamp - last.atMs < REPEAT_MS && isSameGesture(last.click, click);
    // A `detail` of 2 is a double click by the system's own setting, which may be slower than ours.
    // A press that stops something always counts, and so does each of several on plus or minus.
    if ((!isRepeat && click.detail !== 2) || button.matches('.stop, .stepper')) {
      last = { click, atMs: click.timeStamp, isPlay: button.matches('.play') };
      return;
    }
    drop(click);
    // A burst counts once however long it lasts, except on Play, which people do tap over and over.
    if (last && !last.isPlay) last.atMs = click.timeStamp;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const [target] = event.composedPath();
    const takesLines = target instanceof HTMLElement && (target.isContentEditable || target.matches('textarea'));
    if (event.key === 'Enter' && event.repeat && !takesLines) drop(event);
    if (event.key !== lastKey) last = null;
    lastKey = event.key;
  }

  function onInput(): void {
    last = null;
  }

  addEventListener('click', onClick, { capture: true });
  addEventListener('keydown', onKeyDown, { capture: true });
  addEventListener('input', onInput, { capture: true });
}
