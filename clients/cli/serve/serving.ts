/** The life of a local house, from its first start to a clean stop. Only this folder and `backups.ts` import from `infra`. */

import { once } from 'node:events';
import { type LogLine, systemRuntime } from '../../../functions/core/runtime.ts';
import { certificateWarning, readCertificate } from '../../../infra/local/http/certificate.ts';
import { findNetwork, type Network } from '../../../infra/local/http/network.ts';
import { startLocalHouse } from '../../../infra/local/local-house.ts';
import { outsideIdentity } from '../../../infra/local/sign-in/outside-identity.ts';
import { StartError } from '../../../infra/local/start-error.ts';
import { packageFile } from '../../../infra/package-files.ts';
import { Failure } from '../failure.ts';
import { type HouseOption, loadHouse } from '../house-module.ts';
import { EXIT_INTERRUPTED } from '../interruption.ts';
import { removeOwnerKey, writeOwnerKey } from '../sign-in/owner-key.ts';
import { asciiJson, showProgress, toStderr, toStdout } from '../terminal.ts';
import { announce } from './announcement.ts';
import { checkHostFlags, type HostOptions, LOOPBACK_WARNING, PLAIN_HTTP_WARNING } from './host-flags.ts';
import { type IssuerOptions, issuerFrom } from './issuer-flags.ts';
import { addSamples } from './samples.ts';

export interface ServeOptions extends IssuerOptions, HostOptions, HouseOption {
  port: number;
  data: string;
  assets?: string;
  dynamodb?: string;
  samples: boolean;
  acceptLoss?: true;
  log?: true;
  allowOrigin?: string[];
}

export async function serve(options: ServeOptions, stop: AbortSignal): Promise<void> {
  const { port, data, samples, acceptLoss, log: logsAll } = options;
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
    notify: (message) => toStderr(message, 'yellow'),
    progress(line) {
      // Work that shows progress is safe to cut off at any moment.
      if (stop.aborted) process.exit(EXIT_INTERRUPTED);
      showProgress(line);
    },
    runtime: { ...systemRuntime, log },
  }).catch(failToStart);

  const ownOrigins = house.networkUrl && !outside ? [house.url, house.networkUrl] : [];
  try {
    isLoggingAll = logsAll === true;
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

async function networkFrom(options: ServeOptions): Promise<Network | undefined> {
  checkHostFlags(options);
  const { host, cert, key } = options;
  if (!host) return undefined;
  return { ...(await findNetwork(host)), tls: cert && key ? await readCertificate(cert, key) : undefined };
}

function warnAbout({ address, hostname, tls }: Network): void {
  if (/^(127\.|::1$)/.test(address)) toStderr(LOOPBACK_WARNING, 'yellow');
  const warning = tls ? certificateWarning(tls, hostname) : PLAIN_HTTP_WARNING;
  if (warning) toStderr(warning, 'yellow');
}

function failToStart(error: unknown): never {
  throw error instanceof StartError ? new Failure(error.message) : error;
}
