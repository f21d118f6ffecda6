/** Where a house is served with `--host`: at one address of this machine, and on 127.0.0.1 as ever. */
import { randomBytes } from 'node:crypto';
import { lookup } from 'node:dns/promises';
import type { Server } from 'node:http';
import { BlockList, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { StartError } from '../start-error.ts';
import type { Certificate } from './certificate.ts';
import { closeServer, listen, listenOnLoopback } from './loopback.ts';

export interface Network {
  /** As it stands in a URL and in the Host header. */
  hostname: string;
  address: string;
  tls?: Certificate | undefined;
  /** New at each start. Whoever has it, on this machine, signs in as anyone. */
  ownerKey: string;
  /** Set once the house listens. */
  port?: number;
}

/** `host` is an address of this machine, or a name for one. */
export async function findNetwork(host: string): Promise<Network> {
  const bare = host.replace(/^\[(.*)\]$/, '$1');
  const hostname = isIPv6(bare) ? `[${bare}]` : bare;
  if (!(isIPv6(bare) || /^[\w.-]+$/.test(bare)) || !URL.canParse(`http://${hostname}`)) {
    throw unusable(host, 'it must be an address or a name alone, with no scheme, port or zone');
  }
  const found = await lookup(bare, { all: true }).catch(() => {
    throw unusable(host, 'that name has no address');
  });
  const own = new BlockList();
  own.addSubnet('127.0.0.0', 8);
  for (const { address } of ownAddresses()) own.addAddress(address, familyOf(address));
  const address = found.find(({ address }) => own.check(address, familyOf(address)))?.address;
  if (!address) {
    const isWildcard = found.some(({ address }) => /^[0.:]+$/.test(address));
    throw unusable(
      host,
      isWildcard ? 'a pairing code must lead to one address' : 'it is not an address of this machine',
    );
  }
  return { hostname: new URL(`http://${hostname}`).hostname, address, ownerKey: randomBytes(32).toString('hex') };
}

const familyOf = (address: string) => (isIPv6(address) ? 'ipv6' : 'ipv4');

const ownAddresses = () =>
  Object.entries(networkInterfaces()).flatMap(([name, all = []]) => all.map((one) => ({ name, ...one })));

function unusable(host: string, why: string): StartError {
  const choices = ownAddresses()
    .filter(({ internal, scopeid }) => !internal && !scopeid)
    .map(({ address, name }) => `${address} (${name})`);
  const advice = choices.length > 0 ? `This machine has ${choices.join(', ')}.` : 'This machine is on no network.';
  return new StartError(`--host ${host} cannot be used: ${why}. ${advice}`);
}

export function networkOrigin({ tls, hostname, port }: Network): string {
  return new URL(`${tls ? 'https' : 'http'}://${hostname}:${port}`).origin;
}

/** Listens at both addresses on one port, or at neither. `url` is on 127.0.0.1, and always plain HTTP. */
export async function listenEverywhere(
  createServer: (tls?: Certificate) => Server,
  port: number,
  network: Network | undefined,
) {
  const servers: Server[] = [];
  function newServer(tls?: Certificate): Server {
    const server = createServer(tls);
    servers.push(server);
    return server;
  }
  const close = (graceMs: number) => Promise.all(servers.map((server) => closeServer(server, graceMs)));
  if (!network) return { url: await listenOnLoopback(newServer(), port), networkUrl: null, close };

  network.port = await listen(newServer(network.tls), port, network.address);
  const networkUrl = networkOrigin(network);
  const isLoopback = network.address === '127.0.0.1';
  if (isLoopback && !network.tls) return { url: `http://127.0.0.1:${network.port}`, networkUrl, close };
  const url = await listenOnLoopback(newServer(), isLoopback ? 0 : network.port).catch(async (error: unknown) => {
    await close(0);
    throw error;
  });
  return { url, networkUrl, close };
}
