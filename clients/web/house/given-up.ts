/**
 * The commands that failed after a try went unanswered. That try can still arrive, so each is looked for afterwards,
 * and its key is used again if the person repeats it.
 */
import * as z from 'zod';
import { canonicalJson } from '../../../domain/ledger/hash.ts';
import { kept } from '../parts/kept.ts';
import { hasProfile, SentCommand } from './sent-command.ts';

/** Far longer than any proxy or gateway holds a request. */
const WATCH_MS = 15 * 60_000;
const MOST_KEPT = 10;

const GivenUp = SentCommand.extend({ isWatched: z.boolean() });
type GivenUp = z.infer<typeof GivenUp>;

export function givenUpBy(subject: string) {
  const stored = kept('tab', `commands given up by ${subject}`, z.array(GivenUp));
  let commands = stored.read() ?? [];
  function replace(key: string, ...next: GivenUp[]): void {
    commands = [...commands.filter((command) => command.key !== key), ...next].slice(-MOST_KEPT);
    stored.write(commands.filter((command) => !hasProfile(command)));
  }
  return {
    add: (command: SentCommand) => replace(command.key, { ...command, isWatched: true }),
    watched: () => commands.filter(({ isWatched }) => isWatched),
    /** False if it was not in the list any more. */
    remove(key: string): boolean {
      const wasThere = commands.some((command) => command.key === key);
      replace(key);
      return wasThere;
    },
    /** Notes that a command is still in no commit up to this version. */
    notFound(command: GivenUp, absentUpTo: number): void {
      const isWatched = Date.now() - command.sentAtMs < WATCH_MS;
      if (commands.includes(command)) replace(command.key, { ...command, absentUpTo, isWatched });
    },
    keyOf: (name: string, input: object) =>
      commands.find((command) => command.name === name && canonicalJson(command.input) === canonicalJson(input))?.key,
  };
}
