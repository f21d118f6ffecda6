import type { Rules } from '../rules/document.ts';
import type { GAMES } from './catalog.ts';
import type { Summary } from './distribution.ts';
import type { OddsQuestion } from './game.ts';
import { type GameName, gameNamed, gamesIn } from './lookup.ts';
import type { StandardGame } from './standard-games.ts';

type EachGame = { [Name in GameName]: ReturnType<(typeof GAMES)[Name]['odds']> };

/** The odds of each game that the rules have settings for. */
export type Odds = Pick<EachGame, StandardGame> & Partial<EachGame>;

export interface OddsCache {
  get(key: string): Summary | undefined;
  set(key: string, odds: Summary): unknown;
}

/** `known` keeps the money games' odds, which depend on nothing but their settings, for a caller who asks often. */
export function oddsOf(rules: Rules, question: OddsQuestion = {}, known?: OddsCache): Odds {
  const each = gamesIn(rules).map(({ name, game, settings }) => {
    if (!known || game.purse === 'turn') return [name, game.odds(settings, question)];
    const key = name + JSON.stringify(settings);
    const odds = known.get(key) ?? (game.odds(settings, question) as Summary);
    known.set(key, odds);
    return [name, odds];
  });
  return Object.fromEntries(each) as Odds;
}

/** The odds of the games that are played for money, by name. */
export function moneyOddsIn(odds: Odds): [name: string, odds: Summary][] {
  return Object.entries(odds).filter((entry): entry is [string, Summary] => gameNamed(entry[0]).purse !== 'turn');
}
