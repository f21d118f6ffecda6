import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { revealSeeds } from '../../../api/client/export.ts';
import { headsLines } from '../../../domain/audit/export-format.ts';
import { UnreadableExport } from '../../../domain/audit/lines.ts';
import { NewerReleaseNeeded } from '../../../domain/audit/parse-commit.ts';
import { verify } from '../../../domain/audit/verify.ts';
import { AnyEvent } from '../../../domain/events.ts';
import { commitsOf, exportOf, resealed } from '../../support/forgery.ts';
import { fileOf, rebuild, startHouse, winPrize } from '../../support/house.ts';
import { playLaterEvents } from '../../support/later-events.ts';
import { rulesWith } from '../../support/player.ts';
import { HARBOUR, publishSlot, spinUntil } from '../../support/slots.ts';
import { alterSnapshot } from '../../support/tampering.ts';

let house;
let ann;
/** Taken before any seed with draws was revealed. */
let early;
let whole;

beforeAll(async () => {
  house = await startHouse();
  const { manager } = house;
  const own = house.as('ann');
  const id = 'me';
  ann = (await own.enrol({ name: 'Zoë' })).player;
  await own.rotateSeed({ id, clientSeed: 'mine' });
  await own.addMoney({ id, amountCents: 1000 });
  await own.changeBet({ id, amountCents: 250 });
  await own.spin({ id, game: 'bandit' });
  await own.spin({ id, game: 'classic' });
  await own.cashOut({ id });
  const { prize } = await winPrize(own, id);
  await house.booked();
  await manager.redeemPrize({ id: ann.id, prize, note: 'Blue' });
  await house.booked();
  early = await house.exported();

  await manager.restock({ prize: 1, quantity: 5 });
  await manager.resetPrizeTotals();
  await manager.grantCredit({ id: ann.id, amountCents: 5, reason: 'Birthday' });
  await own.startTurn({ id, games: 2 });
  await manager.publishRules({ revision: 0, rules: rulesWith({ startingCents: 700, classic: { machines: 5 } }) });
  for (const game of ['prize', 'classic', 'prize']) await own.spin({ id, game });
  await publishSlot(house);
  await spinUntil(own, { id, game: 'harbour' }, ({ freeStops }) => freeStops.length > 0);
  await publishSlot(house, 'harbour', { ...HARBOUR, costCoins: 10 });
  await own.spin({ id, game: 'harbour', coinCents: 5, count: 4 });
  const bo = (await manager.addWalkIn({ name: 'Bo' })).player;
  await manager.spin({ id: bo.id, game: 'classic' });
  await manager.addMoney({ id: bo.id, amountCents: 100 });
  await manager.removePlayer({ id: bo.id });
  await playLaterEvents(house);
  await revealSeeds(manager);
  house.clock.offsetMs = 86_400_000;
  await own.cashOut({ id });
  house.clock.offsetMs = 0;
  await manager.correctClock({ id: ann.id, reason: 'Wrong clock' });
  await alterSnapshot(house, ann.stream, 3, { betCents: 7 });
  await rebuild(house);
  await house.booked();
  whole = await house.exported();
});
afterAll(() => house.stop());

const eventsOf = (text) => commitsOf(text).flatMap((commit) => commit.events);
const drawsIn = (text) => eventsOf(text).filter(({ type }) => type === 'Spun' || type === 'TurnFinished').length;
const faultsOf = async (text, options) => (await verify(fileOf(text), options)).faults;
const placeOf = ({ stream, version }) => ({ stream, version });

/** Changes the first commit that has such an event, and expects a fault there once all is resealed. */
async function expectCaught(text, isTarget, change, message = /./) {
  const commits = commitsOf(text);
  const commit = commits.find(({ events }) => events.some(isTarget));
  change(commit.events.find(isTarget), commit, commits);
  expect(await faultsOf(resealed(commits))).toEqual([{ ...placeOf(commit), message: expect.stringMatching(message) }]);
}

describe('an honest export', () => {
  test('is sound, with every draw proved once the seeds are revealed', async () => {
    expect(await verify(fileOf(whole), { against: fileOf(early) })).toMatchObject({
      ok: true,
      streams: 6,
      commits: commitsOf(whole).length,
      draws: { proved: drawsIn(whole), unrevealed: 0 },
      pendingBookings: 0,
      faults: [],
    });
  });

  test('says how many draws still await a reveal', async () => {
    expect(await verify(fileOf(early))).toMatchObject({ ok: true, draws: { proved: 0, unrevealed: drawsIn(early) } });
  });

  test('of one player carries the rules and their slots, and is checked without the prize book', async () => {
    const text = await house.exported({ player: ann.id });
    expect(await verify(fileOf(text))).toMatchObject({ ok: true, streams: 3, player: ann.id, pendingBookings: 0 });
  });

  test("cannot pass for one player's, or be held against one that is not", async () => {
    const unbooked = exportOf(commitsOf(whole).filter(({ stream }) => stream !== 'prizes'));
    const verdict = await verify(fileOf(unbooked.replace('"end":true', `"end":true,"player":"${ann.id}"`)));
    expect([verdict.player, verdict.pendingBookings > 0]).toEqual([null, true]);
    const own = fileOf(await house.exported({ player: ann.id }));
    await expect(verify(own, { against: fileOf(early) })).rejects.toThrow(/same scope/);
  });

  test('counts what the book does not have yet as pending', async () => {
    const commits = commitsOf(early).filter(({ stream, version }) => stream !== 'prizes' || version === 1);
    expect(await verify(fileOf(exportOf(commits)))).toMatchObject({ ok: true, bookings: 1, pendingBookings: 1 });
  });

  test.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['a byte-order mark', (text) => `\uFEFF${text}`],
    ['UTF-16LE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16BE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
    ['blank lines and no last line end', (text) => `\n${text.replaceAll('\n', ' \n\n\t')}`.trimEnd()],
    ['escaped letters', (text) => text.replaceAll('R', '\\u0052').replaceAll('"heads"', '"\\u0068eads"')],
    [
      'reordered keys',
      (text) =>
        text.replace(/.+/g, (line) =>
          JSON.stringify(
            JSON.parse(line, (_, value) =>
              value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
            ),
          ),
        ),
    ],
    ['interleaved streams', (text) => exportOf(commitsOf(text).sort((a, b) => a.version - b.version))],
  ])('verifies the same with %s, however its bytes arrive', async (_, resave) => {
    const bytes = Buffer.from(resave(whole));
    const inPieces = () => [
      bytes.subarray(0, 1),
      ...Array.from({ length: Math.ceil(bytes.length / 7) }, (_, n) => bytes.subarray(1 + 7 * n, 8 + 7 * n)),
    ];
    const expected = await verify(fileOf(whole));
    expect(await verify(fileOf(bytes))).toEqual(expected);
    expect(await verify(inPieces)).toEqual(expected);
  });
});

describe('with the hashes and heads made to agree again', () => {
  /** A forged input is a legal command, and shows in the first later event that depends on it. */
  const SHOWS_AT = {
    'PlayerAdded.serverSeedHash': 'SeedRotated',
    'PlayerAdded.nextServerSeedHash': 'SeedRotated',
    'SeedRotated.nextServerSeedHash': 'SeedRotated',
    'SeedRotated.clientSeed': 'Spun',
    'MoneyAdded.amountCents': 'CashedOut',
    'BetChanged.amountCents': 'Spun',
    'TurnStarted.games': 'Spun',
    'TurnStarted.rules': 'Spun',
    'RulesPublished.rules': 'PlayerAdded',
    'SlotPublished.open': 'Spun',
    'SlotPublished.definition': 'Spun',
  };
  /** What no file proves by itself, as docs/auditing.md lists. An earlier export or a receipt does. */
  const UNPROVABLE = [
    'PlayerAdded.name',
    'PlayerAdded.serverSeedSource',
    'PlayerAdded.nextServerSeedSource',
    'PlayerAdded.clientSeed',
    'SeedRotated.nextServerSeedSource',
    'PrizeRedeemed.note',
    'CreditGranted.amountCents',
    'CreditGranted.reason',
    'ClockCorrected.reason',
    'CreditCharged.amountCents',
    'CreditCharged.reason',
    'LimitsSet.maxStakeCents',
    'LimitsSet.dailyStakeCents',
    'LimitsSet.dailyLossCents',
    'SuspensionChanged.suspended',
    'SuspensionChanged.reason',
    'TurnVoided.reason',
    'PrizesRestocked.prize',
    'PrizesRestocked.quantity',
    'PrizesRestocked.rules',
    'PrizeTotalsReset.rules',
  ];

  /** Another value of the same kind, so that the forgery is well-formed. */
  function forged(value, field) {
    if (field === 'type') return value === 'PlayerRemoved' ? 'CashedOut' : 'PlayerRemoved';
    if (field === 'kind') return 'walk-in';
    if (field === 'game') return value === 'bandit' ? 'classic' : 'bandit';
    if (field === 'prize') return (value % 6) + 1;
    if (field === 'timeZone') return 'Europe/Paris';
    if (field === 'reels') return value.with(0, value[0].with(0, (value[0][0] + 1) % 7));
    if (['from', 'to', 'until', 'heldUntil'].includes(field)) return new Date(Date.parse(value) + 1).toISOString();
    if (field === 'definition') return { ...value, costCoins: 13 };
    if (field === 'freeStops') return [...value, [0, 0, 0]];
    if (field === 'source') return { ...value, at: '2020-01-01T00:00:00.000Z' };
    if (Array.isArray(value)) return value.length > 0 ? value.with(0, forged(value[0])) : [true];
    if (typeof value === 'string') return value.slice(0, -1) + (value.endsWith('0') ? '1' : '0');
    if (typeof value === 'boolean') return !value;
    return value?.startingCents ? { ...value, startingCents: 701 } : (value ?? 0) + 1;
  }

  const optionsOf = (schema) => schema.options?.flatMap(optionsOf) ?? [schema];
  const valuesOf = (schema) => schema?.options ?? (schema ? [...(schema.values ?? ['harbour'])] : [undefined]);
  const FIELDS = [...new Set(optionsOf(AnyEvent))].flatMap(({ shape }) =>
    valuesOf(shape.type).flatMap((type) =>
      valuesOf(shape.game).flatMap((game) => Object.keys(shape).map((field) => ({ type, game, field }))),
    ),
  );

  test.each(FIELDS)('a forged $type $game $field is found where it should be', async ({ type, game, field }) => {
    const commits = commitsOf(whole);
    const isTarget = (event) => event.type === type && event.game === game;
    const commit = commits.find(({ events }) => events.some(isTarget));
    const event = commit.events.find(isTarget);
    event[field] = forged(event[field], field);
    const text = resealed(commits);

    const name = `${type}.${field}`;
    const faults = await faultsOf(text);
    if (UNPROVABLE.includes(name)) {
      expect(faults).toEqual([]);
      expect(await faultsOf(text, { against: fileOf(whole) })).toMatchObject([placeOf(commit)]);
    } else if (SHOWS_AT[name]) {
      const isLater = (other) =>
        commit.stream === 'slot-harbour'
          ? other.events[0].game === 'harbour'
          : commit.stream === 'rules'
            ? other.events[0].rules === 1
            : other.stream === commit.stream && other.version > commit.version;
      const dependsOn = (other) =>
        other.events[0].type === SHOWS_AT[name] && (type !== 'TurnStarted' || other.events[0].game === 'prize');
      expect(faults).toMatchObject([placeOf(commits.find((other) => isLater(other) && dependsOn(other)))]);
    } else if (name === 'PrizeRedeemed.instead') {
      // Staff may choose any substitute, so it shows where the prize book says otherwise.
      expect(faults).toMatchObject([placeOf(commits.find(({ events }) => events[0].type === 'RedemptionBooked'))]);
    } else if (name === 'BonusClaimed.rules' || (name === 'Spun.rules' && ['bandit', 'harbour'].includes(game))) {
      // The next revision pays these the same, so it shows only when the player goes back to the one before.
      const goesBack = (other) =>
        other.stream === commit.stream && other.version > commit.version && 'rules' in other.events[0];
      expect(faults).toMatchObject([placeOf(commits.find(goesBack))]);
    } else if (commit.stream === 'rules' || commit.stream === 'slot-harbour') {
      // Players who name a revision that cannot be read have faults too, after this one.
      expect(faults[0]).toMatchObject(placeOf(commit));
    } else {
      expect(faults).toMatchObject([placeOf(commit)]);
    }
  });

  const hasFreeSpins = (event) => event.freeStops?.length > 0;
  const isInBatch = (event) => event.coinCents === 5;
  test.each([
    ['a dropped free spin', hasFreeSpins, (event) => event.freeStops.pop(), /^Spun.freeStops/],
    ['an added free spin', hasFreeSpins, (event) => event.freeStops.push([0, 0, 0]), /^Spun.freeStops/],
    ['a dropped bonus', hasFreeSpins, (event) => Object.assign(event, { freeStops: [] }), /^Spun.freeStops/],
    ['a stop beyond its strip', hasFreeSpins, (event) => event.stops.fill(400), /^Spun.stops/],
    ['a stop that is no number', hasFreeSpins, (event) => event.stops.fill('x'), /^events.0.stops.0 is malformed/],
    ['a spin dropped from among several', isInBatch, (_, commit) => commit.events.splice(1, 1), /^Spun.nonce/],
    ['a spin repeated among several', isInBatch, (event, commit) => commit.events.push(event), /^Spun.nonce/],
    [
      'another coin among several',
      isInBatch,
      (_, commit) => Object.assign(commit.events[2], { coinCents: 1 }),
      /coinCents/,
    ],
    [
      'a slot that was never published',
      isInBatch,
      (event) => Object.assign(event, { game: 'poker' }),
      /published revision of poker/,
    ],
  ])('%s is found, with or without the seed', async (_, isTarget, change, message) => {
    await expectCaught(whole, isTarget, change, message);
    const revealedAt = commitsOf(whole).findLast(
      ({ stream, events }) => stream === ann.stream && events[0].type === 'SeedRotated',
    ).version;
    const unrevealed = commitsOf(whole).filter(({ stream, version }) => stream !== ann.stream || version < revealedAt);
    await expectCaught(exportOf(unrevealed), isTarget, change, message);
  });

  test("a round under a slot's earlier revision, after one under a later, is found", async () => {
    const commits = commitsOf(whole);
    const batch = commits.find(({ events }) => events.some(isInBatch));
    const next = commits[commits.indexOf(batch) + 1];
    Object.assign(next, { actor: 'ann', events: [{ ...batch.events[0], revision: 1 }] });
    expect(await faultsOf(resealed(commits))).toMatchObject([
      { ...placeOf(next), message: expect.stringMatching(/revision 2 or later/) },
    ]);
  });

  test('a fault says what was expected and what was found', async () => {
    const { winCents } = eventsOf(whole).find((event) => event.game === 'bandit');
    const message = new RegExp(`^Spun.winCents: expected ${winCents}, found 123\\.$`);
    await expectCaught(
      whole,
      (event) => event.game === 'bandit',
      (event) => Object.assign(event, { winCents: 123 }),
      message,
    );
  });

  test('a payout is checked even before its seed is revealed', async () => {
    await expectCaught(
      early,
      (event) => event.game === 'classic',
      (event) => event.winCents++,
      /winCents/,
    );
    await expectCaught(
      early,
      (event) => event.game === 'classic',
      (event) => event.reels.push([1, 2, 3]),
      /reels/,
    );
    await expectCaught(
      early,
      (event) => event.type === 'TurnFinished',
      (event) => event.flips.push(false),
      /flips/,
    );
  });

  test.each([
    ['an overdraft', 'MoneyAdded', (event) => Object.assign(event, { amountCents: 10_001 }), /insufficient_funds/],
    ['a hidden award', 'PrizeAwarded', (_, commit) => commit.events.pop(), /events: expected.*PrizeAwarded/],
    ['a smuggled event', 'BetChanged', (event, commit) => commit.events.push(event), /events: expected/],
    ['an unknown field', 'BetChanged', (event) => Object.assign(event, { bonus: 1 }), /malformed/],
    ['a name that is none', 'PlayerAdded', (event) => Object.assign(event, { name: '<b>' }), /name/],
    ['an unpublished revision', 'Spun', (event) => Object.assign(event, { rules: 9 }), /published revision/],
    [
      "a spin by the house on an account's player",
      'Spun',
      (_, commit) => Object.assign(commit, { actor: 'mia' }),
      /actor/,
    ],
    [
      'a time that goes back',
      'CashedOut',
      (_, commit) => Object.assign(commit, { at: '2020-01-01T00:00:00.000Z' }),
      /^at:/,
    ],
    ['a booking with no award', 'AwardBooked', ({ source }) => Object.assign(source, { version: 1 }), /found none/],
    ['a booking of nobody', 'AwardBooked', ({ source }) => Object.assign(source, { stream: 'player-x' }), /found none/],
    [
      'an award booked twice',
      'RedemptionBooked',
      (_, commit, commits) => Object.assign(commit, { events: commits[0].events }),
      /second/,
    ],
  ])('%s is found', (_, type, change, message) => expectCaught(early, (event) => event.type === type, change, message));

  test('a command applied twice under one key is found', async () => {
    const repeatKey = (_, commit, commits) => {
      commit.key = commits[commits.indexOf(commit) - 1].key;
    };
    await expectCaught(early, (event) => event.game === 'classic', repeatKey, /twice in a row/);
  });

  test.each(['"rules":{', '"events":[{', '{'])('a field named __proto__ after %s is found', async (start) => {
    const hidden = (commit) => JSON.parse(JSON.stringify(commit).replace(start, '$&"__proto__":{"a":1},'));
    const isTarget = ({ stream, events }) => (start.includes('rules') ? stream === 'rules' : events[0].type === 'Spun');
    const commits = commitsOf(whole);
    const at = commits.findIndex(isTarget);
    expect(await faultsOf(resealed(commits.with(at, hidden(commits[at]))))).toMatchObject([placeOf(commits[at])]);
  });

  test('an event that is nested too deeply to hash is a fault', async () => {
    const deep = `"type":"Deep","a":${'['.repeat(50_000)}${']'.repeat(50_000)}`;
    expect(await faultsOf(early.replace('"type":"BetChanged"', deep))).toMatchObject([{ stream: ann.stream }]);
  });

  test('a stream that no house has is a fault', async () => {
    const commits = [...commitsOf(early), { ...commitsOf(early)[0], stream: 'slush-fund' }];
    expect(await faultsOf(resealed(commits))).toMatchObject([{ stream: 'slush-fund', version: 1 }]);
  });
});

describe('what a later release wrote is called neither sound nor dishonest', () => {
  const isBet = ({ events }) => events[0].type === 'BetChanged';
  const slot = { stream: 'lottery-1', version: 1, events: [{ type: 'TicketSold' }] };

  test.each([
    [
      'an event of an unknown type',
      (commits) => commits.find(isBet).events.push({ type: 'BetDoubled' }),
      /"BetDoubled"/,
    ],
    ['a later format', (commits) => Object.assign(commits.find(isBet), { format: 4, more: 1 }), /format 4/],
    ['a new kind of stream', (commits) => commits.push({ ...commits[0], ...slot }), /"TicketSold"/],
    [
      'rules with a new setting',
      (commits) => Object.assign(Object.assign(commits.at(-1), { format: 4 }).events[0].rules, { x: 1 }),
      /format 4/,
    ],
  ])('%s', async (_, change, named) => {
    const commits = commitsOf(whole);
    change(commits);
    const text = resealed(commits);
    const error = await verify(fileOf(text)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(NewerReleaseNeeded);
    expect(error.message).toMatch(named);
    await expect(verify(fileOf(whole), { against: fileOf(text) })).rejects.toThrow(/newer release/);
  });

  test('but a type that was garbled is a fault', async () => {
    expect(await faultsOf(whole.replace('BetChanged', 'BetChangex'))).toMatchObject([
      { stream: ann.stream, version: 4 },
    ]);
  });
});

describe('without resealing', () => {
  const lines = () => whole.trim().split('\n');
  const indexOf = (version) =>
    commitsOf(whole).findIndex((commit) => commit.stream === ann.stream && commit.version === version);

  test.each([
    ['an edited commit', (all, at) => all.with(at, all[at].replace('1000', '1001')), 3, /hash/],
    ['a deleted commit', (all, at) => all.toSpliced(at, 1), 3, /version/],
    ['a repeated commit', (all, at) => all.toSpliced(at, 0, all[at]), 4, /version/],
    ['a deleted stream', (all) => all.filter((line) => JSON.parse(line).stream !== ann.stream), 1, /closing line/],
  ])('%s is found', async (_, edit, version, message) => {
    const faults = await faultsOf(edit(lines(), indexOf(3)).join('\n'));
    expect(faults).toEqual([{ stream: ann.stream, version, message: expect.stringMatching(message) }]);
  });

  test('a commit from another chain is found', async () => {
    const commits = commitsOf(whole);
    commits[indexOf(2)].key = 'other';
    const text = exportOf(commitsOf(whole).with(indexOf(2), commitsOf(resealed(commits))[indexOf(2)]));
    expect(await faultsOf(text)).toEqual([{ stream: ann.stream, version: 3, message: expect.stringMatching(/^prev/) }]);
  });
});

describe('a shortened or rewritten history', () => {
  const shortened = () =>
    exportOf(commitsOf(early).filter(({ stream, version }) => stream === ann.stream && version <= 4));
  const receipt = (version) =>
    commitsOf(early).find((commit) => commit.stream === ann.stream && commit.version === version);

  test('is sound by itself, and shown up by an earlier export', async () => {
    expect(await faultsOf(shortened())).toEqual([]);
    const faults = await faultsOf(shortened(), { against: fileOf(early) });
    expect(faults).toMatchObject([
      { stream: 'prizes', version: 1 },
      { stream: ann.stream, version: 5 },
    ]);
  });

  test('is shown up by a receipt', async () => {
    expect(await faultsOf(shortened(), { receipts: [receipt(4)] })).toEqual([]);
    expect(await faultsOf(shortened(), { receipts: [receipt(6)] })).toMatchObject([placeOf(receipt(6))]);
    expect(await faultsOf(whole, { receipts: [{ ...receipt(3), hash: receipt(4).hash }] })).toMatchObject([
      placeOf(receipt(3)),
    ]);
  });

  test('cannot be judged against an earlier export that is itself damaged', async () => {
    await expect(verify(fileOf(whole), { against: fileOf(early.replace('Blue', 'Red')) })).rejects.toThrow(
      /earlier export.*damaged/,
    );
  });
});

describe('a file that is not a whole export', () => {
  test.each([
    ['empty', () => '', /empty/],
    ['blank', () => '\uFEFF\r\n \n', /empty/],
    ['cut between lines', () => whole.slice(0, whole.lastIndexOf('{"heads"')), /cut off/],
    ['cut within a line', () => whole.slice(0, whole.length / 2), /cut off/],
    ['carried on after its end', () => whole + whole, /after the export's closing line/],
    ['a list of names', () => 'Ann\nBo\n', /not an export/],
    ['other JSON', () => '{"name": "package"}\n', /not a whole export/],
    ['an unpacked backup', () => '{"backup":"reel-ledger","format":1}\n', /a backup, not an export/],
    ['compressed', () => Buffer.from([0x1f, 0x8b, 0x08, 0xff]), /compressed/],
    ['saved as Windows-1252', () => Buffer.from(whole, 'latin1'), /save it as UTF-8/],
    ['saved as UTF-16 without a mark', () => Buffer.from(whole, 'utf16le'), /save it as UTF-8/],
    ['of a newer format', () => whole.replace('"format":3', '"format":4'), /newer/],
  ])('%s is refused with the reason', async (_, make, reason) => {
    const error = await verify(fileOf(make())).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UnreadableExport);
    expect(error.message).toMatch(reason);
  });

  test('an endless line is refused after a megabyte', async () => {
    let chunks = 0;
    function* endless() {
      for (; chunks < 1000; chunks++) yield Buffer.alloc(65_536, '[');
    }
    await expect(verify(endless)).rejects.toThrow(/Line 1 is over/);
    expect(chunks).toBeLessThan(20);
  });
});

test('a large house spreads its heads over lines, and only the last ends the file', () => {
  const heads = new Map(Array.from({ length: 2001 }, (_, n) => [`player-${n}`, { version: 1, hash: '' }]));
  const lines = [...headsLines(heads)].map((line) => JSON.parse(line));
  expect(lines.map((line) => [Object.keys(line.heads).length, line.end])).toEqual([
    [1000, undefined],
    [1000, undefined],
    [1, true],
  ]);
  expect([...headsLines(new Map())]).toEqual(['{"heads":{},"end":true}\n']);
});
