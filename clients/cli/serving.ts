/** The life of a local house, from its first start to a clean stop. Only this and `backups.ts` reach into `infra`. */
import { once } from 'node:events';
import type { Client } from '../../api/client/client.ts';
import { ApiError } from '../../api/client/errors.ts';
import { CLI_CALLBACK_URL } from '../../api/sign-in/settings.ts';
import { type LogLine, systemRuntime } from '../../functions/runtime.ts';
import { certificateWarning, readCertificate } from '../../infra/local/http/certificate.ts';
import { findNetwork, type Network } from '../../infra/local/http/network.ts';
import { type LocalHouse, startLocalHouse } from '../../infra/local/local-house.ts';
import { outsideIdentity } from '../../infra/local/sign-in/outside-identity.ts';
import { StartError } from '../../infra/local/start-error.ts';
import { packageFile } from '../../infra/package-files.ts';
import { connect, DEFAULT_PORT } from './connection.ts';
import { Failure } from './failure.ts';
import { checkHostFlags, type HostOptions, LOOPBACK_WARNING, PLAIN_HTTP_WARNING } from './hosting.ts';
import { type IssuerOptions, issuerFrom } from './issuer-flags.ts';
import { importNames } from './roster/import-names.ts';
import { namesIn } from './roster/name-list.ts';
import { leaveOwnerKey, removeOwnerKey } from './sign-in/owner-key.ts';
import { readSlotFile } from './slots/slot-file.ts';
import { toStderr, toStdout } from './terminal.ts';
import { readTextFile } from './text-file.ts';

/** Each is in `examples`, under its id. */
const SAMPLE_SLOTS = ['lantern-night', 'deep-reef'];

export interface ServeOptions extends IssuerOptions, HostOptions {
  port: number;
  data: string;
  samples: boolean;
  acceptLoss?: true;
  log?: true;
  allowOrigin?: string[];
}

export async function serve(options: ServeOptions, stop: AbortSignal): Promise<void> {
  const { port, data, samples, acceptLoss, log: logsAll } = options;
  const outside = issuerFrom(options);
  const network = await networkFrom(options).catch(failToStart);
  const identity = outside && (await outsideIdentity(outside, options.scope).catch(failToStart));
  // A line a request would bury the address within one game, so only faults show unless all are asked for.
  let isLoggingAll = false;
  const log = (line: LogLine) => {
    if (isLoggingAll) toStdout(JSON.stringify(line));
    else if (line.level === 'error') toStderr(JSON.stringify(line));
  };
  const house = await startLocalHouse({
    port,
    dataDir: data,
    acceptLoss,
    identity,
    network,
    allowedOrigins: options.allowOrigin,
    setUp: samples ? addSamples : undefined,
    pagesDir: packageFile('dist', 'web'),
    notify: (message) => toStderr(message, 'yellow'),
    runtime: { ...systemRuntime, log },
  }).catch(failToStart);

  const ownOrigins = house.networkUrl && !outside ? [house.url, house.networkUrl] : [];
  try {
    isLoggingAll = logsAll === true;
    if (network) {
      for (const origin of ownOrigins) await leaveOwnerKey(origin, { url: house.url, key: network.ownerKey });
      warnAbout(network);
    }
    if (house.isNew) toStdout(`Made a new house in ${house.dataDir}, with ${samples ? 'sample' : 'no'} players.`);
    announce(house, options);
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

/** Everything that a new house starts with. An interrupted first start runs it again, so each step must be safe to repeat. */
async function addSamples(url: string, token: string): Promise<void> {
  try {
    const client = await connect({ url, token });
    const { text } = await readTextFile(packageFile('examples', 'players.txt'));
    const { stoppedBy } = await importNames(client, namesIn(text));
    if (stoppedBy) throw stoppedBy;
    for (const game of SAMPLE_SLOTS) await addSampleSlot(client, game);
  } catch (error) {
    throw new Failure(
      `The samples could not be added. ${(error as Error).message} Start again to finish them, or add --no-samples.`,
    );
  }
}

/** The key makes a repeat a replay, which also finishes a publication that was cut off before the slot was listed. */
async function addSampleSlot(client: Client, game: string): Promise<void> {
  const { definition } = await readSlotFile(packageFile('examples', `${game}.json`));
  await client.publishSlot({ game, revision: 0, open: true, definition }, { key: 'sample' }).catch((error: unknown) => {
    // Another release, with another definition, published it before it was interrupted.
    if (!(error instanceof ApiError && error.code === 'idempotency_key_reused')) throw error;
  });
}

function announce({ url, networkUrl, dataDir }: LocalHouse, { issuer, allowOrigin }: ServeOptions): void {
  // Under npm the command is not on the PATH of the user's own shell.
  const command = process.env.npm_command ? 'npx reel-ledger' : 'reel-ledger';
  const address = url.endsWith(`:${DEFAULT_PORT}`) ? '' : ` --url ${url}`;
  toStdout(`Reel Ledger is serving on ${url}`, 'bold');
  if (networkUrl) toStdout(`Other devices reach it at ${networkUrl}`, 'bold');
  const isPaired = networkUrl !== null && !issuer;
  const callbacks = [...new Set([url, networkUrl ?? url])].map((origin) => `${origin}/`).join(', ');
  const firstSteps = isPaired
    ? [
        'Only paired devices get in. To pair your own browser, run this in another terminal:',
        `  ${command} devices pair "Your name" --role manager${address}`,
        'Then pair the tablets the same way, or under Back office, Devices.',
      ]
    : [
        'Open that address in a browser, or try this in another terminal:',
        ...(issuer ? [`  ${command} login${address}`] : []),
        `  ${command} play${address}`,
        `  curl ${url}/v1/games`,
      ];
  toStdout([
    '',
    ...firstSteps,
    '',
    ...(issuer
      ? [`People sign in at ${issuer}. Its client must allow the callbacks ${callbacks} and ${CLI_CALLBACK_URL}.`]
      : []),
    ...(allowOrigin
      ? [`Pages on ${allowOrigin.join(', ')} may call the API${issuer || isPaired ? '' : ', and sign in as anyone'}.`]
      : []),
    `The house is kept in ${dataDir}. Ctrl-C stops it.`,
  ]);
}
