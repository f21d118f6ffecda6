import { type Command, InvalidArgumentError } from 'commander';
import { isOrigin } from '../../../api/addresses.ts';
import { DEFAULT_PORT } from '../connection.ts';
import { withHouse } from '../house-module.ts';
import { interruption } from '../interruption.ts';
import { withHost } from '../serve/host-flags.ts';
import { withIssuer } from '../serve/issuer-flags.ts';
import type { ServeOptions } from '../serve/serving.ts';
import { examples, notBlank, wholeNumberFrom } from '../usage.ts';

const HELP = `\
Run a house on this machine: the API and the web pages, on 127.0.0.1. It needs
no AWS account and no network. Ctrl-C or SIGTERM lets the requests under way
finish.

Without --host or --issuer, anyone who reaches it can sign in as a manager, so
put no proxy or tunnel in front of it.

Exits with 1 if it cannot start, and with 130 if it has not stopped 20 seconds
after a signal.`;

export function addServe(program: Command): void {
  const command = program
    .command('serve')
    .summary('run a house on this machine: the API and the web pages')
    .description(HELP)
    .option('--port <number>', 'the port to listen on; 0 takes a free one', wholeNumberFrom(0, 65_535), DEFAULT_PORT)
    .option('--data <folder>', 'where the house is kept; a new one is made if there is none', notBlank, '.reel-ledger')
    .option('--assets <folder>', 'your own pictures and sounds, which a slot names as assets/dragon.png', notBlank)
    .option(
      '--dynamodb <url>',
      "keep the house's tables in this DynamoDB-compatible server on this machine, in place of SQLite",
      notBlank,
    )
    .option('--no-samples', 'if the house is new, add no sample players or slots')
    .option(
      '--accept-loss',
      'for a damaged house with no backup: wind it back to before the damage, or accept a new house secret, under which the old players cannot spin',
    )
    .option(
      '--log',
      'print a JSON line on stdout for each request and each journaled batch; faults always go to stderr',
    )
    .option(
      '--allow-origin <origin>',
      'let pages on this exact origin call the API, with no wildcard or path; repeat it for more',
      addOrigin,
    );
  withIssuer(withHost(withHouse(command)))
    .addHelpText(
      'after',
      examples(
        'serve',
        'serve --port 8080 --data ~/booth --no-samples --log',
        'serve --data mock-house --dynamodb http://127.0.0.1:8000',
        'serve --house house.js --assets art',
        'serve --host 192.168.1.20',
        'serve --allow-origin http://localhost:5173',
      ),
    )
    .action(async (options: ServeOptions) => {
      const stop = interruption();
      // Loaded only now: the handlers and the database would slow every other command's start.
      const { serve } = await import('../serve/serving.ts');
      await serve(options, stop);
    });
}

function addOrigin(typed: string, earlier: string[] = []): string[] {
  if (isOrigin(typed)) return [...earlier, typed];
  throw new InvalidArgumentError(
    'It must be one exact origin, such as http://localhost:5173: in lower case, with no wildcard, path or slash at the end.',
  );
}
