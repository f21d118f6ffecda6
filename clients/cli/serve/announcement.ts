/** What `serve` prints once it is listening: its addresses, and what to do next. */
import { CLI_CALLBACK_URL } from '../../../api/sign-in/settings.ts';
import { certificateWarning } from '../../../infra/local/http/certificate.ts';
import type { Network } from '../../../infra/local/http/network.ts';
import type { LocalHouse } from '../../../infra/local/local-house.ts';
import { DEFAULT_PORT } from '../connection.ts';
import { toStdout, warn } from '../terminal.ts';

export function announce(
  { url, networkUrl, dataDir }: LocalHouse,
  { issuer, allowOrigin }: { issuer?: string; allowOrigin?: string[] },
  hasBandit: boolean,
): void {
  // Under npm the command is not on the PATH of the user's own shell.
  const command = process.env.npm_command ? 'npx reel-ledger' : 'reel-ledger';
  const address = url.endsWith(`:${DEFAULT_PORT}`) ? '' : ` --url ${url}`;
  toStdout(`Reel Ledger is serving on ${url}`, 'bold');
  if (networkUrl) toStdout(`Other devices reach it at ${networkUrl}`, 'bold');
  const isPaired = networkUrl !== null && !issuer;
  toStdout('');
  if (isPaired) {
    toStdout('Only paired devices get in. To pair your own browser, run this in another terminal:');
    toStdout(`  ${command} devices pair "Your name" --role manager${address}`);
    toStdout('Then pair the tablets the same way, or under Back office, Devices.');
  } else {
    toStdout('Open that address in a browser, or try this in another terminal:');
    if (issuer) toStdout(`  ${command} login${address}`);
    if (hasBandit) toStdout(`  ${command} play${address}`);
    toStdout(`  curl ${url}/v1/games`);
  }
  toStdout('');
  const callbacks = [...new Set([url, networkUrl ?? url])].map((origin) => `${origin}/`).join(', ');
  if (issuer)
    toStdout(`People sign in at ${issuer}. Its client must allow the callbacks ${callbacks} and ${CLI_CALLBACK_URL}.`);
  const asAnyone = issuer || isPaired ? '' : ', and sign in as anyone';
  if (allowOrigin) toStdout(`Pages on ${allowOrigin.join(', ')} may call the API${asAnyone}.`);
  toStdout(`The house is kept in ${dataDir}. Ctrl-C stops it.`);
}

export function warnAbout({ address, hostname, tls }: Network): void {
  if (/^(127\.|::1$)/.test(address)) {
    warn("No other machine can reach that address. For tablets, give --host this machine's address on their network.");
  }
  const warning = tls
    ? certificateWarning(tls, hostname)
    : "This is plain HTTP. Anyone on the same network can read and change what passes: names, plays, pairing codes and each device's token, with which they can act as that device until it is revoked. Use a network that only staff can join, or give --cert and --key.";
  if (warning) warn(warning);
}
