/** The decisions that move money without a spin. */

import { dayOf, startOfNextDay } from '../calendar.ts';
import { dollars } from '../money.ts';
import { type Decision, Refusal, type RefusedAmounts } from '../refusals.ts';
import { houseTimeZone } from '../rules/document.ts';
import type { ClaimBonus } from './commands.ts';
import type { PlayerEvent } from './events.ts';
import type { Player } from './state.ts';
import { moneyTotalsOf } from './totals.ts';

export const TOO_MUCH_MONEY = new Refusal(
  'limit_reached',
  `This could take the player's totals past ${dollars(Number.MAX_SAFE_INTEGER)}, the most that can be counted exactly.`,
);

const tooLittle = (detail: string, amounts: RefusedAmounts) =>
  new Refusal('insufficient_funds', detail, undefined, amounts);

/** Null if the purse holds the stake. */
export function refuseUnfunded(
  stakeCents: number,
  purse: 'wallet' | 'machine',
  player: Pick<Player, 'walletCents' | 'machineCents'>,
): Refusal | null {
  const balanceCents = purse === 'wallet' ? player.walletCents : player.machineCents;
  if (stakeCents <= balanceCents) return null;
  const detail = `The ${purse} holds too little: ${dollars(balanceCents)}, and the stake is ${dollars(stakeCents)}.`;
  return tooLittle(detail, { amountCents: stakeCents, purse, balanceCents });
}

export function addMoney(amountCents: number, { walletCents }: Player): Decision<PlayerEvent> {
  if (amountCents <= walletCents) return [{ type: 'MoneyAdded', amountCents }];
  const detail = `You do not have ${dollars(amountCents)}: the wallet holds ${dollars(walletCents)}.`;
  return tooLittle(detail, { amountCents, purse: 'wallet', balanceCents: walletCents });
}

export function cashOut({ machineCents, addedCents }: Player): PlayerEvent {
  return { type: 'CashedOut', amountCents: machineCents, netCents: machineCents - addedCents };
}

export function grantCredit(amountCents: number, reason: string, player: Player): Decision<PlayerEvent> {
  return hasRoomFor(amountCents, player) ? [{ type: 'CreditGranted', amountCents, reason }] : TOO_MUCH_MONEY;
}

export function chargeCredit(
  amountCents: number,
  reason: string,
  { name, walletCents }: Player,
): Decision<PlayerEvent> {
  if (amountCents <= walletCents) return [{ type: 'CreditCharged', amountCents, reason }];
  const detail = `${name}'s wallet holds ${dollars(walletCents)}, which is less than ${dollars(amountCents)}.`;
  return tooLittle(detail, { amountCents, purse: 'wallet', balanceCents: walletCents });
}

export function claimBonus({ revision: { revision, rules }, at }: ClaimBonus, player: Player): Decision<PlayerEvent> {
  const amountCents = rules.dailyBonusCents;
  if (!amountCents) return new Refusal('game_closed', 'The house gives no daily bonus.');
  const timeZone = houseTimeZone(rules);
  const today = dayOf(at, timeZone);
  if (player.lastBonusAt && dayOf(player.lastBonusAt, timeZone) === today) {
    const detail = `${player.name} has had today's bonus. The next day starts at midnight, ${timeZone} time.`;
    return new Refusal('daily_limit_reached', detail, startOfNextDay(today, timeZone));
  }
  return hasRoomFor(amountCents, player) ? [{ type: 'BonusClaimed', amountCents, rules: revision }] : TOO_MUCH_MONEY;
}

/** All that a player ever received is still held, or was staked or charged, so no other total exceeds that sum. */
export function hasRoomFor(gainCents: number, player: Player): boolean {
  let receivedCents = player.walletCents + player.machineCents + (player.chargedCents ?? 0);
  for (const { stakedCents } of Object.values(moneyTotalsOf(player))) receivedCents += stakedCents;
  return gainCents <= Number.MAX_SAFE_INTEGER - receivedCents;
}
