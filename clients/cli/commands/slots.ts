import { type Command, InvalidArgumentError } from 'commander';
import type { SlotAnswer } from '../../../api/answers/slot-shapes.ts';
import { createClient } from '../../../api/client/client.ts';
import { ApiError } from '../../../api/client/errors.ts';
import type { Client } from '../../../api/client/methods.ts';
import { returnText } from '../../../domain/games/distribution.ts';
import { slotId } from '../../../domain/games/names.ts';
import { slotStream } from '../../../domain/streams.ts';
import { type ConnectionOptions, connect, withConnection } from '../connection.ts';
import { Failure } from '../failure.ts';
import { withOut } from '../files/out-option.ts';
import { missingAt, warnOfMissing } from '../slots/missing-assets.ts';
import { printParSheet, warnOnStderr } from '../slots/par-sheet.ts';
import { readSlotFile } from '../slots/slot-file.ts';
import { table } from '../table.ts';
import { jsonToStdout, toStdout } from '../terminal.ts';
import { examples, wholeNumberFrom } from '../usage.ts';
import { addTune } from './slots-tune.ts';

type SlotsOptions = ConnectionOptions & { json?: true };

const SHOW_EXAMPLES = ['slots show lantern-night', 'slots show lantern-night --json --out game.json'];
const PUBLISH_EXAMPLES = ['slots publish my-game game.json', 'slots publish my-game game.json --closed'];

const HELP = `\
List, show, publish or tune slots. Alone, "slots" is "slots list". A slot is one
JSON file, such as examples/lantern-night.json. "odds FILE" checks one offline.`;

const SUBCOMMANDS = {
  list: {
    summary: 'list the published slots (the default)',
    help: 'List the published slots, with their returns. Needs no sign-in.',
  },
  show: {
    summary: "print a slot's odds, or with --json its definition too",
    help: `\
Print a slot's PAR sheet: its stops, its return, hit rate and volatility.
--json adds the definition, to edit and publish again. Needs no sign-in.`,
  },
  publish: {
    summary: 'publish a new slot, or a new revision of one',
    help: `\
Publish a new slot, or a new revision of one, which is in force within 5
seconds. Needs a manager. In the file, "reels" may name a CSV file or an .xlsx
workbook beside it, with a column for each reel. To choose a sheet, write
"reels": { "file": "strips.xlsx", "sheet": "Base" }.

A file saved by "slots show --json" keeps the slot open or closed as it was, and
is refused if another revision was published since. A bare definition replaces
whatever is there, and opens the slot.`,
  },
  close: {
    summary: 'stop play on a slot',
    help: `\
Stop play on a slot, within 5 seconds. A slot is never deleted, since its rounds
must stay provable. Needs a manager.`,
  },
  open: {
    summary: 'let a closed slot be played',
    help: 'Let a closed slot be played, within 5 seconds. Needs a manager.',
  },
};

export function addSlots(program: Command): void {
  const slots = program
    .command('slots')
    .summary('list, show, publish or tune slots')
    .description(HELP)
    .addHelpText('after', examples('slots', ...SHOW_EXAMPLES, ...PUBLISH_EXAMPLES));
  const onHouse = (name: keyof typeof SUBCOMMANDS) =>
    withConnection(slots.command(name, { isDefault: name === 'list' }))
      .summary(SUBCOMMANDS[name].summary)
      .description(SUBCOMMANDS[name].help)
      .option('--json', 'print the result as JSON');
  const onSlot = (name: keyof typeof SUBCOMMANDS) =>
    onHouse(name).argument('<id>', "the slot's id: 2 to 32 lower-case letters, digits or hyphens", validId);

  onHouse('list').addHelpText('after', examples('slots')).action(list);

  withOut(onSlot('show'))
    .option('--revision <number>', 'an earlier revision, from 1 (default: the newest)', wholeNumberFrom(1))
    .addHelpText('after', examples(...SHOW_EXAMPLES))
    .action(async (game: string, { url, revision, json }: SlotsOptions & { revision?: number }) => {
      // Slots are public, so this needs no sign-in.
      const shown = await slotAt(createClient({ url }), game, revision);
      if (json) printJson(shown);
      else printParSheet(titleOf(shown), shown.definition, shown.odds);
      warnOfMissing(shown.definition, await missingAt(url, shown.definition));
    });

  onSlot('publish')
    .argument('<file>', 'a definition, or what "slots show --json" prints; - reads standard input')
    .option('--closed', 'publish it without letting anyone play it yet')
    .option(
      '--replaces <revision>',
      'publish over this revision, which must be the newest, whatever the file names',
      wholeNumberFrom(0),
    )
    .addHelpText('after', examples(...PUBLISH_EXAMPLES))
    .action(publish);

  for (const name of ['close', 'open'] as const) {
    onSlot(name)
      .addHelpText('after', examples(`slots ${name} deep-reef`))
      .action((game: string, options: SlotsOptions) => setOpen(game, name === 'open', options));
  }
  addTune(slots);
}

function validId(typed: string): string {
  const { error } = slotId.safeParse(typed);
  if (error) throw new InvalidArgumentError(`It ${error.issues[0]?.message}.`);
  return typed;
}

async function list({ url, json }: SlotsOptions): Promise<void> {
  const { items } = await createClient({ url }).listSlots();
  if (json) return jsonToStdout({ items });
  if (items.length === 0) return toStdout('This house has no slots. Add one with "reel-ledger slots publish".');
  const rows = items.map(({ id, name, revision, open, ...odds }) => [
    id,
    name,
    String(revision),
    open ? 'open' : 'closed',
    returnText(odds),
  ]);
  toStdout(table(['Id', 'Name', 'Revision', 'Status', 'Return'], rows));
}

async function publish(
  game: string,
  path: string,
  options: SlotsOptions & { closed?: true; replaces?: number },
): Promise<void> {
  const file = await readSlotFile(path);
  const client = await connect(options);
  // A file that was saved from another slot says nothing of this one.
  const saved = file.id === game ? file : undefined;
  const revision = options.replaces ?? saved?.revision ?? (await newestRevision(client, game));
  const open = !options.closed && (saved?.open ?? true);
  const published = await client
    .publishSlot({ game, revision, open, definition: file.definition })
    .catch((error: unknown) => {
      if (!(error instanceof ApiError && error.code === 'rules_changed')) throw error;
      throw new Failure(
        `${error.message} To publish this file all the same, name the newest revision with --replaces.`,
      );
    });
  printPublished(published, options);
}

async function setOpen(game: string, open: boolean, options: SlotsOptions): Promise<void> {
  const client = await connect(options);
  const current = await slotAt(client, game, (await newestRevision(client, game)) || undefined);
  if (current.open === open) return options.json ? printJson(current) : toStdout(`${titleOf(current)} already.`);
  printPublished(
    await client.publishSlot({ game, revision: current.revision, open, definition: current.definition }),
    options,
  );
}

/** The API's own message for a missing slot names a route, where a command is wanted. */
function slotAt(client: Client, game: string, revision: number | undefined): Promise<SlotAnswer> {
  return client.getSlot({ game, revision }).catch((error: unknown) => {
    if (!(error instanceof ApiError && error.code === 'not_found')) throw error;
    const missing = revision === undefined ? `no such slot: ${game}` : `no revision ${revision} of ${game}`;
    throw new Failure(`There is ${missing}. "reel-ledger slots" lists the slots, with their newest revisions.`);
  });
}

/** From the slot's stream, because `GET /slots` may be a few seconds behind another manager's change. 0 for a new slot. */
async function newestRevision(client: Client, game: string): Promise<number> {
  try {
    const { items } = await client.listCommits({ stream: slotStream(game), order: 'desc', limit: 1 });
    return items[0]?.version ?? 0;
  } catch (error) {
    if (error instanceof ApiError && error.code === 'not_found') return 0;
    throw error;
  }
}

function titleOf({ id, revision, open, definition }: SlotAnswer): string {
  return `${definition.name} (${id}), revision ${revision}, is ${open ? 'open' : 'closed'}`;
}

function printPublished(published: SlotAnswer & { missingAssets: string[] }, { json }: SlotsOptions): void {
  if (json) jsonToStdout(published);
  else toStdout(`Published. ${titleOf(published)} within 5 seconds. It returns ${returnText(published.odds)}.`);
  warnOnStderr(published.odds);
  warnOfMissing(published.definition, published.missingAssets);
}

function printJson(slot: SlotAnswer): void {
  jsonToStdout(slot);
  warnOnStderr(slot.odds);
}
