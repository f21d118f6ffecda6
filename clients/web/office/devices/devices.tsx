import { useState } from 'preact/hooks';
import type { Device, PairingCode } from '../../../../api/sign-in/devices.ts';
import { useHouse } from '../../house/house.ts';
import { Outcome, useAction } from '../../parts/action.tsx';
import { useConfirm } from '../../parts/dialog.tsx';
import { Loaded, useLiveLoad } from '../../parts/loading.tsx';
import { Time } from '../../parts/time.tsx';
import { PairedSession } from '../../sign-in/paired.ts';
import { useSession } from '../../sign-in/session-context.ts';
import { CodeOnShow, NewCode } from './new-code.tsx';

/** Often, since the manager is waiting to see the device pair. */
const READ_EVERY_MS = 2000;

const STATUS_WORDS = { waiting: 'Code made', paired: 'Paired', revoked: 'Revoked' };

/** The session, if the house pairs devices and a manager is signed in. */
export function useDeviceManager(): PairedSession | null {
  const [session, { may }] = [useSession(), useHouse()];
  return session instanceof PairedSession && may('manager') ? session : null;
}

export function Devices() {
  const session = useDeviceManager();
  return session && <ManageDevices session={session} />;
}

function ManageDevices({ session }: { session: PairedSession }) {
  const [made, setMade] = useState<PairingCode | null>(null);
  // Read again for each new code. An older list lacks the code, which would make it look expired.
  const list = useLiveLoad(session.devices.list, [made?.code], { everyMs: READ_EVERY_MS });
  const status = list.found ? list.found.value.items.find(({ id }) => id === made?.device.id)?.status : 'waiting';
  return (
    <div class="columns">
      <section class="panel">
        <h2>Pair a device</h2>
        <NewCode client={session.devices} onMade={setMade} />
        <div role="status">{made && <CodeOnShow made={made} status={status} />}</div>
      </section>
      <section class="panel">
        <h2>Devices</h2>
        <Loaded from={list}>
          {({ items }) => <DeviceList session={session} items={items} onRevoked={list.reload} />}
        </Loaded>
      </section>
    </div>
  );
}

function DeviceList({ session, items, onRevoked }: { session: PairedSession; items: Device[]; onRevoked(): void }) {
  const action = useAction();
  const { confirm, dialog } = useConfirm();
  async function revoke({ id, actor }: Device) {
    const details = <p>It is shut out at once, and needs a new code to come back. What it did stays in the history.</p>;
    if (!(await confirm({ title: `Revoke ${actor}?`, yes: 'Revoke', details }))) return undefined;
    await session.devices.revoke(id);
    onRevoked();
    return `Revoked ${actor}.`;
  }
  return (
    <>
      <ul class="devices">
        {items.map((device) => (
          <li key={device.id}>
            <div>
              <p>
                <bdi>{device.actor}</bdi>, {device.role}
              </p>
              <p class="hint">
                {STATUS_WORDS[device.status]} <Time at={device.since} />
              </p>
            </div>
            {device.id === session.device?.id && <span class="tag">This device</span>}
            {device.id !== session.device?.id && device.status !== 'revoked' && (
              <button type="button" aria-label={`Revoke ${device.actor}`} onClick={action.on(() => revoke(device))}>
                Revoke
              </button>
            )}
          </li>
        ))}
      </ul>
      <Outcome of={action} />
      {dialog}
    </>
  );
}
