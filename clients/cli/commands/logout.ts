import type { Command } from 'commander';
import { signInSettings, urlOption } from '../connection.ts';
import { toStdout } from '../terminal.ts';
import { examples } from '../usage.ts';

const HELP = `\
Revoke the session that "login" made, and remove it from this machine. If it
cannot be revoked just now, the session is kept and the exit code is 1. An
access token that was copied still works until it expires.`;

export function addLogout(program: Command): void {
  program
    .command('logout')
    .summary('sign out of a deployed house, and revoke the sign-in')
    .description(HELP)
    .addOption(urlOption())
    .addHelpText('after', examples('logout --url https://house.example.com'))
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
}
