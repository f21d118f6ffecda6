import type { PrizeOdds } from '../booth/odds.ts';
import { adoptHouse, type HouseDefinition } from '../house.ts';
import { type Rules, settingsOf, studioGamesIn } from '../rules/document.ts';
import { isLoss, lossWarning, type Summary } from './distribution.ts';
import type { OddsQuestion } from './game.ts';
import type { StudioGameName } from './names.ts';
import type { ChoiceOdds } from './studio/odds.ts';

/** The odds of each game that the rules have settings for. */
export type Odds = { bandit: Summary; classic: Summary; prize: PrizeOdds } & Record<StudioGameName, ChoiceOdds[]>;

interface OddsCache {
  get(key: string): Summary | undefined;
  set(key: string, odds: Summary): unknown;
}

/**
 * With a `house`, a studio's games have theirs too. `known` keeps the odds of bandit and classic, which depend on nothing
 * but their settings, for a caller who asks often.
 */
export function oddsOf(
  rules: Rules,
  question: OddsQuestion & { house?: HouseDefinition | undefined } = {},
  known?: OddsCache,
): Odds {
  const each = [...adoptHouse(question.house).games].flatMap(([name, game]) => {
    const settings = settingsOf(name, rules);
    if (!settings) return [];
    if (!known || !MONEY_GAMES.some((some) => some === name)) return [[name, game.odds(settings, question)]];
    const key = name + JSON.stringify(settings);
    const odds = known.get(key) ?? (game.odds(settings, question) as Summary);
    known.set(key, odds);
    return [[name, odds]];
  });
  return Object.fromEntries(each) as Odds;
}

const MONEY_GAMES = ['bandit', 'classic'] as const;

/** The odds of the built-in games for money that a house offers, by name. */
export function moneyOddsIn(odds: Odds, without: readonly string[] = []): [name: string, odds: Summary][] {
  return MONEY_GAMES.filter((name) => !without.includes(name)).map((name) => [name, odds[name]]);
}

export function studioOddsIn(odds: Odds): [name: StudioGameName, odds: ChoiceOdds[]][] {
  return studioGamesIn(odds).map((name) => [name, odds[name] ?? []]);
}

/** For a game that surely pays out more than it takes in, on its best choice. */
export function studioLossWarning(name: string, odds: ChoiceOdds[]): string | null {
  const [best] = odds.filter(isLoss).sort((a, b) => b.rtpPercent - a.rtpPercent);
  if (!best) return null;
  return lossWarning(best.choice === null ? name : `${name} with the choice ${JSON.stringify(best.choice)}`, best);
}
