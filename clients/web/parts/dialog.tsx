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

interface DialogButtonProps extends Partial<Pick<DialogProps, 'title' | 'closeLabel'>> {
  label: string;
  disabled?: boolean;
  children(close: () => void): ComponentChildren;
}

/** A button, and the dialog that it opens. */
export function DialogButton({ label, disabled, children, ...dialog }: DialogButtonProps) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <button type="button" disabled={disabled} onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && !disabled && (
        <Dialog title={label} {...dialog} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}

interface Question {
  title: string;
  /** The label of the button that goes ahead. */
  yes: string;
  /** What will happen. */
  details: ComponentChildren;
}

/**
 * Lets an action stop and ask before it goes on. Render `dialog`. The focus starts on Cancel.
 * `about` is what the question speaks of, such as a player's name. When that changes, it is cancelled.
 */
export function useConfirm(about: unknown[] = []) {
  const [asked, setAsked] = useState<(Question & { resolve(isConfirmed: boolean): void }) | null>(null);
  useLayoutEffect(() => asked?.resolve(false), about);
  const confirm = (question: Question) =>
    new Promise<boolean>((resolve) => setAsked({ ...question, resolve })).finally(() => setAsked(null));
  const dialog = asked && (
    <Dialog title={asked.title} closeLabel="Cancel" onClose={() => asked.resolve(false)}>
      <div class="stack">{asked.details}</div>
      <button type="button" class="danger" onClick={() => asked.resolve(true)}>
        {asked.yes}
      </button>
    </Dialog>
  );
  return { confirm, dialog };
}

interface ConfirmedProps {
  label: string;
  question: string;
  yes: string;
  onConfirm(): Promise<unknown>;
  /** What will happen. */
  children: ComponentChildren;
}

/** A button for what cannot be undone. */
export function ConfirmedButton({ label, question, yes, onConfirm, children }: ConfirmedProps) {
  const { confirm, dialog } = useConfirm([question]);
  const action = useAction();
  async function ask() {
    if (await confirm({ title: question, yes, details: <p>{children}</p> })) await onConfirm();
  }
  return (
    <>
      <button {...action.button(ask)}>{label}</button>
      <Outcome of={action} />
      {dialog}
    </>
  );
}
