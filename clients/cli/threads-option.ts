import type { Command } from 'commander';
import { wholeNumberFrom } from './usage.ts';

export interface ThreadsOption {
  threads?: number;
}

export function withThreads(command: Command, purpose = 'for simulating a slot'): Command {
  const help = `${purpose}; any number gives the same result (default: one for each core)`;
  return command.option('--threads <number>', help, wholeNumberFrom(1, 256));
}
