/** A player's money and spins. They need only the floor, and so can run without the rest of the house. */
import { hasRole } from '../../../api/access.ts';
import { playedAnswer } from '../../../api/answers/from-state.ts';
import type { playRoutes } from '../../../api/routes/play.ts';
import type { PlayerCommand } from '../../../domain/player/commands.ts';
import type { Player } from '../../../domain/player/state.ts';
import type { Floor } from '../../house/floor.ts';
import type { PlayerResult, TimedWish } from '../../house/players.ts';
import { answerFrom, type Call, type Operations } from './operation.ts';

export function played(id: string, command: Promise<PlayerResult>) {
  return answerFrom(command, ({ commit, state }) => playedAnswer(id, commit, state as Player));
}

export function send({ house, request }: Call<Floor>, id: string, command: PlayerCommand) {
  return played(id, house.players.send(id, request(), command));
}

export function sendByClock({ house, request }: Call<Floor>, id: string, wish: TimedWish) {
  return played(id, house.players.sendByClock(id, request(), wish));
}

export const playOperations: Operations<keyof typeof playRoutes, Floor> = {
  spin: ({ id, ...wish }, { house, request, acceptedSeed }) =>
    answerFrom(house.spins.play(id, request(), { ...wish, acceptedSeed }), ({ commit, state, byProduct }) =>
      playedAnswer(id, commit, state as Player, byProduct),
    ),
  async rotateSeed({ id, clientSeed }, { house, caller, request }) {
    // A manager may have just replaced a key that leaked, and must not be given one more seed from it.
    if (hasRole(caller, 'manager')) await house.keyring.load();
    return played(id, house.players.rotateSeed(id, request(), clientSeed));
  },
  claimBonus: ({ id }, call) => sendByClock(call, id, { type: 'ClaimBonus' }),
  addMoney: ({ id, ...fields }, call) => sendByClock(call, id, { type: 'AddMoney', ...fields }),
  changeBet: ({ id, ...fields }, call) => send(call, id, { type: 'ChangeBet', ...fields }),
  cashOut: ({ id }, call) => send(call, id, { type: 'CashOut' }),
  grantCredit: ({ id, ...fields }, call) => send(call, id, { type: 'GrantCredit', ...fields }),
  chargeCredit: ({ id, ...fields }, call) => send(call, id, { type: 'ChargeCredit', ...fields }),
};
