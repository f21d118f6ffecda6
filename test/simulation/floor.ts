// What the people on the floor want next. Few players and few names, so that they get in each other's way.

import { REVISION_0 } from '../../domain/rules/document.ts';
import { accountPlayerId } from '../../domain/streams.ts';
import { HARBOUR, ORCHARD } from '../support/slots.ts';
import { DICE } from '../support/studio.ts';
import { MANAGER } from './gateway.ts';

/** The spellings in a row are the same name. */
export const NAMES = [['Ann', 'ANN', 'ann'], ["O'Hara", 'o’hara'], ['Zoë', 'ZOË'], ['Straße', 'STRASSE'], ['美咲']];

export const SLOT = 'harbour';

/** Each has the same buy. */
const DEFINITIONS = [...[6, 12].map((costCoins) => ({ ...HARBOUR, costCoins, buys: ORCHARD.buys })), ORCHARD, ORCHARD];

const ATTENDANT = { subject: 'abe', roles: ['attendant'] };

export class Floor {
  /** By id: the newest view that anyone has had, each receipt's hash, and the prizes won. */
  players = new Map();
  #accounts = new Map();
  #accountsGone = 0;
  #revision = 0;
  #slotRevision = 0;

  constructor({ random, isBoothRush }) {
    this.random = random;
    this.names = NAMES.slice(0, random.int(1, NAMES.length));
    const churn = random.pick([1, 1, 3, 30]);
    this.weights = {
      play: 60,
      turn: isBoothRush ? 400 : random.pick([3, 15, 40]),
      money: 15,
      add: 3 * churn,
      remove: churn,
      redeem: 5,
      care: random.pick([0.5, 6]),
      house: random.pick([2, 7]),
    };
  }

  /** A route's name, its input and its caller. */
  nextCommand() {
    const { random } = this;
    const known = [...this.players.values()];
    const living = known.filter(({ view }) => !view.removed);
    const wish = living.length === 0 ? 'add' : random.weighted(this.weights);
    if (wish === 'add') return this.#addition();
    if (wish === 'house') return [...this.#houseCommand(), MANAGER];

    const { view, prizes } = random.pick(random.chance(0.03) ? known : random.chance(0.5) ? [living[0]] : living);
    const { id } = view;
    if (random.chance(0.015)) return ['correctClock', { id, reason: 'Skew' }, MANAGER];
    if (wish === 'remove') return ['removePlayer', { id }, MANAGER];
    if (wish === 'redeem' && prizes.length > 0) {
      const prize = random.pick(prizes);
      return ['redeemPrize', { id, prize, ...(random.chance(0.3) && { instead: (prize % 6) + 1 }) }, ATTENDANT];
    }
    if (wish === 'care') return this.#careCommand(view);
    if (view.walletCents < 100 && random.chance(0.3)) {
      return ['grantCredit', { id, amountCents: random.pick([100, 500, 5000]), reason: 'Skint' }, MANAGER];
    }
    const [name, fields] = wish === 'money' ? this.#moneyCommand(view) : this.#play(view, wish === 'turn');
    return [name, { id, ...fields }, this.#accounts.get(id) ?? ATTENDANT];
  }

  hear({ player, receipt, events, revision }) {
    if (receipt?.stream === `slot-${SLOT}`) this.#slotRevision = Math.max(this.#slotRevision, revision);
    else if (revision > this.#revision) this.#revision = revision;
    if (!player) return;
    const known = this.players.get(player.id) ?? { view: player, hashes: [], prizes: [] };
    this.players.set(player.id, known);
    if (player.version >= known.view.version) {
      known.view = player;
      known.hashes.push(receipt.hash);
    }
    for (const event of events) if (event.type === 'PrizeAwarded') known.prizes.push(event.prize);
  }

  /** A refusal tells what an answer that was lost would have told. */
  hearRefusal({ id, game }, code) {
    if (code === 'rules_changed' && game) this.#slotRevision = this.random.int(0, this.#slotRevision + 2);
    else if (code === 'rules_changed') this.#revision = this.random.int(0, this.#revision + 2);
    const known = this.players.get(id);
    if (code === 'player_removed' && known) known.view = { ...known.view, removed: true };
    if (!id && (code === 'player_removed' || code === 'already_enrolled')) this.#accountsGone++;
  }

  #addition() {
    const { random } = this;
    // Names of players whose addition nobody heard of stay taken, so there must be others.
    const name = random.chance(0.85) ? random.pick(random.pick(this.names)) : `Guest ${random.int(1, 999)}`;
    const who = random.chance(0.15) ? { profile: { displayName: name } } : { name };
    if (random.chance(0.5)) return ['addWalkIn', who, ATTENDANT];
    const account = { subject: `account-${this.#accountsGone + random.int(0, 1)}`, roles: [] };
    this.#accounts.set(accountPlayerId(account.subject), account);
    return ['enrol', who, account];
  }

  #play({ turn, version, machineCents, betCents }, wantsTurn) {
    const { random } = this;
    const many = random.chance(0.15) && {
      count: random.pick([2, 5, 100]),
      ...(random.chance(0.3) && { stopAtWinCents: 300 }),
    };
    if (random.chance(turn ? 0.6 : 0.02))
      return ['spin', { game: 'prize', ...(turn && version % 2 === 0 && { version }), ...many }];
    if (wantsTurn) return ['startTurn', { games: random.pick([1, 1, 2, 3]) }];
    if (random.chance(this.#slotRevision > 0 ? 0.4 : 0.01))
      return [
        'spin',
        { game: SLOT, coinCents: random.pick([1, 25]), ...(random.chance(0.3) && { buy: 'bonus' }), ...many },
      ];
    if (random.chance(this.#revision > 0 ? 0.3 : 0.01))
      return ['spin', { game: DICE, stakeCents: random.pick([10, 100]), choice: { face: random.int(1, 6) }, ...many }];
    if (random.chance(machineCents >= betCents ? 0.3 : 0.9)) return ['spin', { game: 'classic', ...many }];
    return ['spin', { game: 'bandit', ...(random.chance(0.5) && { stakeCents: betCents }), ...many }];
  }

  /** Often all that there is, so that a command applied twice, or decided again, would be refused. */
  #moneyCommand({ walletCents, machineCents }) {
    const { random } = this;
    const upTo = (cents) => Math.min(Math.max(1, random.pick([cents, random.int(1, cents), 100])), 1_000_000);
    const name = random.weighted({ addMoney: 5, changeBet: 2, cashOut: 2, rotateSeed: 1.5 });
    if (name === 'addMoney') return [name, { amountCents: upTo(walletCents) }];
    if (name === 'changeBet') return [name, { amountCents: upTo(machineCents) }];
    return [name, name === 'rotateSeed' && random.chance(0.5) ? { clientSeed: random.hex(4) } : {}];
  }

  /** What a player's holder or the staff do besides play. */
  #careCommand({ id, turn, version, walletCents }) {
    const { random } = this;
    const holder = this.#accounts.get(id) ?? ATTENDANT;
    const limit = () => random.pick([null, null, 150, 600, 3000]);
    const commands = {
      claimBonus: [4, {}, holder],
      chargeCredit: [
        4,
        { amountCents: random.pick([50, Math.min(Math.max(1, walletCents), 1_000_000)]), reason: 'A hat' },
        MANAGER,
      ],
      setLimits: [4, { maxStakeCents: limit(), dailyStakeCents: limit(), dailyLossCents: limit() }, holder],
      changeSuspension: [2, { suspended: random.chance(0.3), reason: 'Rude' }, MANAGER],
      startBreak: [0.5, { days: 1 }, holder],
      voidTurn: [turn ? 8 : 2, { reason: 'Left', ...(turn && { version }) }, ATTENDANT],
      eraseProfile: [1, {}, MANAGER],
    };
    const name = random.weighted(
      Object.fromEntries(Object.entries(commands).map(([name, [weight]]) => [name, weight])),
    );
    const [, fields, caller] = commands[name];
    return [name, { id, ...fields }, caller];
  }

  #houseCommand() {
    const { random } = this;
    const name = random.weighted({ restock: 2, resetPrizeTotals: 2, publishRules: 2, publishSlot: 4 });
    if (name === 'publishSlot') {
      const definition = random.pick(DEFINITIONS);
      return [name, { game: SLOT, revision: this.#slotRevision, open: random.chance(0.9), definition }];
    }
    if (name === 'restock') return [name, { prize: random.int(1, 6), quantity: random.pick([-1, 1, 20]) }];
    if (name === 'resetPrizeTotals') return [name, {}];
    const { bandit, classic, prize } = REVISION_0.rules;
    const rules = {
      startingCents: random.pick([100, 300, 10_000]),
      ...(random.chance(0.6) && { dailyBonusCents: 250 }),
      bandit: { ...bandit, open: random.chance(0.9), ...random.pick([{}, { pairPays: 0, triplePays: 6 }]) },
      ...(random.chance(0.9) && { [DICE]: { open: true, pays: random.pick([5, 6]) } }),
      classic: { ...classic, machines: random.pick([1, 3]) },
      prize: {
        ...prize,
        maxGames: random.pick([2, 3]),
        turnsPerDay: random.pick([null, null, 3]),
        ...(random.chance(0.3) && { winsNeeded: [1, null, 2, 3, null, 5] }),
        timeZone: random.pick(['UTC', 'Asia/Tokyo']),
      },
    };
    return [name, { revision: this.#revision, rules }];
  }
}
