import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { Outcome, useAction, type Work } from './action.tsx';

const IsBusy = createContext(false);

interface FormProps {
  class?: string;
  /** As for `useAction`. */
  about?: unknown[];
  onSubmit: Work;
  children: ComponentChildren;
}

/** A form with an action of its own, whose outcome is told at its foot. */
export function Form({ class: className = 'stack', about, onSubmit, children }: FormProps) {
  const action = useAction(about);
  return (
    <form class={className} onSubmit={action.on(onSubmit)}>
      <IsBusy.Provider value={action.isBusy}>{children}</IsBusy.Provider>
      <Outcome of={action} />
    </form>
  );
}

export function Submit({ label, look = 'primary' }: { label: string; look?: 'primary' | 'danger' | 'plain' }) {
  return (
    <button type="submit" class={look} aria-disabled={useContext(IsBusy)}>
      {label}
    </button>
  );
}
