#!/usr/bin/env node
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addPlayers } from './commands/players.ts';
import { addServe } from './commands/serve.ts';
import { reportFailure } from './failure.ts';
import { harmless, surviveClosedOutput } from './terminal.ts';

const program = new Command('reel-ledger')
  .description('Play-money slot games on an event log that anyone can audit.')
  .version(manifest.version)
  .showHelpAfterError('Add --help to see how it is used.')
  .configureOutput({ outputError: (text, write) => write(text.split('\n').map(harmless).join('\n')) })
  .addHelpText('after', '\nStart with "reel-ledger serve". Each command has examples in its own --help.')
  .exitOverride();

for (const add of [addServe, addPlayers]) add(program);

surviveClosedOutput();
await program.parseAsync().catch(reportFailure);
