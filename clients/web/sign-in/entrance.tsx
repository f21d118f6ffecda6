import type { ComponentChildren } from 'preact';
import { Cabinet } from '../cabinet/cabinet.tsx';
import { Reels } from '../cabinet/reels.tsx';

interface EntranceProps {
  message: string;
  onSubmit(event: Event): void;
  /** The form's fields and its button. */
  children: ComponentChildren;
}

/** The cabinet around the form that signs a person in or pairs a device. */
export function Entrance({ message, onSubmit, children }: EntranceProps) {
  return (
    <Cabinet title="Reel Ledger" tone="red">
      <div class="glass" aria-hidden="true">
        <Reels rows={[[0, 0, 0]]} />
      </div>
      <p class="display">{message}</p>
      <form class="stack" onSubmit={onSubmit}>
        {children}
      </form>
    </Cabinet>
  );
}
