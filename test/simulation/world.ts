// What one run's parts share: time, chance, the tables, the secret, and the record that is judged afterwards.
import { createHash } from 'node:crypto';
import { storageFrom } from '../../functions/store/tables.ts';
import { MemoryTable } from './memory-table.ts';
import { seededRandom } from './random.ts';
import { Scheduler } from './scheduler.ts';
import { weatherFor } from './weather.ts';

/** Shortly before midnight, so that the day changes in many runs. */
export const START_MS = Date.parse('2027-03-27T23:59:30.000Z');

export class World {
  scheduler = new Scheduler();
  counts = {};
  /** Every command and query, with each of its tries. */
  requests = [];
  checkpoints = [];
  /** Every write to the log, with the time that it landed. */
  writes = [];
  /** Every claim on a name that landed, and the try that sent it. */
  claims = [];
  errorLines = [];
  /** When each run of 64 hex digits was first seen outside the house. */
  firstShownMs = new Map();
  /** Which try drew each random value, and so whose a generated key is. */
  drawnBy = new Map();
  onCommit = (_item) => {};
  #digest = createHash('sha256');

  constructor(seed, trace) {
    this.trace = trace;
    this.random = seededRandom(seed);
    this.weather = weatherFor(this.random);
    /** Nearly everyone plays for prizes, and the table's stream stalls, so that bookings pile up. */
    this.isBoothRush = seed % 8 === 0;
    this.hasWildClocks = this.weather.clockSkewMs > 60_000;
    this.secret = { current: this.random.hex(32) };
    const listeners = {
      roster: (_, row) => {
        const { nowMs, current } = this.scheduler;
        if (row?.settled === false) this.claims.push({ id: row.id, by: current, landedMs: nowMs });
      },
      derived: (_, row) => row.id === 'marks' && this.count('marks saved'),
      log: (replaced, item) => {
        this.writes.push({ item, replaced, landedMs: this.scheduler.nowMs });
        this.onCommit(item);
      },
    };
    this.tables = storageFrom(
      (name, definition) =>
        new MemoryTable(name, definition, { nowMs: () => this.scheduler.nowMs, onChange: listeners[name] }),
    );
  }

  count(what) {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  /** Whether this fault strikes now. */
  strikes(fault) {
    if (!this.random.chance(this.weather[fault])) return false;
    this.count(`fault: ${fault}`);
    this.note(() => `fault ${fault}`);
    return true;
  }

  skewMs() {
    return this.random.int(-this.weather.clockSkewMs, this.weather.clockSkewMs);
  }

  /** Text that left the house, in an answer or a log line. */
  shown(text) {
    this.#digest.update(text);
    for (const digits of text.match(/[0-9a-f]{64,}/g) ?? []) {
      for (let start = 0; start + 64 <= digits.length; start++) {
        const value = digits.slice(start, start + 64);
        if (!this.firstShownMs.has(value)) this.firstShownMs.set(value, this.scheduler.nowMs);
      }
    }
  }

  note(describe) {
    const { nowMs, current } = this.scheduler;
    this.trace?.(`${nowMs.toFixed(3).padStart(12)} ms  ${(current?.label ?? '').padEnd(8)} ${describe()}`);
  }

  /** Of every answer and log line, in order. Two runs with the same digest went the same way. */
  digest() {
    return this.#digest.copy().digest('hex');
  }
}
