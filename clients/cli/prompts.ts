import { createInterface } from 'node:readline';
import { isStdoutOpen, toStdout } from './terminal.ts';

export interface Prompts {
  /** A person is typing, and can answer a question that a script would not expect. */
  isInteractive: boolean;
  /** Null at the end of input, and after Ctrl-C or Ctrl-D. */
  ask(question: string): Promise<string | null>;
  close(): void;
}

export function openPrompts(): Prompts {
  const isInteractive = process.stdin.isTTY === true;
  const reader = createInterface({
    input: process.stdin,
    output: isInteractive ? process.stdout : undefined,
    crlfDelay: Number.POSITIVE_INFINITY,
  });
  // Taken at once: a pipe's lines come all together, and any that came before this would be dropped.
  const lines = reader[Symbol.asyncIterator]();
  let isOpen = true;
  reader.on('close', () => {
    isOpen = false;
  });

  async function ask(question: string): Promise<string | null> {
    if (!isStdoutOpen() || (isInteractive && !isOpen)) return null;
    if (isInteractive) {
      reader.setPrompt(`${question} `);
      reader.prompt();
    }
    const { done, value } = await lines.next();
    if (done) {
      toStdout('');
      return null;
    }
    const answer = value.trim();
    // Input from a pipe is not echoed, so print the question with its answer.
    if (!isInteractive) toStdout(`${question} ${answer}`);
    return answer;
  }

  function close(): void {
    reader.close();
    // An open pipe would otherwise keep the process alive for as long as its writer stays.
    process.stdin.destroy();
  }
  return { isInteractive, ask, close };
}
