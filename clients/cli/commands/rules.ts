import type { Games } from '../../../api/answers/shapes.ts';
import { createClient } from '../../../api/client/client.ts';
import { RULES_STREAM } from '../../../domain/streams.ts';
import { CliCommand } from '../command.ts';
import { type ConnectionOptions, connect } from '../connection.ts';
import { adviseReplaces, newestRevision } from '../rules/revisions.ts';
import { readRulesFile } from '../rules/rules-file.ts';
import { oddsWarnings, printRules } from '../rules/rules-sheet.ts';
import { jsonToStdout, warn } from '../terminal.ts';
import { wholeNumberFrom } from '../usage.ts';

type RulesOptions = ConnectionOptions & { json?: true };

const SHOW_EXAMPLES = ['rules', 'rules --revision 0', 'rules --json --out rules.json'];
const PUBLISH_EXAMPLES = ['rules publish rules.json', 'rules publish examples/fair-house.json'];

const showCommand = new CliCommand('show')
  .summary('show the rules in force, with what they return (the default)')
  .description(`\
Show the rules in force, and what each game returns under them. Needs no
sign-in.`)
  .withConnection()
  .withOut()
  .option('--revision <number>', 'an earlier revision; 0 is the default rules', wholeNumberFrom(0))
  .withJson('print JSON, in which you can edit "rules" and then publish the file')
  .examples(...SHOW_EXAMPLES)
  .action(async ({ url, revision, json }: RulesOptions & { revision?: number }) => {
    // The rules are public, so this needs no sign-in.
    const games = await createClient({ url }).getGames({ revision });
    show(`Revision ${games.revision} of the rules`, games, json);
  });

const publishCommand = new CliCommand('publish')
  .summary('put new rules in force')
  .description(`\
Publish a new revision of the rules, which is in force within 5 seconds. An open
turn finishes under the rules that it began with. Needs a manager.

A file saved by "rules --json" names its revision, and is refused if another was
published since. A bare rules document replaces whatever is in force.`)
  .withConnection()
  .argument('<file>', 'rules, or what "rules --json" prints; - reads standard input')
  .option(
    '--replaces <revision>',
    'publish over this revision, which must be the one in force, whatever the file names',
    wholeNumberFrom(0),
  )
  .withJson()
  .examples(...PUBLISH_EXAMPLES)
  .action(publish);

export const rulesCommand = new CliCommand('rules')
  .summary("show or publish a house's rules")
  .description(`\
Show or publish a house's rules: the starting money, and the settings of every
game but the slots. Alone, "rules" is "rules show", and takes its options.`)
  .examples(...SHOW_EXAMPLES, ...PUBLISH_EXAMPLES)
  .addCommand(showCommand, { isDefault: true })
  .addCommand(publishCommand);

async function publish(path: string, options: RulesOptions & { replaces?: number }): Promise<void> {
  const file = await readRulesFile(path);
  const client = await connect(options);
  const revision = options.replaces ?? file.revision ?? (await newestRevision(client, RULES_STREAM));
  // Only a preview's warnings give the stock and debts. A publication's answer must be the same on every retry.
  const { warnings } = await client.previewRules({ rules: file.rules });
  for (const warning of warnings) warn(`Warning: ${warning}`);
  const published = await client
    .publishRules({ revision, rules: file.rules })
    .catch(adviseReplaces('the revision in force'));
  show(`Published revision ${published.revision}, which is in force within 5 seconds`, published, options.json);
}

function show(title: string, games: Games, json: boolean | undefined): void {
  if (json) {
    jsonToStdout(games);
    warn(oddsWarnings(games));
  } else {
    printRules(title, games);
  }
}
