import type { ComponentChildren } from 'preact';
import { useHouse } from '../house/house.ts';
import type { Action } from '../parts/action.tsx';

interface DisplayProps {
  action: Action;
  /** From `useObstacle`. A break or a suspension is told in place of any result. */
  obstacle: { kind: string; cause: string; remedy?: string } | null;
  /** `children` tell of a spin that is no longer the player's newest. */
  isOvertaken?: boolean;
  children: ComponentChildren;
}

/** A cabinet's message window. A refusal, a wait for the house, or what the action said comes before `children`. */
export function Display({ action: { problem, said }, obstacle, isOvertaken, children }: DisplayProps) {
  const { pending } = useHouse();
  const waiting = pending && pending.stage !== 'sent' ? 'Waiting for the house to answer…' : null;
  const refusal = obstacle?.remedy && problem === obstacle.cause ? `${problem} ${obstacle.remedy}` : problem;
  const first = refusal ?? waiting ?? said ?? (obstacle?.kind === 'stop' && obstacle.cause);
  return (
    <div class={problem ? 'display refused' : 'display'} role="status">
      {first || children}
      {!first && isOvertaken && <small class="hint">You have played elsewhere since.</small>}
    </div>
  );
}
