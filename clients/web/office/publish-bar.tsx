import type { ComponentChildren } from 'preact';
import { useHouse } from '../house/house.ts';
import { type Action, Outcome } from '../parts/action.tsx';
import { useConfirm } from '../parts/dialog.tsx';

interface PublishBarProps {
  action: Action;
  hasDraft: boolean;
  onDiscard(): void;
  onPublish(event: Event): void;
  /** How the draft stands. */
  children: ComponentChildren;
}

/** Stays in sight at the foot of an editor. */
export function PublishBar({ action, hasDraft, onDiscard, onPublish, children }: PublishBarProps) {
  const mayPublish = useHouse().may('manager');
  const { confirm, dialog } = useConfirm([hasDraft]);
  const discard = action.on(async () => {
    const details = <p>Your unpublished changes will be lost.</p>;
    if (await confirm({ title: 'Discard the draft?', yes: 'Discard it', details })) onDiscard();
  });
  return (
    <div class="publish-bar">
      <p>
        {children} {!mayPublish && 'Only a manager can publish.'}
      </p>
      <button type="button" disabled={!hasDraft} onClick={discard}>
        Discard
      </button>
      {mayPublish && (
        <button type="button" class="primary" aria-disabled={action.isBusy} onClick={onPublish}>
          Publish
        </button>
      )}
      <Outcome of={action} />
      {dialog}
    </div>
  );
}
