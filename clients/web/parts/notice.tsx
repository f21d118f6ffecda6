import type { ComponentChildren } from 'preact';

/** News that stays until it is dismissed. */
export function Notice({ onDismiss, children }: { onDismiss(): void; children: ComponentChildren }) {
  return (
    <p class="notice">
      {children}
      <button type="button" onClick={onDismiss}>
        Dismiss
      </button>
    </p>
  );
}
