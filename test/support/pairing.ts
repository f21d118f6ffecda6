// A house that is served with --host, and the devices that pair with it.
import { expect } from 'vitest';
import { devicesClient, newDeviceToken } from '../../api/sign-in/devices.ts';
import { scratchFolder, spawnCli, startCli } from './cli.ts';
import { caller } from './house.ts';

/** `serve --host` on a free port. Its `cli` runs a command against it, as the user who started it. */
export async function startPairedServe(dataDir, { host = '127.0.0.1', flags = [], samples = false } = {}) {
  const env = { XDG_CONFIG_HOME: scratchFolder().path };
  const args = ['serve', '--host', host, '--port', '0', '--data', dataDir, ...flags];
  const running = startCli(samples ? args : [...args, '--no-samples'], { env });
  const [, url, networkUrl] = await running.shows(/serving on (\S+)\n.* at (\S+)\n[\s\S]*Ctrl-C/);
  const cli = (...args) => spawnCli(args, { env: { ...env, REEL_LEDGER_URL: url } });
  return { ...running, url, networkUrl, env, cli };
}

/** What the manager gets from `devices pair`. */
export async function pairingCode(house, name, role = 'attendant') {
  const { stdout, stderr } = await house.cli('devices', 'pair', name, '--role', role, '--json');
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

/** Pairs a device, and gives its API client with its `device` and `token`. After a restart, use `at(house)`. */
export async function pairDesk(house, name, role = 'attendant') {
  const [{ code }, token] = [await pairingCode(house, name, role), newDeviceToken()];
  const device = await devicesClient(house.networkUrl).pair({ code, token });
  const at = ({ networkUrl }) => ({ ...caller(networkUrl, async () => token), device, token, at });
  return at(house);
}
