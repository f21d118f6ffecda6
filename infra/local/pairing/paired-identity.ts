/** Who gets in to a house on a network: paired devices, and the commands of the user who started it. */
import type { IncomingMessage } from 'node:http';
import type { JWTPayload } from 'jose';
import { problem } from '../../../api/problems.ts';
import { CodeRequest, DEVICES_PATH, PAIRINGS_PATH, PairingRequest, pairingLink } from '../../../api/sign-in/devices.ts';
import { LOCAL_TOKENS_PATH, OWNER_TOKENS_PATH } from '../../../api/sign-in/settings.ts';
import { sha256Hex } from '../../../domain/core/hash.ts';
import { isDeviceActor } from '../../../domain/streams.ts';
import { parseJsonBody } from '../../../functions/api/body.ts';
import { Rejection } from '../../../functions/api/http.ts';
import { parse } from '../../../functions/api/middleware/parse-request.ts';
import type { DataFolder } from '../folder/data-folder.ts';
import { bearerToken } from '../http/gateway.ts';
import { type Network, networkOrigin } from '../http/network.ts';
import { forbidden, refuseProxied } from '../http/origins.ts';
import { type Identity, localIdentity, TokenRequest } from '../sign-in/tokens.ts';
import { readDevices, writeDevices } from './device-file.ts';
import { Devices } from './devices.ts';

const ONE_DEVICE = new RegExp(`^${DEVICES_PATH}/([^/]+)$`);

export async function pairedIdentity(folder: DataFolder, network: Network, nowMs: () => number): Promise<Identity> {
  const devices = new Devices(await readDevices(folder), (all) => writeDevices(folder, all), nowMs);
  // A key of its own, so that no token gets in which the house gave away while it ran without --host.
  const owner = await localIdentity(sha256Hex(`owner ${await folder.tokenKey()}`));

  async function verify(token: string): Promise<JWTPayload> {
    const device = devices.holderOf(token);
    return device ? { sub: device.actor, token_use: 'access', 'cognito:groups': [device.role] } : owner.verify(token);
  }

  async function requireManager(request: IncomingMessage): Promise<void> {
    const claims = await verify(bearerToken(request)).catch(() => {
      throw new Rejection(problem('unauthorized', 'This device is not paired.'));
    });
    if (![claims['cognito:groups']].flat().includes('manager')) throw forbidden('This needs a manager.');
  }

  async function ownerToken(request: IncomingMessage, body: Buffer) {
    const rule = 'Only the user who started this house, on its own machine, signs in without pairing.';
    requireThisMachine(request, rule);
    if (sha256Hex(bearerToken(request)) !== sha256Hex(network.ownerKey)) throw forbidden(rule);
    const asked = parse(TokenRequest, parseJsonBody(body));
    if (isDeviceActor(asked.subject)) throw forbidden('Only a paired device has an account of that form.');
    return { accessToken: await owner.issue(asked) };
  }

  async function makeCode(request: IncomingMessage, body: Buffer) {
    await requireManager(request);
    // Otherwise whoever borrowed a manager's tablet could pair another, and outlast its revocation.
    requireThisMachine(request, 'Pairing codes are made only on the machine that runs the house.');
    const made = devices.makeCode(parse(CodeRequest, parseJsonBody(body)));
    return { ...made, link: pairingLink(networkOrigin(network), made.code) };
  }

  async function revoke(request: IncomingMessage, id: string) {
    if (devices.holderOf(bearerToken(request))?.id !== id) await requireManager(request);
    return devices.revoke(id);
  }

  return {
    settings: { kind: 'paired' },
    verify,
    async answer(request, path, body) {
      switch (`${request.method} ${path}`) {
        case `POST ${LOCAL_TOKENS_PATH}`:
          throw forbidden('This house is served with --host, so it gives no token for the asking. Pair the device.');
        case `POST ${OWNER_TOKENS_PATH}`:
          return ownerToken(request, body);
        case `POST ${PAIRINGS_PATH}`:
          return devices.pair(parse(PairingRequest, parseJsonBody(body)), request.socket.remoteAddress ?? '');
        case `POST ${DEVICES_PATH}`:
          return makeCode(request, body);
        case `GET ${DEVICES_PATH}`:
          await requireManager(request);
          return { items: devices.list() };
        default: {
          const id = request.method === 'DELETE' && ONE_DEVICE.exec(path)?.[1];
          return id ? revoke(request, id) : undefined;
        }
      }
    },
  };
}

/** A machine that calls one of its own addresses does so from that address. This is never enough to get in. */
function requireThisMachine(request: IncomingMessage, rule: string): void {
  refuseProxied(request, rule);
  const { remoteAddress = '', localAddress } = request.socket;
  if (remoteAddress !== localAddress && !remoteAddress.startsWith('127.')) throw forbidden(rule);
}
