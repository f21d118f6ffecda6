import { type Command, Option } from 'commander';
import { ROLES, type Role } from '../../../api/access.ts';
import { accountOption, type ConnectionOptions, tokenSource, urlOption } from '../connection.ts';
import { toStdout } from '../terminal.ts';
import { examples } from '../usage.ts';

const HELP = `\
Print an access token, for an "Authorization: Bearer" header or for --token.

A local house gives one for any account and role, and it lasts a day. A deployed
house needs "login" first, and gives one that lasts up to an hour.`;

export function addToken(program: Command): void {
  program
    .command('token')
    .summary('print a fresh access token, as for curl')
    .description(HELP)
    .addOption(urlOption())
    .addOption(accountOption('on a local house, the account that it is for'))
    .addOption(
      new Option('--role <role>', 'on a local house, its role: by default manager, or none for a plain player').choices(
        [...ROLES, 'none'],
      ),
    )
    .addHelpText('after', examples('token', 'token --as ann --role none', 'token --url https://house.example.com'))
    .action(async ({ role, ...options }: ConnectionOptions & { role?: Role | 'none' }) => {
      const token = await tokenSource(options, role && ROLES.filter((known) => known === role));
      toStdout(await token());
    });
}
