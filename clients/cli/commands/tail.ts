import { InvalidArgumentError } from 'commander';
import { ApiError } from '../../../api/client/errors.ts';
import { isKnownEventType } from '../../../domain/events.ts';
import { CliCommand } from '../command.ts';
import type { ConnectionOptions } from '../connection.ts';
import { BadInput, Failure } from '../failure.ts';
import { readCursorFile, saveCursorFile } from '../feed/cursor-file.ts';
import { linesOf, nameIn } from '../feed/event-lines.ts';
import { followFeed } from '../feed/follow-feed.ts';
import { interruption } from '../interruption.ts';
import { asciiJson, dataToStdout, isStdoutOpen } from '../terminal.ts';

interface TailOptions extends ConnectionOptions {
  type?: string[];
  actor?: string;
  fromStart?: true;
  cursorFile?: string;
  follow: boolean;
  json?: true;
}

export const tailCommand = new CliCommand('tail')
  .summary('print what happens in the whole house, from now on')
  .description(`\
Print a line for each event in the whole house, from now until Ctrl-C. If the
house stops answering, it keeps trying and misses nothing. Needs an auditor or
a service.`)
  .withConnection()
  .option(
    '--type <type>',
    'only events of this type, such as Spun, PlayerAdded, PrizeAwarded or CreditGranted; repeat it, or use commas, for several',
    addTypes,
  )
  .option('--actor <account>', 'only what this account did')
  .option('--from-start', "begin with the house's first commit")
  .option(
    '--cursor-file <file>',
    'save the position in this file, and go on from the saved one, even with --from-start',
  )
  .option('--no-follow', 'exit at the end of the feed, instead of waiting for more')
  .withJson('print each whole commit as one line of JSON')
  .examples('tail', 'tail --type PrizeAwarded,PrizeRedeemed', 'tail --json --from-start --cursor-file feed.cursor')
  .action(tail);

function addTypes(typed: string, earlier: string[] = []): string[] {
  const types = typed.split(',').map((type) => type.trim());
  const unknown = types.find((type) => !isKnownEventType(type));
  if (unknown === undefined) return [...earlier, ...types];
  throw new InvalidArgumentError(`"${unknown}" is no type of event. Types are written like Spun or PrizeAwarded.`);
}

async function tail(options: TailOptions): Promise<void> {
  const { type: types, actor, cursorFile } = options;
  let cursor = cursorFile ? await readCursorFile(cursorFile) : undefined;
  const start = cursor || options.fromStart ? undefined : 'now';
  const stop = interruption();

  try {
    for await (const { page, client } of followFeed(options, { cursor, start, type: types?.join(), actor }, stop)) {
      const text: string[] = [];
      for (const commit of page.items) {
        text.push(...(options.json ? [asciiJson(commit)] : linesOf(commit, await nameIn(commit, client, stop), types)));
      }
      if (text.length > 0) await dataToStdout(`${text.join('\n')}\n`);
      if (!isStdoutOpen()) return;
      // Only after printing, so that a crash in between repeats a page and never skips one.
      if (cursorFile && page.cursor !== cursor) await saveCursorFile(cursorFile, page.cursor);
      cursor = page.cursor;
    }
  } catch (error) {
    if (cursorFile && error instanceof ApiError && error.errors.some(({ path }) => path === 'cursor')) {
      throw new BadInput(`${cursorFile} holds no cursor of this house's feed. Delete it, or name another file.`);
    }
    if (error instanceof ApiError && error.code === 'cursor_invalid') {
      const how = `${cursorFile ? `delete ${cursorFile}, and ` : ''}run "tail --from-start"`;
      throw new Failure(
        `This is no longer the history that was being followed: the house was restored, or is another one. Some events that were printed may be gone, and others have taken their place. To see all that it has now, ${how}.`,
      );
    }
    throw error;
  }
}
