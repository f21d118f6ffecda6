import type { Rules } from '../rules.ts';
import type { Summary } from './distribution.ts';
import { banditOdds, classicOdds } from './money-odds.ts';
import { gameOdds, type StockNeeded, stockNeeded, type TurnOdds, turnOdds } from './prize-odds.ts';

export interface Odds {
  bandit: Summary;
  classic: Summary;
  prize: {
    pointsPerGame: string;
    scoreChance: string;
    turns: (TurnOdds & { stock?: StockNeeded[] })[];
  };
}

export interface OddsQuestion {
  /** One length of turn to work out. Without it: the shortest, the longest and round numbers between. */
  games?: number;
  /** Adds the stock that so many visitors need, at one turn each. */
  visitors?: number;
}

const ROUND_LENGTHS = [2, 3, 5, 10, 20, 50, 100];

export function oddsOf(rules: Rules, { games, visitors }: OddsQuestion = {}): Odds {
  const { minGames, maxGames } = rules.prize;
  const between = ROUND_LENGTHS.filter((length) => length > minGames && length < maxGames);
  const lengths = games ? [games] : [...new Set([minGames, ...between, maxGames])];
  const turns = lengths
    .map(turnOdds)
    .map((turn) => (visitors ? { ...turn, stock: stockNeeded(turn, visitors) } : turn));
  return { bandit: banditOdds(rules.bandit), classic: classicOdds(rules), prize: { ...gameOdds(), turns } };
}
