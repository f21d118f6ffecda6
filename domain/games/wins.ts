/** Where the money games meet the house's pay tables, and symbols turn into cents. */
import type { Rules } from '../rules.ts';
import { BANDIT_LINES, banditMatches, matchPays } from './bandit.ts';
import { AWARD_REELS, classicAward } from './classic.ts';
import type { Cell, Game, Line } from './reels.ts';

export type MoneyGame = Exclude<Game, 'prize'>;

export interface Win {
  line: string;
  cells: Cell[];
  winCents: number;
}

/** One entry for each line or machine that pays. */
export function winsOf(spin: { game: MoneyGame; reels: Line[]; stakeCents: number }, rules: Rules): Win[] {
  const wins =
    spin.game === 'bandit'
      ? banditWins(spin.reels, spin.stakeCents, rules.bandit)
      : spin.reels.map((line, machine) => classicWin(line, machine, rules.classic.pays));
  return wins.filter((win) => win.winCents > 0);
}

function banditWins(grid: Line[], betCents: number, pays: Rules['bandit']): Win[] {
  return banditMatches(grid).map((match) => ({
    line: match.line,
    cells: match.cells,
    winCents: matchPays(match, pays) * betCents,
  }));
}

function classicWin(line: Line, machine: number, pays: Rules['classic']['pays']): Win {
  const award = classicAward(line);
  return {
    line: `machine${machine + 1}`,
    cells: line.slice(0, award ? AWARD_REELS[award] : 0).map((_, column) => [machine, column]),
    winCents: award ? pays[`${award}Cents`] : 0,
  };
}

/** No spin at this stake can win more. */
export function winCeilingCents(game: MoneyGame, stakeCents: number, { bandit, classic }: Rules): number {
  return game === 'bandit'
    ? BANDIT_LINES * Math.max(bandit.pairPays, bandit.triplePays) * stakeCents
    : classic.machines * Math.max(...Object.values(classic.pays));
}
