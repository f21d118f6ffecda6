import { InvalidArgumentError } from 'commander';
import { isIssuer, isOrigin } from '../../../api/addresses.ts';
import { CliCommand } from '../command.ts';
import { DEFAULT_PORT } from '../connection.ts';
import { interruption } from '../interruption.ts';
import type { ServeOptions } from '../serve/serving.ts';
import { notBlank, textThat, wholeNumberFrom } from '../usage.ts';

export const serveCommand = new CliCommand('serve')
  .summary('run a house on this machine: the API and the web pages')
  .description(`\
Run a house on this machine: the API and the web pages, on 127.0.0.1. It needs
no AWS account and no network. Ctrl-C or SIGTERM lets the requests under way
finish.

Without --host or --issuer, anyone who reaches it can sign in as a manager, so
put no proxy or tunnel in front of it.

Exits with 1 if it cannot start, and with 130 if it has not stopped 20 seconds
after a signal.`)
  .option('--port <number>', 'the port to listen on; 0 takes a free one', wholeNumberFrom(0, 65_535), DEFAULT_PORT)
  .option('--data <folder>', 'where the house is kept; a new one is made if there is none', '.reel-ledger')
  .option('--assets <folder>', 'your own pictures and sounds, which a slot names as assets/dragon.png')
  .option(
    '--dynamodb <url>',
    "keep the house's tables in this DynamoDB-compatible server on this machine, in place of SQLite",
  )
  .option('--no-samples', 'if the house is new, add no sample players or slots')
  .option(
    '--accept-loss',
    'for a damaged house with no backup: wind it back to before the damage, or accept a new house secret, under which the old players cannot spin',
  )
  .option('--log', 'print a JSON line on stdout for each request and each journaled batch; faults always go to stderr')
  .option(
    '--allow-origin <origin>',
    'let pages on this exact origin call the API, with no wildcard or path; repeat it for more',
    addOrigin,
  )
  .withHouse()
  .optionsGroup('Tablets on your network:')
  .option(
    '--host <address>',
    'also serve at this address or name of the machine, and let in only paired devices (see "devices")',
  )
  .option(
    '--cert <file>',
    'a PEM certificate for that address, to serve it over HTTPS; without one, anyone on the network can read the tokens',
  )
  .option('--key <file>', "the certificate's private key, as PEM with no passphrase")
  .optionsGroup('Your own sign-in:')
  .option(
    '--issuer <url>',
    "your OpenID Connect issuer, exactly as its tokens' iss has it; it needs the next three options",
    textThat(isIssuer, 'an https address with no query, or an http one on this machine'),
  )
  .option(
    '--audience <aud>',
    "the aud of that issuer's access tokens for this house, or the client_id of those with none; repeat it for several, with the pages' first",
    (typed, earlier: string[] = []) => [...earlier, oneWord(typed)],
  )
  .option('--client-id <id>', 'its public client, with the code flow and PKCE, for the pages and for login', oneWord)
  .option('--roles-claim <claim>', 'the claim that lists roles, such as roles or realm_access.roles', oneWord)
  .option(
    '--scope <scopes>',
    'what the pages and login ask for; a refresh token often takes "openid offline_access" (default: "openid")',
    textThat((typed) => typed.split(' ').includes('openid'), 'scopes with spaces between them, and openid among them'),
  )
  .optionsGroup('Options:')
  .examples(
    'serve',
    'serve --port 8080 --data ~/booth --no-samples --log',
    'serve --data mock-house --dynamodb http://127.0.0.1:8000',
    'serve --house house.js --assets art',
    'serve --host 192.168.1.20',
    'serve --allow-origin http://localhost:5173',
  )
  .action(async (options: ServeOptions) => {
    const stop = interruption();
    // Loaded only now: the handlers and the database would slow every other command's start.
    const { serve } = await import('../serve/serving.ts');
    await serve(options, stop);
  });

function addOrigin(typed: string, earlier: string[] = []): string[] {
  if (isOrigin(typed)) return [...earlier, typed];
  throw new InvalidArgumentError(
    'It must be one exact origin, such as http://localhost:5173: in lower case, with no wildcard, path or slash at the end.',
  );
}

function oneWord(typed: string): string {
  if (/\s/.test(notBlank(typed))) throw new InvalidArgumentError('It must have no white space.');
  return typed;
}
