import { Option } from 'commander';
import encodeQR from 'qr';
import { STAFF_ROLES } from '../../../api/access.ts';
import { CODE_MINUTES, type CodeRequest, devicesClient, pairingLink } from '../../../api/sign-in/devices.ts';
import { CliCommand } from '../command.ts';
import { type ConnectionOptions, signedInToken, signInSettings } from '../connection.ts';
import { Failure } from '../failure.ts';
import { table } from '../table.ts';
import { jsonToStdout, toStdout } from '../terminal.ts';
import { notBlank } from '../usage.ts';

type Options = ConnectionOptions & { json?: true };

/** The blank margin that the standard asks for, in modules. */
const QUIET_ZONE = 4;

const listCommand = new CliCommand('list')
  .summary('list the devices, newest first (the default)')
  .description('List the devices and the unused codes, newest first. Needs a manager.')
  .withConnection()
  .withJson()
  .examples('devices list')
  .action(list);

const pairCommand = new CliCommand('pair')
  .summary('make a one-time code that signs one device in')
  .description(`\
Print a code, and its QR picture, that signs one device in. It works once,
within ${CODE_MINUTES} minutes. The pairing lasts until it is revoked. Needs a manager, on
the house's machine.`)
  .argument('<name>', 'the person who will use it; the history records this name', notBlank)
  .withConnection()
  .withJson()
  .addOption(new Option('--role <role>', 'what they may do').choices(STAFF_ROLES).default('attendant'))
  .examples('devices pair "Ann Lee" --role attendant')
  .action(pair);

const revokeCommand = new CliCommand('revoke')
  .summary('shut a device out at once, or cancel its unused code')
  .description("Refuse a device's next request, or cancel its unused code. Needs a manager.")
  .argument('<id>', 'the id that "devices" lists', notBlank)
  .withConnection()
  .withJson()
  .examples('devices revoke K7QM')
  .action(revoke);

export const devicesCommand = new CliCommand('devices')
  .summary('pair, list and revoke the tablets of a house served with --host')
  .description(`\
Pair, list and revoke the tablets and browsers of a house served with --host.
Alone, "devices" is "devices list". Run it on the house's machine, as the user
who started "serve".`)
  .examples('devices', 'devices pair "Ann Lee" --role attendant', 'devices revoke K7QM')
  .addCommand(listCommand, { isDefault: true })
  .addCommand(pairCommand)
  .addCommand(revokeCommand);

async function clientFor(options: Options) {
  if ((await signInSettings(options.url)).kind !== 'paired') {
    throw new Failure(`${options.url} pairs no devices. Only a house served with --host, and without --issuer, does.`);
  }
  return devicesClient(options.url, await signedInToken(options));
}

async function list(options: Options): Promise<void> {
  const { items } = await (await clientFor(options)).list();
  if (options.json) return jsonToStdout({ items });
  if (items.length === 0) return toStdout('No device is paired. Pair one with "reel-ledger devices pair NAME".');
  const rows = items.map(({ id, name, role, status, since }) => [id, name, role, status, since]);
  toStdout(table(['Id', 'Name', 'Role', 'Status', 'Since'], rows));
}

async function pair(name: string, options: Options & Pick<CodeRequest, 'role'>): Promise<void> {
  const made = await (await clientFor(options)).makeCode({ name, role: options.role });
  if (options.json) return jsonToStdout(made);
  const { device, code, link } = made;
  // The blocks are the light modules, so the colours are set: on a light terminal it would come out inverted.
  toStdout(encodeQR(link, 'ascii', { border: QUIET_ZONE }).split('\n').filter(Boolean), ['bgBlack', 'whiteBright']);
  toStdout(`Code for ${device.name}, ${device.role}: ${code}`, 'bold');
  toStdout([
    `It works once, within ${CODE_MINUTES} minutes. Scan the picture, or open ${new URL(link).origin} and type the code.`,
    `For a browser on this machine, open ${pairingLink(options.url, code)}`,
    `The history will say "${device.actor}".`,
  ]);
}

async function revoke(id: string, options: Options): Promise<void> {
  const device = await (await clientFor(options)).revoke(id.trim());
  if (options.json) jsonToStdout(device);
  else toStdout(`Revoked ${device.actor}.`);
}
