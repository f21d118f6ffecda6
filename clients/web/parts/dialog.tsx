import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Outcome, useAction } from './action.tsx';

interface DialogProps {
  title: string;
  closeLabel?: string;
  onClose(): void;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. The browser keeps the focus inside, and gives it back afterwards. */
export function Dialog({ title, closeLabel = 'Close', onClose, children }: DialogProps) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={onClose}>
      <header>
        <h2 id={id}>{title}</h2>
        <button type="button" class="quiet" onClick={onClose}>
          {closeLabel}
        </button>
      </header>
      {children}
    </dialog>
  );
}

interface ConfirmedProps {
  label: string;
  question: string;
  /** The label of the button that goes ahead. */
  yes: string;
  onConfirm(): Promise<unknown>;
  /** What will happen. */
  children: ComponentChildren;
}

/** A button for what cannot be undone. The focus starts on Cancel. */
export function ConfirmedButton({ label, question, yes, onConfirm, children }: ConfirmedProps) {
  const [isAsking, setAsking] = useState(false);
  const action = useAction();
  const goAhead = action.on(async () => {
    await onConfirm();
    setAsking(false);
    return undefined;
  });
  return (
    <>
      <button type="button" onClick={() => void action.run(() => void setAsking(true))}>
        {label}
      </button>
      {isAsking && (
        <Dialog title={question} closeLabel="Cancel" onClose={() => setAsking(false)}>
          <p>{children}</p>
          <button type="button" class="danger" aria-disabled={action.isBusy} onClick={goAhead}>
            {yes}
          </button>
          <Outcome of={action} />
        </Dialog>
      )}
    </>
  );
}
