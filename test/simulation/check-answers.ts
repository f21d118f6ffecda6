// Sets every answer that was given beside what the log holds.
import { isDeepStrictEqual } from 'node:util';
import { playerAnswer } from '../../api/answers/from-state.ts';
import { routes } from '../../api/routes.ts';
import { foldName } from '../../domain/names.ts';
import { madeUpName } from '../../domain/profiles.ts';
import {
  accountPlayerId,
  playerIdOf,
  playerStream,
  RESTORE_ACTOR,
  RULES_STREAM,
  slotIdOf,
  slotStream,
} from '../../domain/streams.ts';
import { isUnknown } from './gateway.ts';
import { overlaps, placeOf } from './history.ts';

const RULES_IN_FORCE_MS = 5000;

/** The event by which a commit is known to be a command's. It repeats the command's fields. */
const EVENT_OF = {
  enrol: 'PlayerAdded',
  addWalkIn: 'PlayerAdded',
  removePlayer: 'PlayerRemoved',
  addMoney: 'MoneyAdded',
  changeBet: 'BetChanged',
  startTurn: 'TurnStarted',
  spin: 'Spun',
  cashOut: 'CashedOut',
  rotateSeed: 'SeedRotated',
  grantCredit: 'CreditGranted',
  redeemPrize: 'PrizeRedeemed',
  resetPrizeTotals: 'PrizeTotalsReset',
  restock: 'PrizesRestocked',
  publishRules: 'RulesPublished',
  publishSlot: 'SlotPublished',
  correctClock: 'ClockCorrected',
  claimBonus: 'BonusClaimed',
  chargeCredit: 'CreditCharged',
  setLimits: 'LimitsSet',
  startBreak: 'BreakStarted',
  changeSuspension: 'SuspensionChanged',
  voidTurn: 'TurnVoided',
  eraseProfile: 'ProfileErased',
};

/** What must have been true of the player, at some moment of the try, for each refusal. */
const GROUNDS = {
  player_removed: (player) => player.removed,
  already_enrolled: (player) => !player.removed,
  turn_in_progress: (player) => player.turn !== null,
  no_turn_in_progress: (player) => player.turn === null,
  nothing_to_redeem: (player, { prize }) => player.redeemed[prize - 1] === player.awarded[prize - 1],
  insufficient_funds: (
    player,
    { game, coinCents, buy, amountCents = coinCents ? (buy ? 40 : 12) * coinCents : 100 },
  ) => (game === 'bandit' ? player.machineCents < player.betCents : player.walletCents < amountCents),
  stake_changed: (player, { stakeCents }) => player.betCents !== stakeCents,
  suspended: (player) => player.suspended,
  not_found: (player) => player.profileErased,
  // These turn on the rules and the clock as well, which an instance may see differently for a while.
  nothing_to_correct: () => true,
  game_closed: (player) => !player.removed,
  turn_length_not_allowed: (player) => player.turn === null,
  daily_limit_reached: (player, { games }) => (games ? player.lastTurnStarted !== null : 'lastBonusAt' in player),
  play_limit_reached: (player) => 'limits' in player,
  on_break: (player) => 'breakUntil' in player,
};

export function checkAnswers(world, history, broken) {
  const commands = world.requests.filter(({ name }) => routes[name].command);
  const stepOf = stepsByCommand(world, commands, history, broken);
  for (const command of commands) {
    const own = stepOf.get(command);
    const answered = command.tries.filter((attempt) => !isUnknown(attempt));
    const accepted = answered.filter(({ status }) => status < 300);
    for (const attempt of answered) {
      if (attempt.status < 300) checkAccepted(attempt, accepted, own, broken);
      else if (!isJustified(attempt, own, history, world))
        broken('refusals', `${attempt.label} had no ground: ${attempt.text}`);
    }
    if (own && accepted.length === 0 && answered.length === command.tries.length) {
      // A stated limit: the claim on a name was held up in the network until the name was free again.
      const isLate = ({ by, landedMs }) =>
        answered.includes(by) && by.body.code === 'name_taken' && landedMs > by.endedMs;
      if (world.claims.some(isLate)) world.count('stated limit: a refused addition landed by its late claim');
      else broken('refusals', `#${command.number} was only ever refused, and is in the log at ${placeOf(own)}.`);
    }
    if (own) checkRulesInForce(command, own, history, broken);
    if (own && turnEndsSince(command.input, history).some(({ commit }) => commit.version < own.commit.version))
      broken('seen turns', `#${command.number} is at ${placeOf(own)}, after the end of the turn that it was for.`);
  }
  for (const { name, input, tries } of world.requests) {
    for (const attempt of name === 'getPlayer' ? tries.filter((attempt) => !isUnknown(attempt)) : []) {
      const step = history.of(playerStream(input.id))[attempt.body.version - 1];
      if (!step || !overlaps(step, attempt) || !isDeepStrictEqual(attempt.body, playerAnswer(input.id, step.state))) {
        broken('fresh reads', `${attempt.label} shows a player who was not so at the time: ${attempt.text}`);
      }
    }
  }
}

/** Every commit is some command's, and no command or key has two. */
function stepsByCommand({ drawnBy, hasWildClocks }, commands, history, broken) {
  const byKey = new Map();
  for (const command of commands) byKey.set(command.key, [...(byKey.get(command.key) ?? []), command]);
  const [stepOf, stepOfKey] = [new Map(), new Map()];
  // Before it corrects a player's clock, the house takes back a looser limit that came into force too early.
  const isTightening = ({ actor, events }) =>
    hasWildClocks && actor === RESTORE_ACTOR && events[0].type === 'LimitsSet';
  for (const step of history.steps.filter(({ commit }) => commit.actor !== 'projector' && !isTightening(commit))) {
    const { key } = step.commit;
    const senders = key === null ? [drawnBy.get(step.requestKey.slice(2))?.request] : (byKey.get(key) ?? []);
    const command = senders.find((sender) => sender && isCommitOf(sender, step.commit));
    const twin = stepOfKey.get(key ?? command);
    if (!command) broken('at most once', `Nobody asked for ${placeOf(step)}.`);
    else if (twin) broken('at most once', `#${command.number} is at ${placeOf(twin)} and at ${placeOf(step)}.`);
    else stepOf.set(command, step);
    stepOfKey.set(key ?? command, step);
  }
  return stepOf;
}

function isCommitOf({ name, caller, input }, { stream, actor, events }) {
  const { id, revision, version, days, profile, count = 1, stopAtWinCents = Infinity, ...fields } = input;
  const own = events.filter(({ type }) => type === EVENT_OF[name]);
  const event = own[0] && { game: slotIdOf(stream), ...own[0] };
  return (
    event !== undefined &&
    own.length <= count &&
    !own.slice(0, -1).some(({ winCents }) => winCents >= stopAtWinCents) &&
    actor === caller.subject &&
    (!profile || [0, 1, 2].some((attempt) => event.name === madeUpName(playerIdOf(stream), attempt))) &&
    (id === undefined || stream === playerStream(id)) &&
    (revision === undefined || event.revision === revision + 1) &&
    Object.entries(fields).every(([field, value]) => isDeepStrictEqual(event[field], value))
  );
}

function checkAccepted(attempt, accepted, own, broken) {
  const { label, text, body, endedMs } = attempt;
  if (own?.commit.hash !== body.receipt.hash || own.landedMs > endedMs) {
    return broken('nothing lost', `${label} was acknowledged with a receipt that is not its commit's: ${text}`);
  }
  if (text !== accepted[0].text) broken('replays', `${label} and ${accepted[0].label} had different answers.`);
  if (!attempt.isReplay && accepted.some((other) => other !== attempt && !other.isReplay)) {
    broken('replays', `${label} is not the only answer that claims to be the first.`);
  }
  const id = playerIdOf(own.commit.stream);
  const expected = [own.commit.events, id ? playerAnswer(id, own.state) : undefined];
  if (attempt === accepted[0] && !isDeepStrictEqual([body.events, body.player], expected)) {
    broken('nothing lost', `${label} was told something other than ${placeOf(own)} holds: ${text}`);
  }
}

/** For a command that names the version at which its sender saw a turn open. */
function turnEndsSince({ id, version }, history) {
  return version
    ? history
        .of(playerStream(id))
        .slice(version)
        .filter(({ state }) => state.turn === null)
    : [];
}

/** A refusal must fit a state that was current during the try, and that the command was not yet part of. */
function isJustified(attempt, own, history, { hasWildClocks }) {
  const { name, input, caller, key } = attempt.request;
  const { code } = attempt.body;
  if (own && own.landedMs < attempt.startedMs) return false;
  if (code === 'clock_wrong') return hasWildClocks;
  if (code === 'idempotency_key_reused') return history.steps.some((step) => step !== own && step.commit.key === key);
  if (code === 'rules_changed') {
    const steps = history.of(input.game ? slotStream(input.game) : RULES_STREAM);
    const wasUnpublished = (steps[0]?.landedMs ?? Infinity) >= attempt.startedMs;
    const isOther = (step) => step !== own && overlaps(step, attempt) && step.state.revision !== input.revision;
    return (wasUnpublished && input.revision !== 0) || steps.some(isOther);
  }
  if (code === 'invalid_request') return !(history.of(slotStream(input.game))[0]?.landedMs < attempt.startedMs);
  if (code === 'turn_changed')
    return turnEndsSince(input, history).some((step) => step !== own && step.landedMs <= attempt.endedMs);
  if (code === 'name_taken') {
    const bearsName = ({ state }) => !state.removed && foldName(state.name) === foldName(input.name);
    return history.players.some(
      (steps) => steps[0] !== own && steps.some((step) => overlaps(step, attempt) && bearsName(step)),
    );
  }
  const stream = playerStream(name === 'enrol' ? accountPlayerId(caller.subject) : input.id);
  const before = history.of(stream).slice(0, own && own.commit.version - 1);
  return before.some((step) => overlaps(step, attempt) && GROUNDS[code]?.(step.state, input));
}

function checkRulesInForce({ number, tries }, { commit }, history, broken) {
  const [event] = commit.events;
  if (typeof event.rules !== 'number' || event.game === 'prize') return;
  const sentMs = Math.min(...tries.map(({ startedMs }) => startedMs));
  const expectInForce = (stream, revision) => {
    const inForce = history.of(stream).filter(({ landedMs }) => landedMs + RULES_IN_FORCE_MS < sentMs).length;
    if (revision < inForce)
      broken('rules in force', `#${number} ran under revision ${revision} of ${stream}, not ${inForce}.`);
  };
  expectInForce(RULES_STREAM, event.rules);
  if (event.stops) expectInForce(slotStream(event.game), event.revision);
}
