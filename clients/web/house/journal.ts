/**
 * Writes each command down, with its key, before it is sent, and crosses it out once the house has answered.
 * So whatever happens to the connection or the page, the command is applied once and its answer is seen.
 */
import * as z from 'zod';
import type { BookChanged, Played, Published } from '../../../api/answers.ts';
import { type CallOptions, type Client, newKey } from '../../../api/client.ts';
import { ApiError } from '../../../api/client-errors.ts';
import { routeList } from '../../../api/routes.ts';
import { SignedOut } from '../sign-in/session.ts';
import { kept } from './kept.ts';

export type CommandAnswer = Played | BookChanged | Published;

/** A command that the client has tried for a while, and that may or may not have been applied. */
export interface Doubt {
  reason: string;
  tryAgain(): void;
  giveUp(): void;
}

export interface JournalListener {
  onAnswer(answer: CommandAnswer): void;
  onDoubt(doubt: Doubt | null): void;
}

const COMMANDS = routeList.filter(([, route]) => route.command).map(([name]) => name);

const Entry = z.object({ name: z.enum(COMMANDS), input: z.looseObject({}), key: z.string() });
type Entry = z.infer<typeof Entry>;

type Send = (input: object, options: CallOptions) => Promise<CommandAnswer>;

export function openJournal(client: Client, subject: string, listener: JournalListener) {
  const unanswered = kept('tab', `unanswered command of ${subject}`, Entry);

  /** Every round after the first waits for a person. */
  async function settle(entry: Entry): Promise<CommandAnswer> {
    unanswered.write(entry);
    for (;;) {
      try {
        const answer = await (client[entry.name] as Send)(entry.input, { key: entry.key });
        unanswered.write(null);
        listener.onAnswer(answer);
        return answer;
      } catch (error) {
        // An earlier try may have landed before the sign-in ran out, so the entry waits for the next sign-in.
        if (error instanceof SignedOut || (error instanceof ApiError && error.status === 401)) throw error;
        const isRefusal = error instanceof ApiError && !error.outcomeUnknown;
        if (!isRefusal && (await wantsAnotherTry(error as Error))) continue;
        unanswered.write(null);
        throw isRefusal ? error : new Error('No answer came. The history shows whether that went through.');
      }
    }
  }

  async function wantsAnotherTry({ message }: Error): Promise<boolean> {
    const wanted = await new Promise<boolean>((resolve) =>
      listener.onDoubt({ reason: message, tryAgain: () => resolve(true), giveUp: () => resolve(false) }),
    );
    listener.onDoubt(null);
    return wanted;
  }

  async function send(name: Entry['name'], input = {}): Promise<CommandAnswer> {
    if (unanswered.read()) throw new Error('The house has not answered the last request yet. Wait for it first.');
    return settle({ name, input, key: newKey() });
  }

  return {
    /** The same client, with its commands going through the journal, one at a time. */
    client: { ...client, ...Object.fromEntries(COMMANDS.map((name) => [name, send.bind(null, name)])) } as Client,
    /** Finishes the command that was under way when the page was last left, if there was one. */
    async resume(): Promise<CommandAnswer | null> {
      const entry = unanswered.read();
      return entry && settle(entry);
    },
  };
}
