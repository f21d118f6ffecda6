/** How much each part does. The full scale is the one that the targets name. */
const full = {
  spinRounds: 9,
  /** A wrong guess is rare when instances are picked at random, so it takes many spins to count them. */
  streamsCountedAtRandom: 15,
  growthRounds: 15,
  longStreamCommits: 100_000,
  manyPlayers: 20_000,
  castoreEvents: 10_000,
  coldStarts: 21,
  verifyRounds: 3,
  verifiedCommits: 1_000_000,
  servedSpins: 100_000,
  oddsRuns: 3,
  oddsMargin: 0.1,
  /** At a command each in 3 seconds, they send the 2,500 a second that the throttle allows at most. */
  journalPlayers: 7500,
  billedMinutes: 4,
  prizeSeconds: 25,
};

export type Scale = typeof full;

const quick: Scale = {
  spinRounds: 3,
  streamsCountedAtRandom: 2,
  growthRounds: 5,
  longStreamCommits: 5000,
  manyPlayers: 1000,
  castoreEvents: 500,
  coldStarts: 5,
  verifyRounds: 1,
  verifiedCommits: 40_000,
  servedSpins: 3200,
  oddsRuns: 1,
  oddsMargin: 0.3,
  journalPlayers: 750,
  billedMinutes: 1,
  prizeSeconds: 8,
};

export const SCALES = { full, quick };
