import { useState } from 'preact/hooks';
import encodeQR from 'qr';
import { STAFF_ROLES } from '../../../../api/access.ts';
import { CODE_MINUTES, type Device, type DevicesClient, type PairingCode } from '../../../../api/sign-in/devices.ts';
import { typedName } from '../../../../domain/names.ts';
import { Choice } from '../../parts/choice.tsx';
import { Field } from '../../parts/field.tsx';
import { Form, Submit } from '../../parts/form.tsx';
import { typedAs } from '../../parts/typed.ts';

const ROLE_CHOICES = STAFF_ROLES.map((role) => ({ value: role, title: role.charAt(0).toUpperCase() + role.slice(1) }));

export function NewCode({ client, onMade }: { client: DevicesClient; onMade(made: PairingCode): void }) {
  const [typed, setTyped] = useState('');
  const [role, setRole] = useState<Device['role']>('attendant');
  async function make() {
    onMade(await client.makeCode({ name: typedAs(typedName, 'A name', typed), role }));
    setTyped('');
    setRole('attendant');
  }
  return (
    <Form about={[typed]} onSubmit={make}>
      <Field label="Who will use it" hint="The history will show this name." value={typed} onInput={setTyped} />
      <Choice label="Role" options={ROLE_CHOICES} chosen={role} onChoose={setRole} />
      <Submit label="Make a code" />
    </Form>
  );
}

/** `status` is undefined once the house has dropped the code. */
export function CodeOnShow({ made, status }: { made: PairingCode; status: Device['status'] | undefined }) {
  const { device, code, link } = made;
  const name = <bdi>{device.name}</bdi>;
  if (status === 'paired') return <p class="said">{name} is paired.</p>;
  if (status === 'revoked') return null;
  if (!status) return <p class="problem">The code for {name} has expired. Make another.</p>;
  return (
    <div class="stack pairing-code">
      <QrPicture text={link} label={`QR code for ${device.name}`} />
      <strong>{code}</strong>
      <p>
        For {name}, {device.role}. Scan the picture, or open {new URL(link).origin} and type the code. It works once,
        within {CODE_MINUTES} minutes.
      </p>
    </div>
  );
}

/** The blank margin that the standard asks for, in modules. */
const QUIET_ZONE = 4;

/** Drawn in the page, since the content security policy allows no `data:` picture. */
function QrPicture({ text, label }: { text: string; label: string }) {
  const rows = encodeQR(text, 'raw', { border: QUIET_ZONE });
  const path = rows.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ''))).join('');
  return (
    <svg class="qr" role="img" aria-label={label} viewBox={`0 0 ${rows.length} ${rows.length}`}>
      <path d={path} />
    </svg>
  );
}
