/** The life of a local house, from its first start to a clean stop. */
import { once } from 'node:events';
import type { OutsideIssuer } from '../../../api/sign-in/issuer.ts';
import { type LogLine, systemRuntime } from '../../../functions/core/runtime.ts';
import { readCertificate } from '../../../infra/local/http/certificate.ts';
import { findNetwork, type Network } from '../../../infra/local/http/network.ts';
import { startLocalHouse } from '../../../infra/local/local-house.ts';
import { outsideIdentity } from '../../../infra/local/sign-in/outside-identity.ts';
import { StartError } from '../../../infra/local/start-error.ts';
import { packageFile } from '../../../infra/package-files.ts';
import { BadInput, Failure } from '../failure.ts';
import { type HouseOption, loadHouse } from '../house-module.ts';
import { EXIT_INTERRUPTED } from '../interruption.ts';
import { removeOwnerKey, writeOwnerKey } from '../sign-in/owner-key.ts';
import { asciiJson, showProgress, toStderr, toStdout, warn } from '../terminal.ts';
import { announce, warnAbout } from './announcement.ts';
import { addSamples } from './samples.ts';

export interface ServeOptions extends Partial<OutsideIssuer>, HouseOption {
  port: number;
  data: string;
  assets?: string;
  dynamodb?: string;
  samples: boolean;
  acceptLoss?: true;
  log?: true;
  allowOrigin?: string[];
  host?: string;
  cert?: string;
  key?: string;
  scope?: string;
}

export async function serve(options: ServeOptions, stop: AbortSignal): Promise<void> {
  const { port, data, samples, acceptLoss } = options;
  const definition = await loadHouse(options);
  const outside = issuerFrom(options);
  const network = await networkFrom(options).catch(failToStart);
  const identity = outside && (await outsideIdentity(outside, options.scope).catch(failToStart));
  // Only faults are shown unless --log is given, and even then not the requests that add the samples.
  let isLoggingAll = false;
  const log = (line: LogLine) => {
    if (isLoggingAll) toStdout(asciiJson(line));
    else if (line.level === 'error') toStderr(asciiJson(line));
  };
  const house = await startLocalHouse({
    port,
    dataDir: data,
    assetsDir: options.assets,
    definition,
    dynamodb: options.dynamodb,
    acceptLoss,
    identity,
    network,
    allowedOrigins: options.allowOrigin,
    setUp: samples ? addSamples : undefined,
    pagesDir: packageFile('dist', 'web'),
    notify: warn,
    progress(line) {
      // Work that shows progress is safe to cut off at any moment.
      if (stop.aborted) process.exit(EXIT_INTERRUPTED);
      showProgress(line);
    },
    runtime: { ...systemRuntime, log },
  }).catch(failToStart);

  const ownOrigins = house.networkUrl && !outside ? [house.url, house.networkUrl] : [];
  try {
    isLoggingAll = options.log === true;
    if (network) {
      for (const origin of ownOrigins) await writeOwnerKey(origin, { url: house.url, key: network.ownerKey });
      warnAbout(network);
    }
    if (house.isNew) toStdout(`Made a new house in ${house.dataDir}, with ${samples ? 'sample' : 'no'} players.`);
    announce(house, options, !definition.without.includes('bandit'));
    if (!stop.aborted) await once(stop, 'abort');
  } finally {
    await Promise.all(ownOrigins.map(removeOwnerKey));
    const isClean = await house.stop();
    toStderr(
      isClean
        ? 'Stopped. Everything is saved.'
        : 'Stopped. All that was acknowledged is saved; the next start catches the totals up.',
    );
  }
}

/** Undefined if no flag is given. Refuses some without the rest. */
function issuerFrom({ issuer, audience, clientId, rolesClaim, scope }: ServeOptions) {
  if (issuer && audience && clientId && rolesClaim) return { issuer, audience, clientId, rolesClaim };
  const needed = { '--issuer': issuer, '--audience': audience, '--client-id': clientId, '--roles-claim': rolesClaim };
  const [given] = Object.entries({ ...needed, '--scope': scope }).find(([, value]) => value) ?? [];
  if (!given) return undefined;
  const missing = Object.entries(needed).flatMap(([flag, value]) => (value ? [] : [flag]));
  throw new BadInput(`${given} also needs ${missing.join(', ')}.`);
}

async function networkFrom({ host, cert, key, issuer }: ServeOptions): Promise<Network | undefined> {
  if (cert && !key) throw new BadInput('--cert also needs --key.');
  if (key && !cert) throw new BadInput('--key also needs --cert.');
  if (cert && !host) throw new BadInput('--cert also needs --host.');
  if (host && issuer && !cert) {
    throw new BadInput('--host with --issuer also needs --cert and --key: browsers sign in that way only over HTTPS.');
  }
  if (!host) return undefined;
  return { ...(await findNetwork(host)), tls: cert && key ? await readCertificate(cert, key) : undefined };
}

function failToStart(error: unknown): never {
  throw error instanceof StartError ? new Failure(error.message) : error;
}
