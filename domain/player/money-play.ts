/** The decisions that move money. */
import { type Decision, Refusal } from '../decision.ts';
import { BANDIT_ROWS } from '../games/bandit.ts';
import { CLASSIC_STAKE_CENTS } from '../games/classic.ts';
import { inRows, SYMBOLS } from '../games/reels.ts';
import { type MoneyGame, winCeilingCents, winsOf } from '../games/wins.ts';
import { dollars } from '../money.ts';
import type { Spin } from './commands.ts';
import type { PlayerEvent } from './events.ts';
import type { Player } from './state.ts';

const TOO_MUCH_MONEY = new Refusal(
  'limit_reached',
  `This could take the player's totals past ${dollars(Number.MAX_SAFE_INTEGER)}, the most that can be counted exactly.`,
);

export function addMoney(amountCents: number, player: Player): Decision<PlayerEvent> {
  if (amountCents > player.walletCents) {
    return new Refusal(
      'insufficient_funds',
      `You do not have ${dollars(amountCents)}: the wallet holds ${dollars(player.walletCents)}.`,
    );
  }
  return [{ type: 'MoneyAdded', amountCents }];
}

export function cashOut({ machineCents, addedCents }: Player): PlayerEvent {
  return { type: 'CashedOut', amountCents: machineCents, netCents: machineCents - addedCents };
}

export function grantCredit(amountCents: number, reason: string, player: Player): Decision<PlayerEvent> {
  return hasRoomFor(amountCents, player) ? [{ type: 'CreditGranted', amountCents, reason }] : TOO_MUCH_MONEY;
}

export function spinForMoney(game: MoneyGame, { revision, draw }: Spin, player: Player): Decision<PlayerEvent> {
  const { rules } = revision;
  if (!rules[game].open) return new Refusal('game_closed', `The house has closed ${game} for now.`);

  const { stakeCents, purse, purseCents, rows } =
    game === 'bandit'
      ? { stakeCents: player.betCents, purse: 'machine', purseCents: player.machineCents, rows: BANDIT_ROWS }
      : {
          stakeCents: CLASSIC_STAKE_CENTS,
          purse: 'wallet',
          purseCents: player.walletCents,
          rows: rules.classic.machines,
        };
  if (purseCents < stakeCents) {
    return new Refusal(
      'insufficient_funds',
      `The ${purse} holds too little: ${dollars(purseCents)}, and a spin costs ${dollars(stakeCents)}.`,
    );
  }
  // Judged before the draw: a refusal that depended on the outcome would give the outcome away.
  if (!hasRoomFor(winCeilingCents(game, stakeCents, rules), player)) return TOO_MUCH_MONEY;

  const reels = inRows(draw(player.nonce, SYMBOLS.length, rows * 3));
  const winCents = winsOf({ game, reels, stakeCents }, rules).reduce((sum, win) => sum + win.winCents, 0);
  return [{ type: 'Spun', game, rules: revision.revision, nonce: player.nonce, reels, stakeCents, winCents }];
}

/** All that a player ever received is either still held or was staked, so no other total exceeds this one. */
function hasRoomFor(gainCents: number, { walletCents, machineCents, bandit, classic }: Player): boolean {
  const everReceivedCents = walletCents + machineCents + bandit.stakedCents + classic.stakedCents;
  return gainCents <= Number.MAX_SAFE_INTEGER - everReceivedCents;
}
