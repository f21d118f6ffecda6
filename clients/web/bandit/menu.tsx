import type { Ref } from 'preact';

interface MenuProps {
  playButton: Ref<HTMLButtonElement>;
  isBusy: boolean;
  onAddMoney(): void;
  onChangeBet(): void;
  onPlay(): void;
  onCashOut(): void;
  onOther(key: string): void;
}

/** The four choices. While one of them has the focus, the terminal game's keys work too. */
export function Menu({ playButton, isBusy, onAddMoney, onChangeBet, onPlay, onCashOut, onOther }: MenuProps) {
  const choices = [
    { label: 'Add money', choose: onAddMoney },
    { label: 'Change the bet', choose: onChangeBet },
    { label: 'Play', choose: onPlay },
    { label: 'Cash out', choose: onCashOut },
  ];
  function onKeyDown(event: KeyboardEvent): void {
    if (!/^\d$/.test(event.key) || event.repeat || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    const choice = choices[Number(event.key) - 1];
    if (choice) choice.choose();
    else onOther(event.key);
  }
  return (
    <div class="menu">
      {choices.map(({ label, choose }, index) => (
        <button
          key={label}
          ref={choose === onPlay ? playButton : null}
          type="button"
          class={choose === onPlay ? 'play' : 'key'}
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
