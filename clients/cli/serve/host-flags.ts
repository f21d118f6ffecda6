/** The flags of `serve` that put a house on a network, and what it says about them. */
import type { Command } from 'commander';
import { BadInput } from '../failure.ts';
import { notBlank } from '../usage.ts';

export interface HostOptions {
  host?: string;
  cert?: string;
  key?: string;
}

export function withHost(command: Command): Command {
  return command
    .optionsGroup('Tablets on your network:')
    .option(
      '--host <address>',
      'also serve at this address or name of the machine, and let in only paired devices (see "devices")',
      notBlank,
    )
    .option(
      '--cert <file>',
      'a PEM certificate for that address, to serve it over HTTPS; without one, anyone on the network can read the tokens',
      notBlank,
    )
    .option('--key <file>', "the certificate's private key, as PEM with no passphrase", notBlank)
    .optionsGroup('Options:');
}

export function checkHostFlags({ host, cert, key, issuer }: HostOptions & { issuer?: string }): void {
  if (cert && !key) throw new BadInput('--cert also needs --key.');
  if (key && !cert) throw new BadInput('--key also needs --cert.');
  if (cert && !host) throw new BadInput('--cert also needs --host.');
  if (host && issuer && !cert) {
    throw new BadInput('--host with --issuer also needs --cert and --key: browsers sign in that way only over HTTPS.');
  }
}

export const PLAIN_HTTP_WARNING =
  "This is plain HTTP. Anyone on the same network can read and change what passes: names, plays, pairing codes and each device's token, with which they can act as that device until it is revoked. Use a network that only staff can join, or give --cert and --key.";

export const LOOPBACK_WARNING =
  "No other machine can reach that address. For tablets, give --host this machine's address on their network.";
