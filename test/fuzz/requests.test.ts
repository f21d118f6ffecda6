import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { KEY_HEADER, LAST_RECEIPT_HEADER, REPLAYED_HEADER } from '../../api/headers.ts';
import { routeList } from '../../api/routes.ts';
import { verify } from '../../domain/audit/verify.ts';
import { foldName } from '../../domain/names.ts';
import { REVISION_0 } from '../../domain/rules/document.ts';
import { fileOf } from '../support/house.ts';
import { HARBOUR, publishSlot } from '../support/slots.ts';
import { fuzzedHouse } from './fuzzed-house.ts';
import { awkwardText, damaged, mutated, runs } from './mutations.ts';

const { rules } = REVISION_0;
const at = '2027-01-01T00:00:00Z';

/** A sound input for each route that takes one. */
const INPUTS = {
  enrol: { name: 'Ann' },
  addWalkIn: { profile: { displayName: 'Bob', ref: '7' } },
  listPlayers: { prefix: 'a', search: 'a', removed: false, limit: 5 },
  getPlayer: { version: 1, at },
  listTurns: { limit: 5 },
  addMoney: { amountCents: 100 },
  changeBet: { amountCents: 100 },
  startTurn: { games: 1 },
  spin: { game: 'harbour', coinCents: 1, count: 2, stopAtWinCents: 5, stakeCents: 12 },
  correctClock: { reason: 'Ahead' },
  rotateSeed: { clientSeed: 'mine' },
  grantCredit: { amountCents: 100, reason: 'A gift' },
  redeemPrize: { prize: 1, instead: 2, note: 'At the desk' },
  chargeCredit: { amountCents: 1, reason: 'A hat' },
  setProfile: { displayName: 'Müller, Anna', ref: 'B-7' },
  setLimits: { maxStakeCents: 5000, dailyStakeCents: null, dailyLossCents: 100_000 },
  startBreak: { days: 1 },
  changeSuspension: { suspended: false, reason: 'Sorry' },
  voidTurn: { reason: 'Left' },
  listOpenTurns: { limit: 5 },
  listErasures: { limit: 5 },
  listOwedPrizes: { limit: 5 },
  restock: { prize: 1, quantity: 5 },
  getGames: { revision: 0, games: 3, visitors: 100 },
  previewRules: { rules, games: 3, visitors: 100 },
  publishRules: { revision: 0, rules },
  reconcile: { cursor: null },
  rebuild: { check: true, cursor: null },
  listSlots: { limit: 5 },
  getSlot: { revision: 1 },
  previewSlot: { definition: HARBOUR },
  publishSlot: { revision: 1, open: true, definition: HARBOUR },
  getFeed: { start: 'now', type: 'Spun,CashedOut', actor: 'mia', limit: 5 },
  getConsistencyProof: { from: 0, to: 0 },
  listJournal: { after: 0, limit: 5 },
  getDailyTotals: { from: '2026-12-01', to: '2026-12-25' },
  getLeaderboard: { day: '2026-12-25' },
  listStaffActions: { type: 'CreditGranted', actor: 'mia', limit: 5 },
  listViewRows: { limit: 5 },
  rebuildView: { generation: 0 },
  listStreams: { withCommits: true, limit: 5 },
  listCommits: { order: 'desc', after: 0, from: '2020-01-01T00:00:00Z', to: at, limit: 5 },
};

let house;
let place;

beforeAll(async () => {
  house = await fuzzedHouse();
  const { id, stream } = (await house.manager.addWalkIn({ name: 'Target' })).player;
  await publishSlot(house);
  place = { id, stream, game: 'harbour', board: 'best-turn', view: 'best-turn' };
});
afterAll(() => house.stop());

const placeFor = ({ path }) => Object.fromEntries(Object.entries(place).filter(([name]) => path.includes(`{${name}}`)));

test.each(routeList.filter(([, route]) => route.input))('%s answers any input without a fault', async (name, route) => {
  expect(INPUTS).toHaveProperty(name);
  const sent = (value) =>
    route.method === 'GET'
      ? house.ask(name, { ...asQuery(value), id: undefined, stream: undefined, ...placeFor(route) })
      : house.ask(name, placeFor(route), { body: JSON.stringify(value) });
  await fc.assert(
    fc.asyncProperty(mutated(INPUTS[name]), async (value) => {
      const commits = house.items.length;
      const { status } = await sent(value);
      if (status >= 400) expect(house.items.length).toBe(commits);
    }),
    runs('rules' in INPUTS[name] || 'definition' in INPUTS[name] ? 300 : 80),
  );
});

/** The value, with `part` in place of each thing in it in turn. The first item stands for a whole list. */
function withEachReplaced(value, part) {
  if (typeof value !== 'object' || value === null) return [part];
  if (Array.isArray(value)) return [part, ...withEachReplaced(value[0], part).map((item) => value.with(0, item))];
  const inside = ([key, field]) => withEachReplaced(field, part).map((other) => ({ ...value, [key]: other }));
  return [part, ...Object.entries(value).flatMap(inside)];
}

/** Each takes up to about `bytes` as JSON. */
function bulkyValues(bytes) {
  const table = (value) => Object.fromEntries(Array.from({ length: bytes / 20 }, (_, at) => [at, value]));
  const longKey = '\u0001'.repeat(bytes / 12);
  const few = Object.fromEntries([...'abcdefghijklmnopqrstuvwxyz'].map((key) => [key + longKey.slice(0, 40), 1]));
  return [
    'k'.repeat(bytes),
    Array(bytes / 2).fill(0),
    table(-1),
    ...[table(-1), table(1), few, { pays: few }].map((value) => ({ [longKey]: value })),
  ];
}

test.each(routeList.filter(([, route]) => route.input))('%s refuses bulk in few words', async (name, route) => {
  const bulk = bulkyValues(route.maxBodyBytes ? 120_000 : 12_000);
  const statuses = new Set();
  for (const value of bulk.flatMap((part) => withEachReplaced(INPUTS[name], part))) {
    // Each issue costs memory and time, whether or not the answer names it.
    expect(route.input.safeParse(value).error?.issues.length).toBeLessThan(40);
    const { status, text } = await (route.method === 'GET'
      ? house.ask(name, { ...(value.length ? { value } : asQuery(value)), ...placeFor(route) })
      : house.ask(name, placeFor(route), { body: JSON.stringify(value) }));
    statuses.add(status);
    expect(Buffer.byteLength(text)).toBeLessThan(20_000);
    expect(JSON.stringify(house.logs.at(-1)).length).toBeLessThan(500);
  }
  expect(statuses).toContain(400);
});

test.each(routeList.filter(([, { path }]) => path.includes('{')))(
  '%s does not repeat a long path',
  async (name, route) => {
    const long = Object.fromEntries(Object.keys(placeFor(route)).map((parameter) => [parameter, 'k'.repeat(10_000)]));
    const { text } = await house.ask(name, { ...(route.method !== 'GET' && INPUTS[name]), ...long });
    expect(text.length + JSON.stringify(house.logs.at(-1)).length).toBeLessThan(2000);
  },
);

function asQuery(value) {
  const asText = (field) => (typeof field === 'string' ? field : JSON.stringify(field));
  return Object.fromEntries(Object.entries(Object(value)).map(([name, field]) => [name, asText(field)]));
}

test('a body of any bytes is answered without a fault', async () => {
  const text = JSON.stringify({ rules });
  const nested = fc.constantFrom('[', '{"rules":').map((open) => {
    const depth = Math.floor(16_000 / (open.length + 1));
    return Buffer.from(`${open.repeat(depth)}1${(open === '[' ? ']' : '}').repeat(depth)}`);
  });
  const bodies = fc.oneof(
    fc.uint8Array(),
    nested,
    damaged(Buffer.from(text)),
    damaged(Buffer.from(`\ufeff${text}`, 'utf16le')),
  );
  await fc.assert(
    fc.asyncProperty(bodies, async (body) => {
      expect([200, 400]).toContain((await house.ask('previewRules', {}, { body })).status);
      await house.ask('rotateSeed', { id: 'me' }, { body });
    }),
    runs(400),
  );
});

test('an id or a stream that is nobody’s is not found, on every route', async () => {
  const withPlace = fc.constantFrom(...routeList.filter(([, { path }]) => /\{(id|stream)\}/.test(path)));
  const near = fc.tuple(fc.constantFrom('', place.id, place.stream), awkwardText).map((parts) => parts.join(''));
  const stranger = near.filter((text) => !['', 'prizes', 'rules', place.id, place.stream].includes(text));
  await fc.assert(
    fc.asyncProperty(withPlace, stranger, async ([name, { path, method }], text) => {
      const fields = method === 'GET' ? {} : INPUTS[name];
      const { status } = await house.ask(name, { ...fields, [path.includes('{id}') ? 'id' : 'stream']: text });
      expect([403, 404]).toContain(status);
    }),
    runs(300),
  );
});

test('a key is refused, or else its command is applied once, whatever Last-Receipt says', async () => {
  const keys = fc.oneof(
    awkwardText,
    awkwardText.map((text) => `"${text}"`),
    fc.uuid({ version: 7 }),
    fc.stringMatching(/^[cmp]:[!-~]{0,20}$/),
  );
  await fc.assert(
    fc.asyncProperty(keys, awkwardText, async (key, lastReceipt) => {
      const headers = { [KEY_HEADER]: key, [LAST_RECEIPT_HEADER]: lastReceipt };
      const first = await house.ask('cashOut', { id: place.id }, { headers });
      const again = await house.ask('cashOut', { id: place.id }, { headers });
      expect([200, 400]).toContain(first.status);
      expect(again.text).toBe(first.text);
      expect(REPLAYED_HEADER in again.headers).toBe(first.status === 200);
    }),
    runs(120),
  );
});

test('a name is refused, or else is one line, can be found, and is taken in every spelling', async () => {
  const names = fc.tuple(fc.constantFrom('', 'A', 'é'), awkwardText).map((parts) => parts.join(''));
  await fc.assert(
    fc.asyncProperty(names, async (typed) => {
      const { status, body } = await house.ask('addWalkIn', { name: typed });
      if (status !== 201) return void expect(['invalid_request', 'name_taken', 'too_large']).toContain(body.code);
      const { id, name } = body.player;
      expect(name).toMatch(/^[\p{L}\p{N}][^\p{Cc}\p{Zl}\p{Zp}\p{Cs}]*$/u);
      expect(foldName(foldName(name))).toBe(foldName(name));
      expect((await house.ask('listPlayers', { prefix: name, limit: 1 })).body.items[0]?.id).toBe(id);
      for (const spelling of [name, ` ${name.normalize('NFD')} `]) {
        expect((await house.ask('addWalkIn', { name: spelling })).body.code).toBe('name_taken');
      }
    }),
    runs(200),
  );
});

test('all that was accepted makes a history that verifies', async () => {
  const verdict = await verify(fileOf(await house.exported()));
  expect(verdict).toMatchObject({ faults: [], commits: house.items.length });
});
