import type { Command } from 'commander';
import { examples } from '../usage.ts';
import { addCorrectClock } from './players-correct-clock.ts';
import { addFindPlayer } from './players-find.ts';
import { addImportPlayers } from './players-import.ts';

export function addPlayers(program: Command): void {
  const players = program
    .command('players')
    .description('import players, find one by account, or correct their clocks')
    .addHelpText('after', examples('players import names.txt', 'players find --account ann', 'players correct-clock'));
  addImportPlayers(players);
  addFindPlayer(players);
  addCorrectClock(players);
}
