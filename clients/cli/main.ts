#!/usr/bin/env node
import { Command } from 'commander';
import { addServe } from './commands/serve.ts';

const program = new Command('reel-ledger');
addServe(program);
await program.parseAsync();
