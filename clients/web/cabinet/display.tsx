import type { ComponentChildren } from 'preact';
import { useHouse } from '../house/house.ts';
import type { Action } from '../parts/action.tsx';

/** A cabinet's message window. A refusal, a wait for the house, or what the action said comes before `children`. */
export function Display({ action: { problem, said }, children }: { action: Action; children: ComponentChildren }) {
  const { pending } = useHouse();
  const waiting = pending && pending.stage !== 'sent' ? 'Waiting for the house to answer…' : null;
  return (
    <div class={problem ? 'display refused' : 'display'} role="status">
      {problem ?? waiting ?? said ?? children}
    </div>
  );
}
