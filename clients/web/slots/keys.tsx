/** The keys that the cabinet and the editor's trial share. */
import type { ComponentChildren } from 'preact';
import type { Scene } from './show/scenes.ts';
import type { Sound } from './show/sound.ts';

interface KeyProps {
  onPress(): void;
  /** It keeps the focus, and does nothing. */
  isBusy?: boolean;
  disabled?: boolean;
  kind?: string;
  label?: string;
  children: ComponentChildren;
}

export function Key({ onPress, isBusy = false, disabled = false, kind = 'key', label, children }: KeyProps) {
  return (
    <button
      type="button"
      class={kind}
      aria-label={label}
      aria-disabled={isBusy}
      disabled={disabled}
      onClick={() => isBusy || onPress()}
    >
      {children}
    </button>
  );
}

interface PlayKeyProps {
  isBusy: boolean;
  isShowing: boolean;
  scene: Scene | null;
  onPlay(): void;
  onHurry(): void;
}

/** While a round is on show it spends nothing, and only hurries the round on. */
export function PlayKey({ isBusy, isShowing, scene, onPlay, onHurry }: PlayKeyProps) {
  const isTurning = !scene || scene.act === 'turn';
  return isShowing ? (
    <Key kind="play stop" label="Quick stop" onPress={onHurry}>
      <Icon d={isTurning ? 'M6 6h12v12H6z' : 'M3 6l9 6-9 6zM12 6l9 6-9 6z'} />
    </Key>
  ) : (
    <Key kind="play" isBusy={isBusy} onPress={onPlay}>
      Play
    </Key>
  );
}

export function SoundKey({ sound }: { sound: Sound }) {
  const mark = sound.isMuted ? 'M16 9l6 6m0-6l-6 6' : 'M16 9q2.5 3 0 6M19 6q5 6 0 12';
  return (
    <button type="button" class="key" aria-label="Mute" aria-pressed={sound.isMuted} onClick={sound.toggle}>
      <Icon d="M3 10h3l5-4v12l-5-4H3z" stroked={mark} />
    </button>
  );
}

function Icon({ d, stroked }: { d: string; stroked?: string }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={d} />
      {stroked && <path d={stroked} fill="none" />}
    </svg>
  );
}
