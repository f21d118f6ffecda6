/** What each parameter and field of a request means, for OpenAPI. A route's own entry comes before the general one. */
import type { RouteName } from '../routes.ts';

const EVERYWHERE: Record<string, string> = {
  id: "A player's id, or `me` for the caller's own player.",
  stream: '`player-<id>`, `slot-<id>`, `prizes` or `rules`.',
  limit: 'The most items that one page may have. By default 100.',
  cursor: 'The `nextCursor` of the answer before. Leave it out to start.',
  name: 'What the player is called, for good. No two players on the roster share one.',
  profile: 'In place of `name`. It is kept outside the history, and the house makes up a name.',
  displayName: 'One line of 1 to 80 characters. It need not be unique.',
  ref: 'Your own reference, such as a badge number, in up to 80 characters.',
  instead:
    'Hands over this prize in place of the one that is owed. It can be the same number if that was renamed since the win.',
  maxStakeCents: 'The most that one spin may stake. Null is no limit. Left out, it stays as it was last set.',
  dailyStakeCents: 'The same for all that is staked in a day.',
  dailyLossCents: "The same for a day's stakes minus its wins.",
  days: 'How long the break lasts, in days of 24 hours. It never shortens one that is under way.',
  suspended: '`false` lifts the suspension.',
  prefix: 'Keeps the names that start with this, whatever their case.',
  search:
    'Keeps those whose name or display name has a word that starts with this, whatever its case and accents, or whose `ref` it is. `1042` and `B1042` both find `B-1042`.',
  account: "Only this account's player: its `sub` as the issuer gives it, or its subject as `GET /me` does.",
  removed: '`true` lists the removed players instead.',
  earlierKey:
    '`true` keeps those who hold a seed from a key that is no longer the `current` of the house secret. A page may then be empty and still have a `nextCursor`.',
  version: 'Shows the player as they were after this commit.',
  at: 'Shows the player as they were at this time, such as `2026-12-25T18:30:00Z`.',
  amountCents: 'The amount, in whole cents.',
  games: 'The number of games in a turn.',
  game: "A slot's id.",
  buy: 'For a slot: one of its `buys`, whose cost is then the stake.',
  coinCents: "For a slot: a coin's worth, from its `coinCents`. By default, the smallest.",
  count:
    'The most spins to play in this one commit. It stops early if the next would be refused, a turn ends, or the commit is full.',
  stopAtWinCents: 'Stops after a spin that wins at least this.',
  definition: "The slot's symbols, reels, lines and pay tables.",
  open: '`false` closes the slot to play.',
  stakeCents:
    "For a studio's game, the stake to play: by default, its smallest. For any other, the one that the player saw. If the real one differs, nothing is played: `stake_changed`.",
  choice: "For a studio's game that takes one: what the player chooses.",
  clientSeed: 'Your own part in every later draw. Without it, the one in use stays.',
  reason: 'Why, in up to 200 characters. It stays in the history.',
  note: 'A remark of up to 200 characters. It stays in the history.',
  prize: "The prize's number, from 1 for the smallest.",
  quantity: 'How many to add to the shelf. A negative number writes them off.',
  revision: 'An earlier revision. By default, the one in force.',
  visitors: 'Adds the stock that so many visitors need, at one turn each.',
  rules: 'The whole rules document, as `GET /games` gives it.',
  type: 'Keeps those with an event of one of these types, written with commas between.',
  actor: 'Keeps those that this account made.',
  start: '`now` skips all that the journal has so far. A `cursor` takes its place.',
  board: '`biggest-win` or `best-turn`.',
  day: "One day in the rules' time zone, such as `2026-12-25`. By default, all time.",
  view: "A view's name, as `GET /status` lists it.",
  generation:
    "The view's generation to leave behind, from `GET /status`. Send the same one until the view has caught up.",
  check: '`true` only reports, and changes nothing.',
  withCommits:
    "`true` adds each stream's first commits, as the first page of its own list. It saves a request for each short stream.",
  order: '`asc` for the oldest commit first, which is the default, or `desc`.',
  after: 'Keeps the commits after this version.',
  from: 'Keeps the commits from this time on, such as `2026-12-25T18:30:00Z`.',
  to: 'Keeps the commits up to this time, which is included.',
};

const ONE_TURN = 'The one length of turn to give the odds of. By default, several.';

const TURN_SEEN =
  "The player's version as you saw it. If the turn that was open then is over, nothing is done: `turn_changed`.";

const BY_ROUTE: { [Name in RouteName]?: Record<string, string> } = {
  getGames: { games: ONE_TURN },
  previewRules: { games: ONE_TURN },
  spin: {
    game: "A built-in game, the id of a published slot, or a studio's game.",
    version: `For the prize game. ${TURN_SEEN}`,
  },
  voidTurn: { version: TURN_SEEN },
  listStaffActions: {
    actor: "Keeps those that this account made, whatever its case. A person's name finds their devices.",
  },
  getViewRow: { id: "The row's id." },
  listSlots: { limit: 'The most slots that one page may have. By default, all.' },
  publishSlot: { revision: 'The revision that this replaces, or 0 for a new slot. Otherwise: `rules_changed`.' },
  getFeed: {
    after: 'Starts after the journal entry with this index. A `cursor` takes its place.',
    cursor:
      'The `cursor` of the answer before. It never expires, unless the house loses the commits that it has read: `cursor_invalid`. Leave it out to start from the first commit.',
  },
  listJournal: { after: 'Keeps the entries after this index.' },
  getConsistencyProof: {
    from: 'The number of entries in the older checkpoint.',
    to: 'The number of entries in the newer one.',
  },
  getDailyTotals: {
    from: "The first day, such as `2026-12-25`, in the rules' time zone. By default, the same as `to`.",
    to: 'The last day, which is included, at most 365 days after `from`. By default, today.',
  },
  publishRules: { revision: 'The revision that this replaces. If another is in force: `rules_changed`.' },
};

export function describeParameter(route: RouteName, name: string): string {
  const description = BY_ROUTE[route]?.[name] ?? EVERYWHERE[name];
  if (!description) throw new Error(`The parameter ${name} of ${route} has no description.`);
  return description;
}
