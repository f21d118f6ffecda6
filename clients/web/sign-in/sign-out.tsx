import { draftsOf } from '../house/drafts.ts';
import { useHouse } from '../house/house.ts';
import { useConfirm } from '../parts/dialog.tsx';
import { PairedSession } from './paired.ts';
import { useSession } from './session-context.ts';

/** Asks first if something would be lost: a pairing, which only the manager can give back, or a draft. */
export function SignOut({ onSignOut }: { onSignOut(): void }) {
  const session = useSession();
  const drafts = draftsOf(useHouse().me.subject);
  const { confirm, dialog } = useConfirm();
  async function signOut(): Promise<void> {
    if (session instanceof PairedSession) {
      const details = <p>To use it again, you will need a new code from the manager.</p>;
      if (!(await confirm({ title: 'Unpair this device?', yes: 'Unpair', details }))) return;
      session.unpair();
    }
    // Whoever comes in next without a name has this same account, and must not inherit its drafts.
    if (session.name === null && Object.keys(drafts.read() ?? {}).length > 0) {
      const details = <p>You gave no name, so your unpublished changes cannot be kept for you.</p>;
      if (!(await confirm({ title: 'Discard your drafts?', yes: 'Discard and sign out', details }))) return;
      drafts.write(null);
    }
    onSignOut();
  }
  return (
    <>
      <button type="button" class="quiet" onClick={signOut}>
        Sign out
      </button>
      {dialog}
    </>
  );
}
