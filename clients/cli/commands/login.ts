import type { Command } from 'commander';
import { signInSettings, tokenSource, urlOption } from '../connection.ts';
import { toStderr, toStdout } from '../terminal.ts';
import { examples } from '../usage.ts';

const HELP = `\
Sign in through the browser, to a deployed house or one served with --issuer.
Every command then uses that session. A local house needs no login.

It waits on port 8976 of 127.0.0.1, so over SSH forward that port. With
BROWSER=none it only prints the address. The session is kept in
~/.config/reel-ledger, where only you can read it. The house says where to sign
in and is then sent your token, so log in only to an address that you trust.`;

export function addLogin(program: Command): void {
  program
    .command('login')
    .summary('sign in to a deployed house, or one with its own issuer, through the browser')
    .description(HELP)
    .addOption(urlOption())
    .addHelpText('after', examples('login --url https://house.example.com'))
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
}
