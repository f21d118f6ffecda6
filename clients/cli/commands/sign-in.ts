import { Option } from 'commander';
import { ROLES, type Role } from '../../../api/access.ts';
import { CliCommand } from '../command.ts';
import { type ConnectionOptions, signInSettings, tokenSource } from '../connection.ts';
import { toStderr, toStdout } from '../terminal.ts';

export const loginCommand = new CliCommand('login')
  .summary('sign in to a deployed house, or one with its own issuer, through the browser')
  .description(`\
Sign in through the browser, to a deployed house or one served with --issuer.
Every command then uses that session. A local house needs no login.

It waits on port 8976 of 127.0.0.1, so over SSH forward that port. With
BROWSER=none it only prints the address. The session is kept in
~/.config/reel-ledger, where only you can read it. The house says where to sign
in and is then sent your token, so log in only to an address that you trust.`)
  .withUrl()
  .examples('login --url https://house.example.com')
  .action(async ({ url }: { url: string }) => {
    const settings = await signInSettings(url);
    if (settings.kind === 'paired') {
      await tokenSource({ url });
      return toStdout(`You started the house at ${url}, so every command signs in to it by itself.`);
    }
    if (settings.kind === 'local')
      return toStdout(`${url} is a local house, and every command signs in to it by itself.`);

    const { signIn } = await import('../sign-in/session.ts');
    await signIn(url, settings, (address) => toStderr(['Sign in with your browser. If none opens, go to:', address]));
    toStdout(`Signed in to ${url}.`);
  });

export const logoutCommand = new CliCommand('logout')
  .summary('sign out of a deployed house, and revoke the sign-in')
  .description(`\
Revoke the session that "login" made, and remove it from this machine. If it
cannot be revoked just now, the session is kept and the exit code is 1. An
access token that was copied still works until it expires.`)
  .withUrl()
  .examples('logout --url https://house.example.com')
  .action(async ({ url }: { url: string }) => {
    const settings = await signInSettings(url);
    if (settings.kind !== 'oidc') return toStdout(`${url} is a local house, so there is no sign-in to end.`);

    const { signOut } = await import('../sign-in/session.ts');
    const sentences = {
      revoked: `Signed out of ${url}.`,
      removed: `Signed out of ${url} on this machine. The sign-in could not be revoked, so a copy of it works until it expires.`,
      'no session': `You were not signed in to ${url}.`,
    };
    toStdout(sentences[await signOut(url, settings)]);
  });

const ROLE_HELP = 'on a local house, its role: by default manager, or none for a plain player';

export const tokenCommand = new CliCommand('token')
  .summary('print a fresh access token, as for curl')
  .description(`\
Print an access token, for an "Authorization: Bearer" header or for --token.

A local house gives one for any account and role, and it lasts a day. A deployed
house needs "login" first, and gives one that lasts up to an hour.`)
  .withUrl()
  .withAccount('on a local house, the account that it is for')
  .addOption(new Option('--role <role>', ROLE_HELP).choices([...ROLES, 'none']))
  .examples('token', 'token --as ann --role none', 'token --url https://house.example.com')
  .action(async ({ role, ...options }: ConnectionOptions & { role?: Role | 'none' }) => {
    const token = await tokenSource(options, role && ROLES.filter((known) => known === role));
    toStdout(await token());
  });
