import { InvalidArgumentError } from 'commander';
import type { SlotAnswer } from '../../../api/answers/slot-shapes.ts';
import { createClient } from '../../../api/client/client.ts';
import type { Client } from '../../../api/client/methods.ts';
import { returnText } from '../../../domain/games/distribution.ts';
import { slotId } from '../../../domain/games/names.ts';
import { slotStream } from '../../../domain/streams.ts';
import { CliCommand } from '../command.ts';
import { type ConnectionOptions, connect } from '../connection.ts';
import { Failure, onRefusal } from '../failure.ts';
import { adviseReplaces, newestRevision } from '../rules/revisions.ts';
import { missingAt, warnOfMissing } from '../slots/missing-assets.ts';
import { printParSheet, warnOnStderr } from '../slots/par-sheet.ts';
import { readSlotFile } from '../slots/slot-file.ts';
import { table } from '../table.ts';
import { jsonToStdout, toStdout } from '../terminal.ts';
import { wholeNumberFrom } from '../usage.ts';
import { tuneCommand } from './slots-tune.ts';

type SlotsOptions = ConnectionOptions & { json?: true };

const SHOW_EXAMPLES = ['slots show lantern-night', 'slots show lantern-night --json --out game.json'];
const PUBLISH_EXAMPLES = ['slots publish my-game game.json', 'slots publish my-game game.json --closed'];

const onSlot = (name: string) =>
  new CliCommand(name)
    .argument('<id>', "the slot's id: 2 to 32 lower-case letters, digits or hyphens", validId)
    .withConnection()
    .withJson();

const listCommand = new CliCommand('list')
  .summary('list the published slots (the default)')
  .description('List the published slots, with their returns. Needs no sign-in.')
  .withConnection()
  .withJson()
  .examples('slots')
  .action(list);

const showCommand = onSlot('show')
  .summary("print a slot's odds, or with --json its definition too")
  .description(`\
Print a slot's PAR sheet: its stops, its return, hit rate and volatility.
--json adds the definition, to edit and publish again. Needs no sign-in.`)
  .withOut()
  .option('--revision <number>', 'an earlier revision, from 1 (default: the newest)', wholeNumberFrom(1))
  .examples(...SHOW_EXAMPLES)
  .action(async (game: string, { url, revision, json }: SlotsOptions & { revision?: number }) => {
    const shown = await slotAt(createClient({ url }), game, revision);
    if (json) printSlotJson(shown);
    else printParSheet(titleOf(shown), shown.definition, shown.odds);
    warnOfMissing(shown.definition, await missingAt(url, shown.definition));
  });

const publishCommand = onSlot('publish')
  .summary('publish a new slot, or a new revision of one')
  .description(`\
Publish a new slot, or a new revision of one, which is in force within 5
seconds. Needs a manager. In the file, "reels" may name a CSV file or an .xlsx
workbook beside it, with a column for each reel. To choose a sheet, write
"reels": { "file": "strips.xlsx", "sheet": "Base" }.

A file saved by "slots show --json" keeps the slot open or closed as it was, and
is refused if another revision was published since. A bare definition replaces
whatever is there, and opens the slot.`)
  .argument('<file>', 'a definition, or what "slots show --json" prints; - reads standard input')
  .option('--closed', 'publish it without letting anyone play it yet')
  .option(
    '--replaces <revision>',
    'publish over this revision, which must be the newest, whatever the file names',
    wholeNumberFrom(0),
  )
  .examples(...PUBLISH_EXAMPLES)
  .action(publish);

const closeCommand = onSlot('close')
  .summary('stop play on a slot')
  .description(`\
Stop play on a slot, within 5 seconds. A slot is never deleted, since its rounds
must stay provable. Needs a manager.`)
  .examples('slots close deep-reef')
  .action((game: string, options: SlotsOptions) => setOpen(game, false, options));

const openCommand = onSlot('open')
  .summary('let a closed slot be played')
  .description('Let a closed slot be played, within 5 seconds. Needs a manager.')
  .examples('slots open deep-reef')
  .action((game: string, options: SlotsOptions) => setOpen(game, true, options));

export const slotsCommand = new CliCommand('slots')
  .summary('list, show, publish or tune slots')
  .description(`\
List, show, publish or tune slots. Alone, "slots" is "slots list". A slot is one
JSON file, such as examples/lantern-night.json. "odds FILE" checks one offline.`)
  .examples('slots', ...SHOW_EXAMPLES, ...PUBLISH_EXAMPLES)
  .addCommand(listCommand, { isDefault: true })
  .addCommand(showCommand)
  .addCommand(publishCommand)
  .addCommand(closeCommand)
  .addCommand(openCommand)
  .addCommand(tuneCommand);

function validId(typed: string): string {
  const { error } = slotId.safeParse(typed);
  if (error) throw new InvalidArgumentError(`It ${error.issues[0]?.message}.`);
  return typed;
}

async function list({ url, json }: SlotsOptions): Promise<void> {
  const { items } = await createClient({ url }).listSlots();
  if (json) return jsonToStdout({ items });
  if (items.length === 0) return toStdout('This house has no slots. Add one with "reel-ledger slots publish".');
  const rows = items.map((slot) => [slot.id, slot.name, slot.revision, stateOf(slot), returnText(slot)]);
  toStdout(table(['Id', 'Name', 'Revision', 'Status', 'Return'], rows));
}

async function publish(game: string, path: string, options: SlotsOptions & { closed?: true; replaces?: number }) {
  const file = await readSlotFile(path);
  const client = await connect(options);
  // A file that was saved from another slot says nothing of this one.
  const saved = file.id === game ? file : undefined;
  const revision = options.replaces ?? saved?.revision ?? (await newestRevision(client, slotStream(game)));
  const open = !options.closed && (saved?.open ?? true);
  const published = await client
    .publishSlot({ game, revision, open, definition: file.definition })
    .catch(adviseReplaces('the newest revision'));
  printPublished(published, options);
}

async function setOpen(game: string, open: boolean, options: SlotsOptions): Promise<void> {
  const client = await connect(options);
  const current = await slotAt(client, game, (await newestRevision(client, slotStream(game))) || undefined);
  if (current.open === open) return options.json ? printSlotJson(current) : toStdout(`${titleOf(current)} already.`);
  const { revision, definition } = current;
  printPublished(await client.publishSlot({ game, revision, open, definition }), options);
}

/** The API's own message for a missing slot names a route, where a command is wanted. */
function slotAt(client: Client, game: string, revision: number | undefined): Promise<SlotAnswer> {
  const missing = revision === undefined ? `no such slot: ${game}` : `no revision ${revision} of ${game}`;
  const message = `There is ${missing}. "reel-ledger slots" lists the slots, with their newest revisions.`;
  return client.getSlot({ game, revision }).catch(onRefusal('not_found', () => Promise.reject(new Failure(message))));
}

const stateOf = ({ open }: { open: boolean }) => (open ? 'open' : 'closed');

function titleOf(slot: SlotAnswer): string {
  return `${slot.definition.name} (${slot.id}), revision ${slot.revision}, is ${stateOf(slot)}`;
}

function printPublished(published: SlotAnswer & { missingAssets: string[] }, { json }: SlotsOptions): void {
  if (json) jsonToStdout(published);
  else toStdout(`Published. ${titleOf(published)} within 5 seconds. It returns ${returnText(published.odds)}.`);
  warnOnStderr(published.odds);
  warnOfMissing(published.definition, published.missingAssets);
}

function printSlotJson(slot: SlotAnswer): void {
  jsonToStdout(slot);
  warnOnStderr(slot.odds);
}
