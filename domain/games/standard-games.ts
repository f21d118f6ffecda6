/** Every revision of the rules has settings for these games. One that joined the catalog later may be absent from it. */
const STANDARD_GAMES = ['bandit', 'classic', 'prize'] as const;
export type StandardGame = (typeof STANDARD_GAMES)[number];

export function isStandardGame(name: string): name is StandardGame {
  return STANDARD_GAMES.includes(name as StandardGame);
}
