// One program that calls the API: it retries, double-clicks, gives up, and has a clock and habits of its own.
import { v7 as uuidV7 } from 'uuid';
import { isUnknown, MANAGER } from './gateway.ts';
import { START_MS } from './world.ts';

export class Client {
  #sent = [];

  constructor(world, gateway, floor) {
    const { random } = world;
    Object.assign(this, { world, gateway, floor, random });
    this.skewMs = world.skewMs();
    this.slot = random.int(1, gateway.size);
    this.stickiness = random.pick([0, 0.9, 1]);
    this.longestPauseMs = random.pick([2, 100, 5000]);
    this.keys = { uuidV7: random.pick([1, 10]), other: random.pick([0, 3]), none: random.pick([0, 3]) };
    this.receipts = { right: random.pick([0, 10]), stale: 1, junk: 0.5, none: random.pick([0.5, 20]) };
  }

  async act() {
    const { random, gateway } = this;
    await this.world.scheduler.sleep(random.spread(1, this.longestPauseMs));
    const earlier = random.pick(this.#sent);
    const deed = random.weighted({ command: 88, look: 5, repeat: earlier ? 6 : 0, misuseKey: earlier ? 1 : 0 });
    if (deed === 'repeat') return this.#see(earlier);
    if (deed === 'look') return this.#look();
    if (deed === 'misuseKey') return this.#misuseKey(earlier);

    const request = gateway.open(...this.floor.nextCommand(), this.#newKey());
    if (request.key === undefined) return this.#try(request);
    this.#sent.push(request);
    if (random.chance(0.1)) this.#try(request);
    return this.#see(request);
  }

  /** Sends a keyed command until its outcome is known, or patience runs out. */
  async #see(request) {
    for (let tries = this.random.pick([1, 3, 8, 8]); tries > 0; tries--) {
      if (!isUnknown(await this.#try(request))) return;
      await this.world.scheduler.sleep(this.random.spread(1, 2000));
    }
  }

  async #try(request) {
    const slot = this.random.chance(this.stickiness) ? this.slot : undefined;
    const answer = await this.gateway.send(request, { slot, lastReceipt: this.#lastReceipt(request.input.id) });
    if (!isUnknown(answer)) {
      this.floor.hear(answer.body);
      this.floor.hearRefusal(request.input, answer.body.code);
    }
    return answer;
  }

  async #look() {
    const id = this.random.pick([...this.floor.players.keys()]);
    const [name, input] = id && this.random.chance(0.6) ? ['getPlayer', { id }] : ['listPlayers', {}];
    await this.gateway.send(this.gateway.open(name, input, MANAGER), { slot: this.slot });
  }

  /** Another request under a key that was used on the same stream. */
  async #misuseKey({ name, input, caller, key }) {
    if (name === 'addWalkIn' || name === 'enrol') {
      await this.#see(this.gateway.open(name, { name: `Other ${this.random.hex(4)}` }, caller, key));
    } else if (input.id) {
      const grant = { id: input.id, amountCents: 1, reason: this.random.hex(4) };
      await this.#see(this.gateway.open('grantCredit', grant, MANAGER, key));
    }
  }

  #newKey() {
    const { random } = this;
    const kind = random.weighted(this.keys);
    if (kind !== 'uuidV7') return kind === 'other' ? `key-${random.hex(8)}` : undefined;
    const msecs = START_MS + this.skewMs + Math.floor(this.world.scheduler.nowMs);
    const key = uuidV7({ msecs, random: Buffer.from(random.hex(16), 'hex') });
    return random.chance(0.02) ? key.toUpperCase() : key;
  }

  #lastReceipt(id) {
    const { random } = this;
    const hashes = this.floor.players.get(id)?.hashes;
    const kind = hashes ? random.weighted(this.receipts) : 'none';
    this.world.count(`Last-Receipt: ${kind}`);
    if (kind === 'junk') return random.pick(['', 'null', random.hex(32)]);
    if (kind === 'stale') return hashes.at(-random.int(2, 4));
    return kind === 'right' ? hashes.at(-1) : undefined;
  }
}
