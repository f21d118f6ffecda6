import { counted } from '../../../domain/counted.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { dollars } from '../../../domain/money.ts';
import type { PlayerEvent } from '../../../domain/player/events.ts';
import { isForMoney, isSlotSpun, isStudioSpun, type Spun } from '../../../domain/player/spun.ts';
import { sum } from '../../../domain/sum.ts';
import { endOfWait } from '../parts/time.tsx';
import { buyName } from './slot-definitions.ts';

/** What a sentence needs that its event does not hold. */
interface EventContext {
  /** The account that made the commit. */
  actor?: string;
  /** The name that the commit's prize was won under. */
  prizeName?: string | undefined;
  /** Of the slot that was played, once it has been read. Until then the slot and its buy go by their ids. */
  definition?: SlotDefinition | undefined;
}

/** Null for neither. */
export const upOrDown = (cents: number) => (cents ? `${dollars(Math.abs(cents))} ${cents > 0 ? 'up' : 'down'}` : null);

/** A commit's events in words. Its spins, which come first, are told as one. */
export function commitSentences(events: PlayerEvent[], context: EventContext): string {
  const spins = events.filter((event) => event.type === 'Spun');
  const others = events.filter((event) => event.type !== 'Spun').map((event) => eventSentence(event, context));
  return [...(spins.length > 0 ? [spinsSentence(spins, context.definition)] : []), ...others].join(' ');
}

export function eventSentence(event: PlayerEvent, { actor, prizeName, definition }: EventContext): string {
  const by = actor ? ` by ${actor}` : '';
  switch (event.type) {
    case 'PlayerAdded':
      return `Joined with ${dollars(event.walletCents)} in the wallet.`;
    case 'MoneyAdded':
      return `Moved ${dollars(event.amountCents)} from the wallet to the machine.`;
    case 'BetChanged':
      return `Changed the bet to ${dollars(event.amountCents)}.`;
    case 'Spun':
      return spinsSentence([event], definition);
    case 'CashedOut':
      return `Cashed out ${dollars(event.amountCents)}, ${upOrDown(event.netCents) ?? 'breaking even'}.`;
    case 'TurnStarted':
      return `Started a turn of ${counted(event.games, 'game')} at the prize booth.`;
    case 'TurnFinished': {
      const { average, wins, flips } = event;
      const won = flips.length === 0 ? 'earned no coin flip' : `won ${wins} of ${counted(flips.length, 'coin flip')}`;
      return `Finished the turn with an average of ${average}, and ${won}.`;
    }
    case 'PrizeAwarded':
      return `Won a prize: ${prizeName ?? `number ${event.prize}`}.`;
    case 'PrizeRedeemed':
      return `Was handed ${event.instead ? `prize ${event.instead}${by}, in place of` : `a prize${by}:`} ${prizeName ?? `number ${event.prize}`}${event.note ? ` (“${event.note}”)` : ''}.`;
    case 'CreditGranted':
      return `Was granted ${dollars(event.amountCents)}${by} (“${event.reason}”).`;
    case 'CreditCharged':
      return `Was charged ${dollars(event.amountCents)}${by} (“${event.reason}”).`;
    case 'BonusClaimed':
      return `Claimed the daily bonus of ${dollars(event.amountCents)}.`;
    case 'LimitsSet': {
      const limit = (cents: number | null) => (cents === null ? 'no limit' : dollars(cents));
      return `Set limits: ${limit(event.maxStakeCents)} on a spin, ${limit(event.dailyStakeCents)} on a day's stakes, ${limit(event.dailyLossCents)} on a day's loss.`;
    }
    case 'LimitsZoneChanged':
      return `The daily limits now follow the house's new time zone, ${event.timeZone}.`;
    case 'BreakStarted':
      return `Took a break until ${endOfWait(event.until)}.`;
    case 'SuspensionChanged':
      return `${event.suspended ? 'Was suspended' : 'Had the suspension lifted'}${by} (“${event.reason}”).`;
    case 'ProfileErased':
      return `The profile was erased${by}.`;
    case 'TurnVoided':
      return `The open turn was voided${by} (“${event.reason}”).`;
    case 'SeedRotated':
      return 'The server seed was revealed, and the next one took its place.';
    case 'PlayerRemoved':
      return `Was removed from the roster${by}.`;
    case 'ClockCorrected':
      return `A manager corrected the history's clock, which had run ahead to ${event.from.slice(0, 10)} (“${event.reason}”).`;
    case 'SnapshotRepaired':
      return 'The house repaired its stored copy of this player from the events. No event changed.';
  }
}

function spinsSentence(spins: Spun[], definition: SlotDefinition | undefined): string {
  const total = (of: (spin: Spun) => number) => sum(spins.map(of));
  const several = (what: string) => (spins.length > 1 ? ` in ${counted(spins.length, what)}` : '');
  if (!spins.every(isForMoney))
    return `Scored ${total((spin) => (isForMoney(spin) ? 0 : spin.points))} points${several('game')} at the prize booth.`;

  const staked = sum(spins.map(({ stakeCents }) => stakeCents));
  const won = sum(spins.map(({ winCents }) => winCents));
  const freeSpins = total((spin) => (isSlotSpun(spin) ? spin.freeStops.length : 0));
  const play = spins.find(isStudioSpun);
  const game = `${definition?.name ?? spins[0]?.game}${several(play ? 'play' : spins.some(isSlotSpun) ? 'round' : 'spin')}`;
  const bonus = freeSpins > 0 ? `, with ${counted(freeSpins, 'free spin')}` : '';
  // The plays of one commit share their choice, and its rounds their buy.
  const details = inShort('Choice', play?.choice) + (spins.length === 1 ? inShort('Outcome', play?.outcome) : '');
  const buy = spins.find(isSlotSpun)?.buy;
  const bought = buy === undefined ? '' : `, buying “${buyName(definition, buy)}”,`;
  return `Staked ${dollars(staked)} on ${game}${bought} and ${won > 0 ? `won ${dollars(won)}` : 'lost'}${bonus}.${details}`;
}

/** A studio's value can be any JSON, and long. The commit under the sentence has all of it. */
function inShort(label: string, value: unknown): string {
  return value == null ? '' : ` ${label}: ${JSON.stringify(value).replace(/^(.{80}).{2,}/su, '$1…')}.`;
}
