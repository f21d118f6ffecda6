import type { Ref } from 'preact';
import { useRef } from 'preact/hooks';

interface MenuProps {
  playButton: Ref<HTMLButtonElement>;
  isBusy: boolean;
  /** What each button does, by its label. */
  choices: Record<string, () => void>;
  onOther(key: string): void;
}

/** The four choices. While one of them has the focus, the terminal game's keys work too. */
export function Menu({ playButton, isBusy, choices, onOther }: MenuProps) {
  const menu = useRef<HTMLDivElement>(null);
  function onKeyDown(event: KeyboardEvent): void {
    if (!/^\d$/.test(event.key) || event.repeat || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    // As a click, so that a key pressed twice is dropped like any other repeat.
    const button = menu.current?.querySelector<HTMLElement>(`[aria-keyshortcuts="${event.key}"]`);
    if (button) button.click();
    else onOther(event.key);
  }
  return (
    <div class="menu" ref={menu}>
      {Object.entries(choices).map(([label, choose], index) => (
        <button
          key={label}
          ref={label === 'Play' ? playButton : null}
          type="button"
          class={label === 'Play' ? 'play' : 'key'}
          aria-keyshortcuts={String(index + 1)}
          aria-disabled={isBusy}
          onClick={choose}
          onKeyDown={onKeyDown}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
