/** The other commands of a player's stream: joining and leaving, the booth, and protection. */
import type { Input } from '../../../api/routes.ts';
import { accountPlayerId, walkInPlayerId } from '../../../domain/streams.ts';
import { isOwedUnderOldName } from '../../booth/prize-names.ts';
import type { CommandRequest } from '../../core/request.ts';
import { correctClock } from '../../house/correct-clock.ts';
import type { House } from '../../house/house.ts';
import type { Operations } from './operation.ts';
import { played, send, sendByClock } from './play.ts';

function add(house: House, id: string, { name = '', profile }: Input<'enrol'>, request: CommandRequest) {
  return played(id, profile ? house.profiles.addPlayer(id, profile, request) : house.roster.add(id, name, request));
}

export const playerCommandOperations = {
  enrol: (input, { house, caller, request }) => add(house, accountPlayerId(caller.subject), input, request()),
  addWalkIn(input, { house, caller, request }) {
    const addition = request();
    return add(house, walkInPlayerId(caller.subject, addition.key), input, addition);
  },
  eraseProfile: ({ id }, { house, request }) => played(id, house.profiles.erase(id, request())),
  removePlayer: ({ id }, { house, request }) => played(id, house.roster.remove(id, request())),
  correctClock: ({ id, reason }, { house, request }) => played(id, correctClock(house, id, request(), reason)),

  startTurn: ({ id, games }, call) => sendByClock(call, id, { type: 'StartTurn', games }),
  voidTurn: ({ id, reason, version }, { house, request }) =>
    played(id, house.players.voidTurn(id, request(), reason, version)),
  async redeemPrize({ id, ...fields }, call) {
    const isRenamed = fields.instead === fields.prize && (await isOwedUnderOldName(id, fields.prize, call.house));
    return send(call, id, { type: 'RedeemPrize', ...fields, isRenamed });
  },

  setLimits: ({ id, ...limits }, call) => sendByClock(call, id, { type: 'SetLimits', ...limits }),
  startBreak: ({ id, days }, call) => sendByClock(call, id, { type: 'StartBreak', days }),
  changeSuspension: ({ id, ...fields }, call) => send(call, id, { type: 'ChangeSuspension', ...fields }),
} satisfies Partial<Operations>;
