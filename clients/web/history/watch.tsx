/** Each time that History is opened, the house must prove that its journal extends the one that this browser last saw. */
import type { CallOptions, Client } from '../../../api/client/methods.ts';
import { checkpointFault } from '../../../api/client/watch.ts';
import { counted } from '../../../domain/counted.ts';
import { parseCheckpoint } from '../../../domain/signatures/statements.ts';
import { learnKeys, presentKeys } from '../house/known-keys.ts';
import { Outcome, useAction } from '../parts/action.tsx';
import { ConfirmedButton } from '../parts/dialog.tsx';
import type { Load } from '../parts/loading.tsx';
import { verifiedCheckpoint } from './evidence.ts';
import { saveCheckpoints, saveKeys } from './evidence-files.ts';

interface Watched {
  kept: string | null;
  present: string;
  fault: string | null;
}

export async function watchHouse(client: Client, options: CallOptions): Promise<Watched> {
  const kept = verifiedCheckpoint.read();
  const present = await client.getCheckpoint({}, options);
  // Without the newest keys, an honest signature could look false.
  if (!(await learnKeys(client))) throw new Error('The house did not give its keys.');
  const fault = await checkpointFault(client, { kept, present, keys: presentKeys().map(({ text }) => text) }, options);
  // Another tab may have kept a newer one meanwhile.
  if (!fault && verifiedCheckpoint.read() === kept) verifiedCheckpoint.write(present);
  return { kept, present, fault };
}

export function WatchAlert({ of: { found, reload } }: { of: Load<Watched> }) {
  const action = useAction();
  if (!found?.value.fault) return null;
  const { fault, kept, present } = found.value;
  async function forget(): Promise<void> {
    verifiedCheckpoint.write(null);
    reload();
  }
  return (
    <section class="panel watch" aria-label="The house's signatures disagree">
      <div class="problem" role="alert">
        <strong>The house's history does not hold up against what it signed.</strong>
        <p>{fault}</p>
      </div>
      <p>Save what the house signed, and its keys. With those, anyone can check it.</p>
      <div class="row">
        <button type="button" onClick={action.on(() => saveCheckpoints(present))}>
          Save the checkpoints
        </button>
        <button type="button" onClick={action.on(saveKeys)}>
          Save the keys
        </button>
        {kept && (
          <ConfirmedButton
            label="Forget the earlier one"
            question="Forget the earlier checkpoint?"
            yes="Forget it"
            onConfirm={forget}
          >
            It is your evidence, so save it first. Forget it only if you know that this house was started afresh or
            restored from a backup.
          </ConfirmedButton>
        )}
      </div>
      <Outcome of={action} />
    </section>
  );
}

export function WatchNote({ of: { found, problem, reload } }: { of: Load<Watched> }) {
  if (problem) {
    return (
      <p class="warning stale watch" role="status">
        <span>Not checked: that the house's journal only grew since this browser last looked. {problem}</span>
        <button type="button" onClick={reload}>
          Check again
        </button>
      </p>
    );
  }
  if (!found || found.value.fault) return null;
  const { kept, present } = found.value;
  const size = (note: string) => counted(parseCheckpoint(note).entries, 'entry', 'entries');
  return (
    <p class="hint watch">
      {kept
        ? `The house proved that its journal only grew since this browser last looked. It had ${size(kept)} then, and has ${size(present)} now.`
        : `This browser now keeps the house's signature on its journal of ${size(present)}, to catch a later change.`}
    </p>
  );
}
